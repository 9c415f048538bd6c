#include <stdint.h>
#include <string.h>

#include "twin.h"

/* In each iteration, rank 0 does t->window operations on rank 1's memory, and then flushes. */
static void access_and_flush(struct trial *t, int iterations)
{
	static const int64_t one = 1, two = 2;
	static int64_t previous;
	for (int i = 0; i < iterations && t->rank == 0; i++) {
		for (int j = 0, at = 0, size = t->size; j < t->window; j++, at += size) {
			switch (t->kind) {
			case PUT: case PUT_BW: MPI_Put(t->send + at, size, MPI_BYTE, 1, at, size, MPI_BYTE, t->win); break;
			case GET: case GET_BW: MPI_Get(t->send + at, size, MPI_BYTE, 1, at, size, MPI_BYTE, t->win); break;
			case ACCUMULATE: MPI_Accumulate(t->send + at, size, MPI_UINT8_T, 1, at, size, MPI_UINT8_T, MPI_SUM, t->win); break;
			case FETCH_ADD: MPI_Fetch_and_op(&one, &previous, MPI_INT64_T, 1, 0, MPI_SUM, t->win); break;
			default: MPI_Compare_and_swap(&one, &two, &previous, MPI_INT64_T, 1, 0, t->win);
			}
		}
		MPI_Win_flush(1, t->win);
	}
}

/*
 * Reads the target's memory back on rank 0, and checks it. The local elements started as 1 and the
 * target's as 2.
 */
static bool result_matches(const struct trial *t, int bytes)
{
	bool gets = t->kind == GET || t->kind == GET_BW, adds = t->kind == ACCUMULATE || t->kind == FETCH_ADD;
	int64_t want = gets ? 2 : adds ? 2 + t->warmup + t->iterations : 1;
	if (!gets) {
		MPI_Get(memset(t->send, 0, bytes), bytes, MPI_BYTE, 1, 0, bytes, MPI_BYTE, t->win);
		MPI_Win_flush(1, t->win);
	}
	if (t->kind >= FETCH_ADD)
		return memcmp(t->send, &want, sizeof want) == 0;
	for (int i = 0; i < bytes; i++)
		if (t->send[i] != (unsigned char)want)
			return false;
	return true;
}

void measure_one_sided(struct trial *t)
{
	int bytes = t->kind >= FETCH_ADD ? (int)sizeof(int64_t) : t->size * t->window;
	unsigned char *exposed;
	MPI_Win_allocate(bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &exposed, &t->win);
	t->send = memset(buffer(t, bytes), 1, bytes);
	memset(exposed, 2, bytes);
	if (t->kind >= FETCH_ADD)
		*(int64_t *)exposed = 2;
	if (t->rank == 0)
		MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, t->win);
	timed(t, access_and_flush);
	if (t->rank == 0) {
		t->damaged = t->validate && !result_matches(t, bytes);
		MPI_Win_unlock(1, t->win);
	}
	MPI_Win_free(&t->win);
}
