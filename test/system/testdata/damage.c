/* Linked into an MPI program, this flips one bit in each message of 16 bytes that rank 0 sends. */
#include <mpi.h>

static void damage(const void *message, int size)
{
	int rank;
	PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
	if (rank == 0 && size == 16)
		((unsigned char *)message)[15] ^= 1;
}

int MPI_Send(const void *message, int size, MPI_Datatype type, int peer, int tag, MPI_Comm comm)
{
	damage(message, size);
	return PMPI_Send(message, size, type, peer, tag, comm);
}

int MPI_Isend(const void *message, int size, MPI_Datatype type, int peer, int tag, MPI_Comm comm, MPI_Request *request)
{
	damage(message, size);
	return PMPI_Isend(message, size, type, peer, tag, comm, request);
}
