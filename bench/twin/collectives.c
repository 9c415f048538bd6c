#include "twin.h"

/*
 * Runs a collective as `gorun bench --fresh` does: with no barriers between the calls, and with the
 * root moving to the next rank each time.
 */
void run_back_to_back(struct trial *t, int iterations)
{
	MPI_Comm world = MPI_COMM_WORLD;
	for (int i = 0; i < iterations; i++) {
		int root = i % t->ranks;
		if (t->kind != BCAST || t->rank == root)
			produce(t, t->send, t->send_bytes);
		switch (t->kind) {
		case BCAST: MPI_Bcast(t->rank == root ? t->send : t->recv, t->size, MPI_BYTE, root, world); break;
		case ALLGATHER: MPI_Allgather(t->send, t->size, MPI_BYTE, t->recv, t->size, MPI_BYTE, world); break;
		case ALLTOALL: MPI_Alltoall(t->send, t->size, MPI_BYTE, t->recv, t->size, MPI_BYTE, world); break;
		case ALLREDUCE: MPI_Allreduce(t->send, t->recv, t->size / sizeof(float), MPI_FLOAT, MPI_SUM, world); break;
		case IBARRIER_POLL: poll_ibarrier(); break;
		case IALLREDUCE_POLL: poll_iallreduce(t); break;
		case SPARSE: exchange_sparsely(t); break;
		default: MPI_Barrier(world);
		}
		if (t->kind != BCAST || t->rank != root)
			consume(t, t->recv, t->recv_bytes);
	}
}
