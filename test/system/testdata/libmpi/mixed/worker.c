/* A worker of manager/main.go, which explains the calls. */
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct particle {
    double mass;
    int32_t id, kind;
};

static int rank;

/* particle_type returns a type of the first fields of a particle. */
static MPI_Datatype particle_type(int fields) {
    const int lengths[] = {1, 1, 1};
    const MPI_Aint offsets[] = {offsetof(struct particle, mass), offsetof(struct particle, id),
                                offsetof(struct particle, kind)};
    const MPI_Datatype types[] = {MPI_DOUBLE, MPI_INT32_T, MPI_INT32_T};
    MPI_Datatype type;
    MPI_Type_create_struct(fields, lengths, offsets, types, &type);
    MPI_Type_commit(&type);
    return type;
}

static void receive(void *buffer, int count, MPI_Datatype type) {
    MPI_Recv(buffer, count, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void answer(const void *buffer, int count, MPI_Datatype type) {
    MPI_Send(buffer, count, type, 0, 0, MPI_COMM_WORLD);
}

static void echo(int count, MPI_Datatype type) {
    double buffer;
    receive(&buffer, count, type);
    answer(&buffer, count, type);
}

static void refuse(int count, MPI_Datatype type) {
    struct particle buffer[4] = {0};
    int class;
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Error_class(MPI_Recv(buffer, count, type, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE), &class);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_ARE_FATAL);
    assert(class == MPI_ERR_TYPE);
    answer(buffer, count, type);
}

static void matching(void) {
    double values[2];
    receive(values, 2, MPI_DOUBLE);
    answer((double[]){2 * values[0], 2 * values[1]}, 2, MPI_DOUBLE);
    echo(8, MPI_BYTE);
    echo(8, MPI_PACKED);
    echo(2, MPI_INT);

    struct particle p;
    MPI_Datatype type = particle_type(3);
    receive(&p, 1, type);
    answer(&(struct particle){2 * p.mass, p.kind, p.id}, 1, type);
    MPI_Type_free(&type);
}

static void mismatching(void) {
    MPI_Datatype padded = particle_type(2);
    refuse(1, MPI_DOUBLE);
    refuse(2, MPI_INT);
    refuse(4, padded);
    MPI_Type_free(&padded);
}

static void collectives(void) {
    enum { LONG = 100000 };
    static int64_t values[LONG];
    double value;
    MPI_Bcast(&value, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
    value *= rank;
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    assert(value == 15.5);
    MPI_Gather(&rank, 1, MPI_INT, NULL, 0, MPI_DATATYPE_NULL, 0, MPI_COMM_WORLD);
    values[LONG - 1] = rank;
    MPI_Allreduce(MPI_IN_PLACE, values, LONG, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    assert(values[LONG - 1] == 3);
    MPI_Barrier(MPI_COMM_WORLD);
}

static void communicators(void) {
    int sum, neighbors[2];
    MPI_Comm half, ring;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, half);
    assert(sum == (rank % 2 ? 1 + 3 : 0 + 2));
    MPI_Comm_free(&half);

    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){4}, (int[]){1}, 0, &ring);
    MPI_Neighbor_allgather(&rank, 1, MPI_INT, neighbors, 1, MPI_INT, ring);
    assert(neighbors[0] == rank - 1 && neighbors[1] == (rank + 1) % 4);
    MPI_Comm_free(&ring);
}

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    matching();
    mismatching();
    collectives();
    communicators();
    printf("rank %d: C is done\n", rank);
    return MPI_Finalize();
}
