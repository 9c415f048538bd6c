/* Rare uses, and behaviour of MPICH's that the standard leaves open but programs count on. */
#include <sys/mman.h>

#include "walk.h"

static void persistent_request_outlives_its_communicator(void) {
    MPI_Comm comm, other;
    MPI_Request requests[2];
    MPI_Status statuses[2] = {{.MPI_ERROR = -1}, {.MPI_ERROR = -1}};
    int got;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    MPI_Recv_init(&got, 1, MPI_INT, left, 0, comm, &requests[0]);
    MPI_Send_init(&rank, 1, MPI_INT, right, 0, comm, &requests[1]);
    MPI_Comm_free(&comm);
    for (int i = 0; i < 100; i++) {
        MPI_Comm_dup(MPI_COMM_SELF, &other);
        MPI_Comm_free(&other);
    }
    MPI_Startall(2, requests);
    MPI_Waitall(2, requests, statuses);
    note("got %d, with the error field %d", got, statuses[0].MPI_ERROR);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* mpi4py does this. */
static void handler_is_set_before_idup_ends(void) {
    MPI_Comm comm;
    MPI_Request request;
    if (rank != 0) /* so that rank 0's request cannot be complete */
        MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Comm_idup(MPI_COMM_WORLD, &comm, &request);
    note("setting a handler gives %d", MPI_Comm_set_errhandler(comm, MPI_ERRORS_RETURN));
    for (int other = 1; rank == 0 && other < RANKS; other++)
        MPI_Send(NULL, 0, MPI_INT, other, 0, MPI_COMM_WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Comm_free(&comm);
}

static int free_own_key(MPI_Comm comm, int key, void *value, void *extra) {
    (void)comm, (void)value, (void)extra;
    return MPI_Comm_free_keyval(&key);
}

static void keyval_is_freed_twice(void) {
    MPI_Comm comm;
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_own_key, &key, NULL);
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    MPI_Comm_set_attr(comm, key, NULL);
    MPI_Comm_free_keyval(&key);
    note("freeing gives %d", MPI_Comm_free(&comm));
}

static void struct_of_one_type_is_not_padded(void) {
    MPI_Datatype packed, type;
    MPI_Aint lb, extent;
    MPI_Type_create_resized(MPI_DOUBLE_INT, 0, 12, &packed);
    MPI_Type_create_struct(1, (int[]){3}, (MPI_Aint[]){0}, &packed, &type);
    MPI_Type_get_extent(type, &lb, &extent);
    note("three packed pairs have the extent %ld", extent);
    MPI_Type_free(&packed);
    MPI_Type_free(&type);
}

static void exchange_in_place_leaves_the_gaps_alone(void) {
    enum { GAP = 1 << 16, APART = 2 * GAP / sizeof(int) };
    int *memory = mmap(NULL, RANKS * 2 * GAP, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    int counts[RANKS], displs[RANKS], got[RANKS];
    for (int i = 0; i < RANKS; i++) {
        counts[i] = 1, displs[i] = i * APART;
        mprotect(memory + displs[i], GAP, PROT_READ | PROT_WRITE);
        memory[displs[i]] = 10 * rank + i;
    }
    MPI_Alltoallv(MPI_IN_PLACE, NULL, NULL, MPI_INT, memory, counts, displs, MPI_INT, MPI_COMM_WORLD);
    for (int i = 0; i < RANKS; i++)
        got[i] = memory[displs[i]];
    note_ints("between unreadable gaps", got, RANKS);
}

static void mistakes_are_refused(void) {
    long longs[2] = {0};
    int *memory;
    MPI_Win win;
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    note("MPI_MAXLOC on long: class %d", error_class(MPI_Allreduce(longs, longs + 1, 1, MPI_LONG, MPI_MAXLOC, MPI_COMM_SELF)));
    MPI_Alloc_mem(2 * sizeof(int), MPI_INFO_NULL, &memory);
    MPI_Win_create(memory, 2 * sizeof(int), 1, MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
    MPI_Win_fence(0, win);
    note("a double added to ints: class %d", error_class(MPI_Accumulate(&(double){1}, 1, MPI_DOUBLE, right, 0, 2, MPI_INT, MPI_SUM, win)));
    MPI_Win_fence(0, win);
    note("freeing a window's memory first gives %d", MPI_Free_mem(memory));
    MPI_Win_free(&win);
}

static void short_read_stops_the_pointer(void) {
    MPI_File file;
    MPI_Offset position;
    MPI_Status status;
    int data[5] = {0};
    MPI_File_open(MPI_COMM_WORLD, "short", MPI_MODE_RDWR | MPI_MODE_CREATE | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, &file);
    MPI_File_set_size(file, 2 * sizeof(int));
    MPI_File_read(file, data, 5, MPI_INT, &status);
    MPI_File_get_position(file, &position);
    note("the pointer is at %lld; the handle converts: %d", position, MPI_File_f2c(MPI_File_c2f(file)) == file);
    MPI_File_close(&file);
}

static void graph_has_an_edge_at_one_end_only(void) {
    MPI_Comm graph;
    int in, out, weighted;
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 0, NULL, MPI_UNWEIGHTED, 1, &right, MPI_UNWEIGHTED, MPI_INFO_NULL, 0, &graph);
    MPI_Dist_graph_neighbors_count(graph, &in, &out, &weighted);
    note("%d sources and %d destinations", in, out);
    MPI_Comm_free(&graph);
}

void walk_corners(void) {
    persistent_request_outlives_its_communicator();
    handler_is_set_before_idup_ends();
    keyval_is_freed_twice();
    struct_of_one_type_is_not_padded();
    exchange_in_place_leaves_the_gaps_alone();
    mistakes_are_refused();
    short_read_stops_the_pointer();
    graph_has_an_edge_at_one_end_only();
}
