/* Every collective in every form: short and long, with and without gaps, in place and not. */
#include <stdio.h>

#include "forms.h"
#include "walk.h"

enum { SHORT = 2, LONG = 2500, ROOT = 1 };

/* An item is an int, or two with a gap of one between them. A block has up to three times the
 * variant's count of items, and another item's room after it. */
enum { ROOM = 3 * RANKS * (3 * LONG + 1) };

static int out[ROOM], in[ROOM];

/* The variant that is being run. */
static struct {
    char name[64];
    MPI_Comm comm;
    int rank, size, count, in_place;
    MPI_Datatype type;
    MPI_Op op;
    int stride; /* ints from one item to the next */
    int used;   /* ints of each buffer that are filled */
    int known;  /* ints at the start of in that the standard defines after the call */
} v;

static void prepare(int seed) {
    fill(out, v.used, seed);
    fill(in, v.used, -seed);
}

static void record(const char *name, const char *form) {
    note("%s, %s, %s: in %08x, out %08x", name, form, v.name, checksum(in, v.known * sizeof *in),
         checksum(out, v.used * sizeof *out));
}

/* compose treats an item as the function ax + b. That is associative, but does not commute. */
static void compose(void *first, void *second, int *count, MPI_Datatype *type) {
    unsigned *f = first, *g = second;
    (void)type;
    for (int i = 0; i < *count; i++, f += 3, g += 3) {
        g[2] = f[0] * g[2] + f[2];
        g[0] = f[0] * g[0];
    }
}

/* uneven returns the count between two ranks, which is the same both ways. Some are zero. */
static int uneven(int a, int b) { return (a + b + 1) % 4 * v.count; }

/* lay_out puts the blocks that a rank exchanges in reverse order, with gaps between them. */
static void lay_out(int rank, int *counts, int *places) {
    for (int i = v.size - 1, end = 0; i >= 0; i--) {
        counts[i] = uneven(rank, i);
        places[i] = end;
        end += counts[i] + 1;
    }
}

static void with_a_root(void) {
    int counts[RANKS], places[RANKS], in_place = v.in_place && v.rank == ROOT;
    void *from = in_place ? MPI_IN_PLACE : out, *to = in_place ? MPI_IN_PLACE : in;
    lay_out(0, counts, places);
    IN_EVERY_FORM(Bcast, bcast, in, v.count, v.type, ROOT, v.comm);
    IN_EVERY_FORM(Gather, gather, from, v.count, v.type, in, v.count, v.type, ROOT, v.comm);
    IN_EVERY_FORM(Gatherv, gatherv, from, counts[v.rank], v.type, in, counts, places, v.type, ROOT, v.comm);
    IN_EVERY_FORM(Scatter, scatter, out, v.count, v.type, to, v.count, v.type, ROOT, v.comm);
    IN_EVERY_FORM(Scatterv, scatterv, out, counts, places, v.type, to, counts[v.rank], v.type, ROOT, v.comm);
    IN_EVERY_FORM(Reduce, reduce, from, in, v.count, v.type, v.op, ROOT, v.comm);
}

static void among_all(void) {
    int counts[RANKS], places[RANKS], offsets[RANKS];
    MPI_Datatype types[RANKS];
    void *from = v.in_place ? MPI_IN_PLACE : out;
    lay_out(0, counts, places);
    IN_EVERY_FORM(Barrier, barrier, v.comm);
    IN_EVERY_FORM(Allgather, allgather, from, v.count, v.type, in, v.count, v.type, v.comm);
    IN_EVERY_FORM(Allgatherv, allgatherv, from, counts[v.rank], v.type, in, counts, places, v.type, v.comm);
    IN_EVERY_FORM(Alltoall, alltoall, from, v.count, v.type, in, v.count, v.type, v.comm);

    lay_out(v.rank, counts, places);
    for (int i = 0; i < v.size; i++) {
        offsets[i] = places[i] * v.stride * sizeof(int);
        types[i] = (v.rank + i) % 2 ? v.type : MPI_INT;
    }
    IN_EVERY_FORM(Alltoallv, alltoallv, from, counts, places, v.type, in, counts, places, v.type, v.comm);
    IN_EVERY_FORM(Alltoallw, alltoallw, from, counts, offsets, types, in, counts, offsets, types, v.comm);
}

