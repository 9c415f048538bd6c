// Each rank passes its number to the next, through MPI's C interface:
//
//	gorun cc -o ring examples/ring/c/ring.c && gorun -n 4 ./ring

#include <mpi.h>
#include <stdio.h>

int main(int argc, char **argv) {
	int rank, size, token;
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &size);
	int next = (rank + 1) % size, previous = (rank + size - 1) % size;
	MPI_Sendrecv(&rank, 1, MPI_INT, next, 0, &token, 1, MPI_INT, previous, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
	printf("rank %d of %d got %d\n", rank, size, token);
	return MPI_Finalize();
}
