#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "twin.h"

enum { PAGE = 4096 };

static int rank, ranks;
double init_seconds;

void finish(int status, const char *format, ...)
{
	if (rank == 0) {
		FILE *out = status == 0 ? stdout : stderr;
		va_list args;
		va_start(args, format);
		vfprintf(out, format, args);
		va_end(args);
		fputc('\n', out);
		fflush(out);
	}
	MPI_Finalize();
	exit(status);
}

/* The memory is page-aligned, as in OSU's benchmarks, or else MPI's own. */
unsigned char *buffer(struct trial *t, size_t bytes)
{
	void *memory = NULL;
	bytes = (bytes / PAGE + 1) * PAGE;
	if (t->o->alloc)
		MPI_Alloc_mem((MPI_Aint)bytes, MPI_INFO_NULL, &memory);
	else
		memory = aligned_alloc(PAGE, bytes);
	if (memory == NULL) {
		fprintf(stderr, "rank %d has no memory for %zu bytes: lower -m or -W\n", rank, bytes);
		MPI_Abort(MPI_COMM_WORLD, 1);
	}
	return t->buffers[t->buffers_used++] = memset(memory, 0xff, bytes);
}

double each(const struct trial *t, double seconds)
{
	return seconds * 1e6 / t->iterations;
}

static void try(const struct options *o, int size)
{
	struct effort effort = effort_at(o, size);
	struct trial t = {.o = o, .rank = rank, .ranks = ranks, .size = size, .iterations = effort.iterations, .warmup = effort.warmup};
	MPI_Barrier(MPI_COMM_WORLD);
	o->benchmark->measure(&t);
	for (int i = 0; i < t.buffers_used; i++) {
		if (o->alloc)
			MPI_Free_mem(t.buffers[i]);
		else
			free(t.buffers[i]);
	}
	MPI_Allreduce(MPI_IN_PLACE, &t.wrong, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
	if (rank == 0)
		print_row(&t);
	if (t.wrong > 0)
		finish(1, "validation failed: %ld of the messages of %d bytes arrived damaged", t.wrong, size);
}

/* Only the benchmark that needs threads pays for MPI's locks. */
static void initialize(int *argc, char ***argv)
{
	int needed = MPI_THREAD_SINGLE, provided;
	for (int i = 1; i < *argc; i++)
		if (strcmp((*argv)[i], "latency_mt") == 0)
			needed = MPI_THREAD_MULTIPLE;
	struct timespec start, end;
	timespec_get(&start, TIME_UTC);
	MPI_Init_thread(argc, argv, needed, &provided);
	timespec_get(&end, TIME_UTC);
	init_seconds = end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9;
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &ranks);
	if (provided < needed)
		finish(1, "this MPI lacks MPI_THREAD_MULTIPLE");
}

int main(int argc, char **argv)
{
	initialize(&argc, &argv);
	struct options o = parse_options(argc, argv);
	const struct benchmark *b = o.benchmark;
	if (b->ranks == PAIRS ? ranks % 2 != 0 : b->ranks == EXACTLY_TWO && ranks != 2)
		finish(2, "%s needs %s ranks, not %d: change -n", b->name, b->ranks == PAIRS ? "an even number of" : "2", ranks);
	if (b->ranks == ANY_NUMBER && o.max_size > (1 << 30) / ranks)
		finish(2, "%d blocks of %d bytes exceed the limit of 1 GiB: lower -m or -n", ranks, o.max_size);
	if (rank == 0)
		print_header(&o, ranks / 2);
	for (long long size = o.min_size; size <= o.max_size; size = size == 0 ? 1 : 2 * size)
		try(&o, (int)size);
	return MPI_Finalize();
}
