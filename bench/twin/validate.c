#include <string.h>

#include "twin.h"

/* Returns element i of a rank's data. It is never 0, so a result that did not arrive shows. */
static int input_value(int rank, long i) { return 1 + (rank * 31 + i * 7) % 251; }

static bool sends_sparsely(int from, int to, int ranks)
{
	int distance = (to - from + ranks) % ranks;
	return 0 < distance && distance <= SPARSE_TARGETS;
}

/* Returns what element i of this rank's receive buffer must hold after one iteration. */
static int expected(const struct trial *t, int i)
{
	int sum = 0;
	switch (t->kind) {
	case BCAST: return input_value(0, i);
	case ALLGATHER: return input_value(i / t->size, i % t->size);
	case ALLTOALL: return input_value(i / t->size, t->rank * t->size + i % t->size);
	case SPARSE: return sends_sparsely(i / t->size, t->rank, t->ranks) ? input_value(i / t->size, i % t->size) : 0;
	case ALLREDUCE: case IALLREDUCE_POLL:
		for (int rank = 0; rank < t->ranks; rank++)
			sum += input_value(rank, i);
		return sum;
	default: return input_value(1 - t->rank, i);
	}
}

bool validate(struct trial *t, loop *iterate)
{
	bool floats = t->kind == ALLREDUCE || t->kind == IALLREDUCE_POLL;
	bool only_sends = t->rank == 0 && (t->kind == BW || t->kind == BCAST);
	int width = floats ? sizeof(float) : 1;
	for (int i = 0; i < t->send_bytes / width; i++) {
		if (floats)
			((float *)t->send)[i] = input_value(t->rank, i);
		else
			t->send[i] = input_value(t->rank, i);
	}
	memset(t->recv, 0, t->recv_bytes);
	t->fresh = false;
	iterate(t, 1);
	for (int i = 0; i < t->recv_bytes / width && !only_sends; i++)
		if ((floats ? ((float *)t->recv)[i] : t->recv[i]) != expected(t, i))
			return false;
	return true;
}
