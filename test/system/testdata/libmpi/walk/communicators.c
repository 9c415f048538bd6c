/* Groups, the ways to make a communicator, and intercommunicators. */
#include "walk.h"

/* note_group notes a group's members, by their ranks in the world, and frees it. */
static void note_group(const char *label, MPI_Group *group) {
    int size, ranks[RANKS] = {0, 1, 2, 3}, members[RANKS];
    MPI_Group world;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_size(*group, &size);
    MPI_Group_translate_ranks(*group, size, ranks, world, members);
    note_ints(label, members, size);
    MPI_Group_free(&world);
    MPI_Group_free(group);
}

/* note_comm notes a communicator's members and what a collective on it gives, and frees it. */
static void note_comm(const char *label, MPI_Comm *comm) {
    int sum, likeness;
    MPI_Group group;
    if (*comm == MPI_COMM_NULL) {
        note("%s: null", label);
        return;
    }
    MPI_Comm_group(*comm, &group);
    note_group(label, &group);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, *comm);
    MPI_Comm_compare(*comm, MPI_COMM_WORLD, &likeness);
    note("%s: sum %d, likeness to the world %d", label, sum, likeness);
    MPI_Comm_free(comm);
}

static void groups(void) {
    int chosen[] = {3, 0, 2}, odd[][3] = {{3, 0, -2}};
    MPI_Group world, a, b, result;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_incl(world, 3, chosen, &a);
    MPI_Group_range_incl(world, 1, odd, &b);
    MPI_Group_union(b, a, &result);
    note_group("union", &result);
    MPI_Group_intersection(a, b, &result);
    note_group("intersection", &result);
    MPI_Group_difference(a, b, &result);
    note_group("difference", &result);
    MPI_Group_excl(world, 2, chosen, &result);
    note_group("excl", &result);
    MPI_Group_range_excl(world, 1, odd, &result);
    note_group("range_excl", &result);

    MPI_Comm comm;
    MPI_Comm_create(MPI_COMM_WORLD, a, &comm);
    note_comm("create", &comm);
    if (rank % 2) { /* only the members take part */
        MPI_Comm_create_group(MPI_COMM_WORLD, b, 7, &comm);
        note_comm("create_group", &comm);
    }
    note_group("incl", &a);
    note_group("range_incl", &b);
    MPI_Group_free(&world);
}

static void copies_and_splits(void) {
    MPI_Comm comm, copies[2];
    MPI_Request requests[2];
    MPI_Status statuses[2];
    int token = 0;
    MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    note_comm("dup", &comm);
    MPI_Comm_split(MPI_COMM_WORLD, rank == 2 ? MPI_UNDEFINED : rank % 2, -rank, &comm);
    note_comm("split", &comm);
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, -rank, MPI_INFO_NULL, &comm);
    note_comm("split_type", &comm);

    /* Rank 1 starts only once rank 0's calls have returned, so they must not wait for it. */
    if (rank == 1)
        MPI_Recv(&token, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Comm_idup(MPI_COMM_WORLD, &copies[0], &requests[0]);
    MPI_Comm_idup_with_info(MPI_COMM_WORLD, MPI_INFO_NULL, &copies[1], &requests[1]);
    if (rank == 0)
        MPI_Ssend(&token, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
    MPI_Waitall(2, requests, statuses);
    note_comm("idup_with_info", &copies[1]);
    note_comm("idup", &copies[0]);
}

/* Rank 0 is one side, and the other three are the other. */
static void intercommunicators(void) {
    int alone = rank == 0, local_rank, out[6], in[6];
    MPI_Comm side, inter, comm;
    MPI_Group remote;
    MPI_Request request;
    MPI_Status status;
    MPI_Comm_split(MPI_COMM_WORLD, alone, rank, &side);
    MPI_Intercomm_create(side, 0, MPI_COMM_WORLD, alone ? 1 : 0, 3, &inter);
    MPI_Comm_rank(inter, &local_rank);
    MPI_Comm_remote_group(inter, &remote);
    note_group("remote group", &remote);

    fill(out, 6, 1);
    fill(in, 6, 2);
    if (alone || local_rank == 2) {
        MPI_Sendrecv(out, 2, MPI_INT, alone ? 2 : 0, 4, in, 2, MPI_INT, MPI_ANY_SOURCE, 4, inter, &status);
        note_status("across", &status, MPI_INT);
    }
    int root = alone ? 1 : local_rank == 1 ? MPI_ROOT : MPI_PROC_NULL;
    MPI_Bcast(in, 3, MPI_INT, root, inter);
    note_ints("bcast", in, 6);
    MPI_Reduce(out, in, 4, MPI_INT, MPI_SUM, alone ? MPI_ROOT : 0, inter);
    note_ints("reduce", in, 6);
    MPI_Gather(out, 2, MPI_INT, in, 2, MPI_INT, alone ? MPI_ROOT : 0, inter);
    note_ints("gather", in, 6);
    MPI_Scatter(out, 2, MPI_INT, in, 2, MPI_INT, alone ? MPI_ROOT : 0, inter);
    note_ints("scatter", in, 6);
    MPI_Iallgather(out, 1, MPI_INT, in, 1, MPI_INT, inter, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    note_ints("iallgather", in, 6);
    MPI_Alltoall(out, 2, MPI_INT, in, 2, MPI_INT, inter);
    note_ints("alltoall", in, 6);
    MPI_Reduce_scatter_block(out, in, alone ? 6 : 2, MPI_INT, MPI_SUM, inter);
    note_ints("reduce_scatter_block", in, 6);

    MPI_Comm_dup(inter, &comm);
    note_comm("dup of an intercommunicator", &comm);
    MPI_Comm_split(inter, rank == 2, -rank, &comm);
    note_comm("split of an intercommunicator", &comm);
    MPI_Intercomm_merge(inter, alone, &comm);
    note_comm("merge", &comm);
    MPI_Comm_free(&inter);
    MPI_Comm_free(&side);
}

void walk_communicators(void) {
    groups();
    copies_and_splits();
    intercommunicators();
}
