/* The collectives that a loop of MPI_Test finishes, as in ../polling.go. */
#include "twin.h"

static void test_until_done(MPI_Request *request)
{
	for (int done = 0; !done;)
		MPI_Test(request, &done, MPI_STATUS_IGNORE);
}

void poll_ibarrier(void)
{
	MPI_Request request;
	MPI_Ibarrier(MPI_COMM_WORLD, &request);
	test_until_done(&request);
}

void poll_iallreduce(struct trial *t)
{
	MPI_Request request;
	MPI_Iallreduce(t->send, t->recv, t->size / sizeof(float), MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD, &request);
	test_until_done(&request);
}

/* Receives each message that arrives into its sender's block, until the request is complete. */
static void receive_until(struct trial *t, MPI_Request *request)
{
	for (int done = 0, found; !done;) {
		MPI_Status status;
		MPI_Iprobe(MPI_ANY_SOURCE, t->tag, MPI_COMM_WORLD, &found, &status);
		if (found)
			MPI_Recv(t->recv + status.MPI_SOURCE * t->size, t->size, MPI_BYTE, status.MPI_SOURCE, t->tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
		MPI_Test(request, &done, MPI_STATUS_IGNORE);
	}
}

/* One round of the NBX algorithm; see exchangeSparsely in ../polling.go. */
void exchange_sparsely(struct trial *t)
{
	MPI_Request sends[SPARSE_TARGETS], barrier;
	int targets = t->ranks > SPARSE_TARGETS ? SPARSE_TARGETS : t->ranks - 1;
	t->tag ^= 1;
	for (int i = 0; i < targets; i++)
		MPI_Issend(t->send, t->size, MPI_BYTE, (t->rank + 1 + i) % t->ranks, t->tag, MPI_COMM_WORLD, &sends[i]);
	for (int i = 0; i < targets; i++)
		receive_until(t, &sends[i]);
	MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
	receive_until(t, &barrier);
}
