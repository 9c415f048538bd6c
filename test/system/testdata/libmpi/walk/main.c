/* Usage: walk TOPIC. It writes rank-N.txt, and prints the first word of the library's version. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "walk.h"

static const struct {
    const char *name;
    void (*walk)(void);
} topics[] = {
    {"attributes", walk_attributes},
    {"collectives", walk_collectives},
    {"communicators", walk_communicators},
    {"corners", walk_corners},
    {"datatypes", walk_datatypes},
    {"files", walk_files},
    {"messages", walk_messages},
    {"operations", walk_operations},
    {"requests", walk_requests},
    {"topologies", walk_topologies},
    {"windows", walk_windows},
};

int rank, left, right;
static FILE *transcript;

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(transcript, format, arguments);
    va_end(arguments);
    fputc('\n', transcript);
}

void note_ints(const char *label, const int *values, int count) {
    fprintf(transcript, "%s:", label);
    for (int i = 0; i < count; i++)
        fprintf(transcript, " %d", values[i]);
    fputc('\n', transcript);
}

void note_status(const char *label, const MPI_Status *status, MPI_Datatype type) {
    int count, elements;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    note("%s: source %d, tag %d, count %d, elements %d", label, status->MPI_SOURCE, status->MPI_TAG,
         count, elements);
}

void fill(int *values, int count, int seed) {
    for (int i = 0; i < count; i++)
        values[i] = 1000000 * seed + 1000 * rank + i;
}

/* This is FNV-1a. */
unsigned checksum(const void *data, size_t size) {
    const unsigned char *bytes = data;
    unsigned sum = 2166136261u;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ bytes[i]) * 16777619u;
    return sum;
}

int error_class(int code) {
    int class;
    MPI_Error_class(code, &class);
    return class;
}

MPI_Datatype every_other(int count) {
    MPI_Datatype vector, type;
    MPI_Type_vector(count, 1, 2, MPI_INT, &vector);
    MPI_Type_create_resized(vector, 0, 2 * count * sizeof(int), &type);
    MPI_Type_free(&vector);
    MPI_Type_commit(&type);
    return type;
}

int main(int argc, char **argv) {
    char version[MPI_MAX_LIBRARY_VERSION_STRING], path[32];
    int length;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    left = (rank + RANKS - 1) % RANKS;
    right = (rank + 1) % RANKS;
    MPI_Get_library_version(version, &length);
    if (rank == 0)
        puts(strtok(version, " "));

    snprintf(path, sizeof path, "rank-%d.txt", rank);
    if (argc != 2 || !(transcript = fopen(path, "w")))
        MPI_Abort(MPI_COMM_WORLD, 2);
    for (int i = 0; i < LENGTH(topics); i++)
        if (strcmp(argv[1], topics[i].name) == 0)
            topics[i].walk();
    MPI_Finalize();
    return fclose(transcript) != 0;
}
