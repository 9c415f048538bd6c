#include <string.h>

#include "twin.h"

static int operand(int rank, long i) { return 1 + (rank * 31 + i * 7) % 251; }

static bool sends_sparsely(int from, int to, int ranks)
{
	int distance = (to - from + ranks) % ranks;
	return 0 < distance && distance <= SPARSE_TARGETS;
}

static int expected(const struct trial *t, int i)
{
	int sum = 0;
	switch (t->kind) {
	case BCAST: return operand(0, i);
	case ALLGATHER: return operand(i / t->size, i % t->size);
	case ALLTOALL: return operand(i / t->size, t->rank * t->size + i % t->size);
	case SPARSE: return sends_sparsely(i / t->size, t->rank, t->ranks) ? operand(i / t->size, i % t->size) : 0;
	case ALLREDUCE: case IALLREDUCE_POLL:
		for (int rank = 0; rank < t->ranks; rank++)
			sum += operand(rank, i);
		return sum;
	default: return operand(1 - t->rank, i);
	}
}

bool validate(struct trial *t, loop *iterate)
{
	bool floats = t->kind == ALLREDUCE || t->kind == IALLREDUCE_POLL;
	bool only_sends = t->rank == 0 && (t->kind == BW || t->kind == BCAST);
	int width = floats ? sizeof(float) : 1;
	for (int i = 0; i < t->sent / width; i++) {
		if (floats)
			((float *)t->send)[i] = operand(t->rank, i);
		else
			t->send[i] = operand(t->rank, i);
	}
	memset(t->recv, 0, t->received);
	t->fresh = false;
	iterate(t, 1);
	for (int i = 0; i < t->received / width && !only_sends; i++)
		if ((floats ? ((float *)t->recv)[i] : t->recv[i]) != expected(t, i))
			return false;
	return true;
}