static void reductions(void) {
    int counts[RANKS], places[RANKS];
    void *from = v.in_place ? MPI_IN_PLACE : out;
    lay_out(0, counts, places);
    IN_EVERY_FORM(Allreduce, allreduce, from, in, v.count, v.type, v.op, v.comm);
    IN_EVERY_FORM(Scan, scan, from, in, v.count, v.type, v.op, v.comm);
    v.known = v.rank == 0 ? 0 : v.used;
    IN_EVERY_FORM(Exscan, exscan, from, in, v.count, v.type, v.op, v.comm);
    v.known = v.in_place ? v.count * v.stride : v.used;
    IN_EVERY_FORM(Reduce_scatter_block, reduce_scatter_block, from, in, v.count, v.type, v.op, v.comm);
    v.known = v.in_place ? counts[v.rank] * v.stride : v.used;
    IN_EVERY_FORM(Reduce_scatter, reduce_scatter, from, in, counts, v.type, v.op, v.comm);
}

static void run_variant(MPI_Comm comm, int count, int gaps, int in_place) {
    v.comm = comm;
    MPI_Comm_rank(comm, &v.rank);
    MPI_Comm_size(comm, &v.size);
    v.count = count;
    v.in_place = in_place;
    v.type = MPI_INT;
    v.op = MPI_SUM;
    v.stride = 1;
    if (gaps) {
        /* A gap at the end too would crash MPICH's MPI_Reduce_scatter_block. */
        MPI_Type_vector(2, 1, 2, MPI_INT, &v.type);
        MPI_Type_commit(&v.type);
        MPI_Op_create(compose, 0, &v.op);
        v.stride = 3;
    }
    v.known = v.used = v.stride * v.size * (3 * count + 1);
    snprintf(v.name, sizeof v.name, "%d ranks, count %d%s%s", v.size, count, gaps ? ", gaps" : "",
             in_place ? ", in place" : "");
    with_a_root();
    among_all();
    reductions();
    if (gaps) {
        MPI_Type_free(&v.type);
        MPI_Op_free(&v.op);
    }
}

/* Persistent collectives match by the order in which they were made, whatever the order of starting. */
static void started_in_different_orders(void) {
    enum { COUNT = 3 };
    int values[COUNT], sums[COUNT];
    MPI_Request requests[COUNT];
    MPI_Status statuses[COUNT];
    for (int i = 0; i < COUNT; i++)
        MPI_Allreduce_init(&values[i], &sums[i], 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, MPI_INFO_NULL,
                           &requests[i]);
    for (int round = 0; round < 2; round++) {
        fill(values, COUNT, round);
        for (int i = 0; i < COUNT; i++)
            MPI_Start(&requests[(i + rank + round) % COUNT]);
        MPI_Waitall(COUNT, requests, statuses);
        note_ints("started in different orders", sums, COUNT);
    }
    for (int i = 0; i < COUNT; i++)
        MPI_Request_free(&requests[i]);
}

static void large_count_forms(void) {
    const MPI_Count counts[RANKS] = {1, 0, 3, 2};
    const MPI_Aint places[RANKS] = {7, 0, 3, 0};
    fill(out, 8, 1);
    fill(in, 8, 2);
    MPI_Allgatherv_c(out, counts[rank], MPI_INT, in, counts, places, MPI_INT, MPI_COMM_WORLD);
    note_ints("allgatherv_c", in, 8);
    MPI_Reduce_scatter_c(out, in, counts, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
    note_ints("reduce_scatter_c", in, 8);
}

void walk_collectives(void) {
    /* The algorithms differ for a size that is not a power of two. */
    MPI_Comm three;
    MPI_Comm_split(MPI_COMM_WORLD, rank < 3 ? 0 : MPI_UNDEFINED, -rank, &three);
    for (int gaps = 0; gaps <= 1; gaps++) {
        for (int in_place = 0; in_place <= 1; in_place++) {
            run_variant(MPI_COMM_WORLD, gaps == in_place ? SHORT : LONG, gaps, in_place);
            if (three != MPI_COMM_NULL)
                run_variant(three, gaps == in_place ? LONG : SHORT, gaps, in_place);
        }
    }
    if (three != MPI_COMM_NULL)
        MPI_Comm_free(&three);
    started_in_different_orders();
    large_count_forms();
}
