/* Requests: the ways to complete them, and persistent, partitioned and generalized ones. */
#include "walk.h"

/* Only the second of three receives can complete, until the other two messages are sent. */
static void completion(void) {
    int got[3] = {-1, -1, -1}, index, done, count, indexes[3];
    MPI_Request requests[3];
    MPI_Status status, statuses[3];
    for (int tag = 0; tag < 3; tag++)
        MPI_Irecv(&got[tag], 1, MPI_INT, left, tag, MPI_COMM_WORLD, &requests[tag]);
    MPI_Send(&rank, 1, MPI_INT, right, 1, MPI_COMM_WORLD);
    do
        MPI_Request_get_status(requests[1], &done, &status);
    while (!done);
    MPI_Testall(3, requests, &done, statuses);
    note("testall: %d", done);
    MPI_Waitany(3, requests, &index, &status);
    note("waitany: %d", index);
    note_status("waitany", &status, MPI_INT);
    MPI_Testany(3, requests, &index, &done, &status);
    MPI_Testsome(3, requests, &count, indexes, statuses);
    note("testany: %d, index %d; testsome: %d", done, index, count);

    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Send(&rank, 1, MPI_INT, right, 2, MPI_COMM_WORLD);
    MPI_Waitsome(3, requests, &count, indexes, statuses);
    note_ints("waitsome", indexes, count);
    MPI_Cancel(&requests[0]);
    MPI_Wait(&requests[0], &status);
    MPI_Test_cancelled(&status, &done);
    note("cancelled: %d", done);
    MPI_Waitany(3, requests, &index, &status);
    note("waitany of null requests: %d", index);
    note_ints("received", got, 3);
    MPI_Barrier(MPI_COMM_WORLD);
}

static void persistent(void) {
    int out[4], in[8] = {0};
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Datatype spaced = every_other(4);
    MPI_Recv_init(in, 1, spaced, left, 5, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init_c(out, 4, MPI_INT, right, 5, MPI_COMM_WORLD, &requests[1]);
    MPI_Type_free(&spaced); /* the request keeps it alive */
    for (int round = 0; round < 3; round++) {
        fill(out, 4, round);
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, statuses);
        note_status("persistent", &statuses[0], MPI_INT);
        note_ints("persistent", in, 8);
    }
    MPI_Wait(&requests[0], &statuses[0]);
    note_status("inactive", &statuses[0], MPI_INT);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* The sender has six partitions, and the receiver three. */
static void partitioned(void) {
    enum { PART = 500 };
    int out[6 * PART], in[6 * PART], last[] = {5, 3}, arrived;
    MPI_Request requests[2];
    MPI_Status statuses[2];
    MPI_Precv_init(in, 3, 2 * PART, MPI_INT, left, 6, MPI_COMM_WORLD, MPI_INFO_NULL, &requests[0]);
    MPI_Psend_init(out, 6, PART, MPI_INT, right, 6, MPI_COMM_WORLD, MPI_INFO_NULL, &requests[1]);
    for (int round = 0; round < 2; round++) {
        MPI_Startall(2, requests);
        fill(out, LENGTH(out), round);
        MPI_Pready(4, requests[1]);
        MPI_Pready_range(0, 2, requests[1]);
        MPI_Pready_list(2, last, requests[1]);
        do
            MPI_Parrived(requests[0], 1, &arrived);
        while (!arrived);
        note("a partition: %08x", checksum(in + 2 * PART, 2 * PART * sizeof *in));
        MPI_Waitall(2, requests, statuses);
        note("all partitions: %08x", checksum(in, sizeof in));
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

static int query(void *elements, MPI_Status *status) {
    status->MPI_SOURCE = 2;
    status->MPI_TAG = 9;
    MPI_Status_set_cancelled(status, 0);
    return MPI_Status_set_elements(status, MPI_INT, *(int *)elements);
}

static int release(void *elements) {
    note("freeing the request of %d elements", *(int *)elements);
    return MPI_SUCCESS;
}

static int cancel(void *elements, int complete) {
    note("cancelling the request of %d elements; complete: %d", *(int *)elements, complete);
    return MPI_SUCCESS;
}

static void generalized(void) {
    int elements = 7, done;
    MPI_Request request;
    MPI_Status status;
    MPI_Grequest_start(query, release, cancel, &elements, &request);
    MPI_Test(&request, &done, &status);
    note("done before its completion: %d", done);
    MPI_Cancel(&request);
    MPI_Grequest_complete(request);
    MPI_Wait(&request, &status);
    note_status("generalized", &status, MPI_INT);
}

void walk_requests(void) {
    completion();
    persistent();
    partitioned();
    generalized();
}
