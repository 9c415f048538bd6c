/* Files: offsets, views, the rank's own pointer and the shared one, and atomic mode. */
#include <stdio.h>
#include <stdlib.h>

#include "walk.h"

enum { COUNT = 6 };

static MPI_File create(const char *path) {
    MPI_File file;
    MPI_File_open(MPI_COMM_WORLD, path, MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    MPI_File_set_errhandler(file, MPI_ERRORS_ARE_FATAL);
    return file;
}

/* publish lets every rank read what the others have written. */
static void publish(MPI_File file) {
    MPI_File_sync(file);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_sync(file);
}

/* finish closes a file, and notes its bytes as they are without MPI. */
static void finish(MPI_File *file, const char *path) {
    char bytes[4096];
    MPI_File_close(file);
    MPI_Barrier(MPI_COMM_WORLD);
    FILE *stream = fopen(path, "rb");
    if (!stream)
        abort();
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    note("%s has %zu bytes, %08x", path, size, checksum(bytes, size));
    fclose(stream);
}

static void at_offsets(void) {
    int out[2 * COUNT], in[COUNT] = {0}, count;
    const MPI_Offset block = sizeof in;
    MPI_Datatype spaced = every_other(COUNT);
    MPI_File file = create("offsets");
    MPI_Offset size;
    MPI_Request request;
    MPI_Status status;
    fill(out, 2 * COUNT, 1);
    MPI_File_write_at(file, rank * block, out, 1, spaced, MPI_STATUS_IGNORE);
    MPI_File_iwrite_at_all(file, (RANKS + left) * block, out, COUNT, MPI_INT, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    publish(file);
    MPI_File_read_at_all_c(file, right * block, in, COUNT, MPI_INT, MPI_STATUS_IGNORE);
    note_ints("read_at_all_c", in, COUNT);

    MPI_File_set_size(file, 7 * block);
    MPI_File_get_size(file, &size);
    MPI_File_read_at(file, size - 2 * sizeof(int), in, COUNT, MPI_INT, &status);
    MPI_Get_count(&status, MPI_INT, &count);
    note_ints("a read at the end", in, count);
    finish(&file, "offsets");
    MPI_Type_free(&spaced);
}

/* Each rank sees a quarter of a matrix that comes after a header. */
static void through_a_view(const char *representation) {
    const int sizes[] = {4, 6}, quarter[] = {2, 3}, starts[] = {rank / 2 * 2, rank % 2 * 3};
    int out[COUNT], in[COUNT] = {0};
    MPI_Datatype mine;
    MPI_File file = create(representation);
    MPI_Offset position, byte;
    MPI_Type_create_subarray(2, sizes, quarter, starts, MPI_ORDER_C, MPI_INT, &mine);
    MPI_Type_commit(&mine);
    MPI_File_set_view(file, 16, MPI_INT, mine, representation, MPI_INFO_NULL);
    MPI_Type_free(&mine);

    fill(out, COUNT, 2);
    MPI_File_write_all(file, out, COUNT, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_write_all(file, out, COUNT, MPI_INT, MPI_STATUS_IGNORE); /* the view repeats */
    publish(file);
    MPI_File_seek(file, -8, MPI_SEEK_CUR);
    MPI_File_get_position(file, &position);
    MPI_File_get_byte_offset(file, position, &byte);
    note("at item %lld, which is byte %lld", position, byte);
    MPI_File_read(file, in, COUNT, MPI_INT, MPI_STATUS_IGNORE);
    note_ints("read", in, COUNT);
    MPI_File_seek(file, 1, MPI_SEEK_SET);
    MPI_File_read_all_begin(file, in, 4, MPI_INT);
    MPI_File_read_all_end(file, in, MPI_STATUS_IGNORE);
    note_ints("read_all_end", in, COUNT);
    finish(&file, representation);
}

static void with_the_shared_pointer(void) {
    const int same[] = {7, 8, 9}; /* on every rank, since the order of their writes is open */
    int out[RANKS], in[RANKS] = {0};
    MPI_File file = create("shared");
    MPI_Offset position;
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    fill(out, RANKS, 3);
    MPI_File_write_ordered(file, out, rank + 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_write_shared(file, same, 3, MPI_INT, MPI_STATUS_IGNORE);
    publish(file);
    MPI_File_get_position_shared(file, &position);
    note("the shared pointer is at %lld", position);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_File_seek_shared(file, 2, MPI_SEEK_SET);
    MPI_File_read_ordered(file, in, RANKS - rank, MPI_INT, MPI_STATUS_IGNORE);
    note_ints("read_ordered", in, RANKS);
    finish(&file, "shared");
}

/* All ranks write and read the same scattered ints, and no read may see a mixture of writes. */
static void in_atomic_mode(void) {
    enum { INTS = 64 };
    int values[INTS], atomic, mixed = 0;
    MPI_Datatype spaced = every_other(INTS);
    MPI_File file = create("atomic");
    MPI_File_set_view(file, 0, MPI_INT, spaced, "native", MPI_INFO_NULL);
    MPI_File_set_atomicity(file, 1);
    MPI_File_get_atomicity(file, &atomic);
    for (int round = 0; round < 50; round++) {
        for (int i = 0; i < INTS; i++)
            values[i] = RANKS * round + rank;
        MPI_File_write_at(file, 0, values, INTS, MPI_INT, MPI_STATUS_IGNORE);
        MPI_File_read_at(file, 0, values, INTS, MPI_INT, MPI_STATUS_IGNORE);
        for (int i = 0; i < INTS; i++)
            mixed += values[i] != values[0];
    }
    note("atomic: %d; ints from another write: %d", atomic, mixed);
    MPI_File_close(&file);
    MPI_Type_free(&spaced);
}

static void refusals(void) {
    MPI_File file;
    int code = MPI_File_open(MPI_COMM_WORLD, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    note("opening an absent file: %d", error_class(code));
    code = MPI_File_open(MPI_COMM_WORLD, "absent", MPI_MODE_RDONLY | MPI_MODE_CREATE, MPI_INFO_NULL, &file);
    note("creating a file to read: %d", error_class(code));
}

void walk_files(void) {
    at_offsets();
    through_a_view("native");
    through_a_view("external32");
    with_the_shared_pointer();
    in_atomic_mode();
    refusals();
}
