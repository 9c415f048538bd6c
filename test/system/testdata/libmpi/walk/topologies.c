/* Grids and graphs, and the collectives among their neighbours. */
#include "forms.h"
#include "walk.h"

enum { MAX_NEIGHBORS = 4, ROOM = 6 * MAX_NEIGHBORS };

static int out[ROOM], in[ROOM];

static void prepare(int seed) {
    fill(out, ROOM, seed);
    fill(in, ROOM, -seed);
}

static void record(const char *name, const char *form) {
    note("%s, %s", name, form);
    note_ints(name, in, ROOM);
}

/* exchange runs each collective from a type without gaps to one with, and frees the communicator. */
static void exchange(MPI_Comm *topology) {
    const int twos[] = {2, 2, 2, 2}, places[] = {9, 6, 3, 0};
    const MPI_Aint offsets[] = {16, 0, 64, 40};
    MPI_Datatype spaced = every_other(1);
    const MPI_Datatype ints[] = {MPI_INT, MPI_INT, MPI_INT, MPI_INT};
    const MPI_Datatype mixed[] = {spaced, MPI_INT, spaced, MPI_INT};
    MPI_Comm comm = *topology;
    int kind;
    MPI_Topo_test(comm, &kind);
    note("a topology of kind %d", kind);
    IN_EVERY_FORM(Neighbor_allgather, neighbor_allgather, out, 2, MPI_INT, in, 2, spaced, comm);
    IN_EVERY_FORM(Neighbor_allgatherv, neighbor_allgatherv, out, 2, MPI_INT, in, twos, places, spaced, comm);
    IN_EVERY_FORM(Neighbor_alltoall, neighbor_alltoall, out, 2, MPI_INT, in, 2, spaced, comm);
    IN_EVERY_FORM(Neighbor_alltoallv, neighbor_alltoallv, out, twos, places, MPI_INT, in, twos, places,
                  spaced, comm);
    IN_EVERY_FORM(Neighbor_alltoallw, neighbor_alltoallw, out, twos, offsets, ints, in, twos, offsets,
                  mixed, comm);
    MPI_Type_free(&spaced);
    MPI_Comm_free(topology);
}

static void grids(void) {
    int box[3] = {0, 3, 0}, dims[2] = {0, 0}, open[2] = {0, 0}, keep[2] = {0, 1};
    int periodic[2], coords[2], ends[2], ranks = RANKS, wraps = 1, beyond = -1, found;
    MPI_Comm grid, row, ring;
    MPI_Dims_create(60, 3, box);
    note_ints("dims_create", box, 3);

    MPI_Dims_create(RANKS, 2, dims);
    MPI_Cart_create(MPI_COMM_WORLD, 2, dims, open, 0, &grid);
    MPI_Cart_get(grid, 2, dims, periodic, coords);
    note("a grid of %d by %d, periodic %d %d, at %d %d", dims[0], dims[1], periodic[0], periodic[1],
         coords[0], coords[1]);
    MPI_Cart_shift(grid, 0, 1, &ends[0], &ends[1]);
    note_ints("shift", ends, 2);
    MPI_Cart_sub(grid, keep, &row);
    exchange(&row);
    exchange(&grid);

    MPI_Cart_create(MPI_COMM_WORLD, 1, &ranks, &wraps, 0, &ring);
    MPI_Cart_rank(ring, &beyond, &found);
    note("the rank at -1 is %d", found);
    exchange(&ring);
}

static void graphs(void) {
    const int index[] = {2, 3, 4, 6}, edges[] = {1, 3, 0, 3, 0, 2};
    int count, neighbors[MAX_NEIGHBORS];
    MPI_Comm graph;
    MPI_Graph_create(MPI_COMM_WORLD, RANKS, index, edges, 0, &graph);
    MPI_Graph_neighbors_count(graph, rank, &count);
    MPI_Graph_neighbors(graph, rank, count, neighbors);
    note_ints("neighbours", neighbors, count);
    exchange(&graph);
}

static void note_edges(MPI_Comm graph) {
    int ins, outs, weighted, from[2], from_weights[2], to[2], to_weights[2];
    MPI_Dist_graph_neighbors_count(graph, &ins, &outs, &weighted);
    MPI_Dist_graph_neighbors(graph, 2, from, from_weights, 2, to, to_weights);
    note("weighted: %d", weighted);
    note_ints("sources", from, ins);
    note_ints("their weights", from_weights, ins);
    note_ints("destinations", to, outs);
    note_ints("their weights", to_weights, outs);
}

static void distributed_graphs(void) {
    const int opposite = (rank + 2) % RANKS, one = 1, weight = 10 + rank;
    const int from[] = {left, opposite}, to[] = {opposite, right}, weights[] = {5, 5};
    MPI_Comm graph;
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, from, weights, 2, to, weights, MPI_INFO_NULL, 0, &graph);
    note_edges(graph);
    exchange(&graph);

    /* Each rank names an edge between two others. */
    MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &right, &one, &opposite, &weight, MPI_INFO_NULL, 0, &graph);
    note_edges(graph);
    exchange(&graph);
}

void walk_topologies(void) {
    grids();
    graphs();
    distributed_graphs();
}
