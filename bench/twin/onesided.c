#include <string.h>

#include "twin.h"

enum kind { PUT, GET, ACCUMULATE, FETCH_ADD, SWAP };

static void access_target(enum kind kind, MPI_Win window, unsigned char *local, int size, MPI_Aint offset)
{
	static const int64_t one = 1, two = 2;
	static int64_t previous;
	switch (kind) {
	case PUT: MPI_Put(local, size, MPI_BYTE, 1, offset, size, MPI_BYTE, window); break;
	case GET: MPI_Get(local, size, MPI_BYTE, 1, offset, size, MPI_BYTE, window); break;
	case ACCUMULATE: MPI_Accumulate(local, size, MPI_UINT8_T, 1, offset, size, MPI_UINT8_T, MPI_SUM, window); break;
	case FETCH_ADD: MPI_Fetch_and_op(&one, &previous, MPI_INT64_T, 1, 0, MPI_SUM, window); break;
	case SWAP: MPI_Compare_and_swap(&one, &two, &previous, MPI_INT64_T, 1, 0, window); break;
	}
}

/* Checks what rank 0 has read back, after so many operations with ones on twos. */
static bool holds(enum kind kind, const unsigned char *local, int bytes, int operations)
{
	int64_t want = kind == GET ? 2 : kind == PUT || kind == SWAP ? 1 : 2 + operations;
	if (kind >= FETCH_ADD)
		return memcmp(local, &want, sizeof want) == 0;
	for (int i = 0; i < bytes; i++)
		if (local[i] != (unsigned char)want)
			return false;
	return true;
}

static void work(struct trial *t, enum kind kind, MPI_Win window, unsigned char *local)
{
	int bytes = t->size * t->o->window;
	double start = 0;
	MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, window);
	for (int i = -t->warmup; i < t->iterations; i++) {
		if (i == 0)
			start = MPI_Wtime();
		for (int j = 0; j < t->o->window; j++)
			access_target(kind, window, local + j * t->size, t->size, j * t->size);
		MPI_Win_flush(1, window);
	}
	double micros = each(t, MPI_Wtime() - start);
	t->figures[0] = t->o->benchmark->windowed ? bytes / micros : micros;
	if (t->o->validate && kind != GET)
		access_target(GET, window, local, bytes, 0);
	MPI_Win_unlock(1, window);
	t->wrong += t->o->validate && !holds(kind, local, bytes, t->warmup + t->iterations);
}

static void measure(struct trial *t)
{
	enum kind kind = t->o->benchmark->variant;
	int bytes = t->size * t->o->window;
	unsigned char *local = buffer(t, bytes), *exposed;
	MPI_Win window;
	MPI_Win_allocate(bytes, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &exposed, &window);
	memset(local, 1, bytes);
	memset(exposed, 2, bytes);
	if (kind >= FETCH_ADD)
		*(int64_t *)exposed = 2;
	MPI_Barrier(MPI_COMM_WORLD);
	if (t->rank == 0)
		work(t, kind, window, local);
	MPI_Barrier(MPI_COMM_WORLD);
	MPI_Win_free(&window);
}

#define LATENCY(NAME, TITLE, KIND) \
	{NAME, TITLE " Latency", .variant = KIND, .one_size = KIND >= FETCH_ADD, .min_size = KIND >= FETCH_ADD ? 8 : 0, \
	 .max_size = KIND >= FETCH_ADD ? 8 : 0, .small = {10000, 100}, .large = {1000, 10}, .measure = measure, .columns = {"Latency (us)"}}
#define BANDWIDTH(NAME, TITLE, KIND) \
	{NAME, TITLE " Bandwidth", .variant = KIND, .windowed = true, .small = {100, 10}, .large = {20, 2}, \
	 .measure = measure, .columns = {"Bandwidth (MB/s)"}}

const struct benchmark one_sided_benchmarks[] = {
	LATENCY("put_latency", "Put", PUT),
	LATENCY("get_latency", "Get", GET),
	LATENCY("acc_latency", "Accumulate", ACCUMULATE),
	LATENCY("fop_latency", "Fetch_and_op", FETCH_ADD),
	LATENCY("cas_latency", "Compare_and_swap", SWAP),
	BANDWIDTH("put_bw", "Put", PUT),
	BANDWIDTH("get_bw", "Get", GET),
	{.name = NULL},
};
