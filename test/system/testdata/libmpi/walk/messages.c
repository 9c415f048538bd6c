/* Point-to-point messages: the modes of sending, probes, and a wrapper over a PMPI_ name. */
#include <stdlib.h>

#include "walk.h"

/* A long message is past the eager limit of every transport. */
enum { SHORT = 3, LONG = 70000 };

static int out[2 * LONG], in[2 * LONG];
static int wrapped_sends;

/* This takes the place of the library's function, as a profiler's would. */
int MPI_Send(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm) {
    wrapped_sends++;
    return PMPI_Send(buffer, count, type, to, tag, comm);
}

static void note_message(const char *label, const MPI_Status *status) {
    note_status(label, status, MPI_INT);
    note("%s: %08x", label, checksum(in, sizeof in));
}

/* Each mode sends from a type with gaps to one without. */
static void modes(int count) {
    static const struct {
        const char *name;
        __typeof__(MPI_Send) *send;
        __typeof__(MPI_Isend) *isend, *init;
    } modes[] = {
        {"standard", MPI_Send, MPI_Isend, MPI_Send_init},
        {"synchronous", MPI_Ssend, MPI_Issend, MPI_Ssend_init},
        {"buffered", MPI_Bsend, MPI_Ibsend, MPI_Bsend_init},
        {"ready", MPI_Rsend, MPI_Irsend, MPI_Rsend_init},
    };
    enum { BLOCKING, NONBLOCKING, PERSISTENT };
    MPI_Datatype spaced = every_other(1);
    int size = 3 * (count * sizeof(int) + MPI_BSEND_OVERHEAD), detached_size;
    void *buffer = malloc(size), *detached;
    MPI_Buffer_attach(buffer, size);

    for (int m = 0; m < LENGTH(modes); m++) {
        for (int form = BLOCKING; form <= PERSISTENT; form++) {
            MPI_Request receive, send = MPI_REQUEST_NULL;
            MPI_Status status;
            int tag = 3 * m + form;
            fill(out, LENGTH(out), tag);
            MPI_Irecv(in, LENGTH(in), MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &receive);
            MPI_Barrier(MPI_COMM_WORLD); /* the ready mode needs the receive to be posted */
            if (form == BLOCKING) {
                modes[m].send(out, count, spaced, right, tag, MPI_COMM_WORLD);
            } else if (form == NONBLOCKING) {
                modes[m].isend(out, count, spaced, right, tag, MPI_COMM_WORLD, &send);
            } else {
                modes[m].init(out, count, spaced, right, tag, MPI_COMM_WORLD, &send);
                MPI_Start(&send);
            }
            MPI_Wait(&send, MPI_STATUS_IGNORE);
            MPI_Wait(&receive, &status);
            note_message(modes[m].name, &status);
            if (form == PERSISTENT)
                MPI_Request_free(&send);
        }
    }
    MPI_Buffer_detach(&detached, &detached_size);
    note("detached the same buffer: %d", detached == buffer && detached_size == size);
    free(buffer);
    MPI_Type_free(&spaced);
}

static void exchanges(int count) {
    MPI_Datatype spaced = every_other(1);
    MPI_Request request;
    MPI_Status status;
    fill(out, LENGTH(out), 20);
    MPI_Sendrecv(out, count, MPI_INT, right, 1, in, count, spaced, left, 1, MPI_COMM_WORLD, &status);
    note_message("sendrecv", &status);
    MPI_Sendrecv_replace(in, count, spaced, right, 2, left, 2, MPI_COMM_WORLD, &status);
    note_message("sendrecv_replace", &status);
    MPI_Sendrecv_c(out, count, spaced, left, 3, in, count, MPI_INT, right, 3, MPI_COMM_WORLD, &status);
    note_message("sendrecv_c", &status);
    MPI_Sendrecv(out, count, MPI_INT, MPI_PROC_NULL, 4, in, count, MPI_INT, MPI_PROC_NULL, 4,
                 MPI_COMM_WORLD, &status);
    note_message("with no rank", &status);
    MPI_Isendrecv(out, count, MPI_INT, right, 5, in, count, MPI_INT, left, 5, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    note("isendrecv: %08x", checksum(in, sizeof in));
    MPI_Isendrecv_replace(in, count, MPI_INT, right, 6, left, 6, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    note("isendrecv_replace: %08x", checksum(in, sizeof in));
    MPI_Type_free(&spaced);
}

static void probes(int count) {
    MPI_Request sends[3], receive;
    MPI_Status status, statuses[3];
    MPI_Message first, last;
    int found;
    fill(out, LENGTH(out), 30);
    for (int tag = 0; tag < 3; tag++)
        MPI_Isend(out + tag, count - tag, MPI_INT, right, tag, MPI_COMM_WORLD, &sends[tag]);

    MPI_Probe(left, 1, MPI_COMM_WORLD, &status);
    note_status("probe", &status, MPI_INT);
    MPI_Mprobe(left, MPI_ANY_TAG, MPI_COMM_WORLD, &first, &status);
    note_status("mprobe", &status, MPI_INT);
    MPI_Iprobe(left, 0, MPI_COMM_WORLD, &found, &status);
    note("a matched message can be probed again: %d", found);
    do
        MPI_Improbe(MPI_ANY_SOURCE, 2, MPI_COMM_WORLD, &found, &last, &status);
    while (!found);

    MPI_Imrecv(in, count, MPI_INT, &last, &receive);
    MPI_Wait(&receive, &status);
    note_message("imrecv", &status);
    MPI_Recv_c(in, count, MPI_INT, left, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    note_message("recv_c", &status);
    MPI_Mrecv(in, count, MPI_INT, &first, &status);
    note_message("mrecv", &status);
    note("the handles are null: %d %d", first == MPI_MESSAGE_NULL, last == MPI_MESSAGE_NULL);
    MPI_Waitall(3, sends, statuses);
    MPI_Barrier(MPI_COMM_WORLD);
}

/* A type of absolute addresses sends two variables from MPI_BOTTOM. */
static void from_bottom(void) {
    int first = rank, second = -rank, got[2];
    MPI_Aint addresses[2];
    MPI_Datatype both;
    MPI_Get_address(&first, &addresses[0]);
    MPI_Get_address(&second, &addresses[1]);
    MPI_Type_create_hindexed_block(2, 1, addresses, MPI_INT, &both);
    MPI_Type_commit(&both);
    MPI_Sendrecv(MPI_BOTTOM, 1, both, right, 0, got, 2, MPI_INT, left, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    note_ints("from the bottom", got, 2);
    MPI_Type_free(&both);
}

void walk_messages(void) {
    static const int counts[] = {SHORT, LONG};
    for (int i = 0; i < LENGTH(counts); i++) {
        modes(counts[i]);
        exchanges(counts[i]);
        probes(counts[i]);
    }
    from_bottom();
    note("the wrapper saw %d sends", wrapped_sends);
}
