#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "twin.h"

enum { PAGE = 4096 };

static int rank, ranks;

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

/* Returns page-aligned memory, as OSU's benchmarks use, or else MPI's own. */
static void *allocate(size_t bytes, bool from_mpi)
{
	void *memory = NULL;
	bytes = (bytes / PAGE + 1) * PAGE;
	if (from_mpi)
		MPI_Alloc_mem((MPI_Aint)bytes, MPI_INFO_NULL, &memory);
	else
		memory = aligned_alloc(PAGE, bytes);
	if (memory == NULL) {
		fprintf(stderr, "rank %d has no memory for %zu bytes: lower -m or -W\n", rank, bytes);
		MPI_Abort(MPI_COMM_WORLD, 1);
	}
	return memory;
}

static void release(void *memory, bool from_mpi)
{
	if (from_mpi)
		MPI_Free_mem(memory);
	else
		free(memory);
}

/* Returns the messages a second that the leading ranks sent together. */
static double measure(const struct options *o, struct exchange e)
{
	int pairs = ranks / 2;
	struct effort effort = effort_at(o, e.size);
	e.stride = o->multiple ? e.size : 0;
	e.payload.kind = o->fresh ? FRESH : UNTOUCHED;
	int used = (e.window - 1) * e.stride + e.size;
	memset(e.send, 1, used);
	memset(e.recv, 1, used);

	MPI_Barrier(MPI_COMM_WORLD);
	o->benchmark->iterate(&e, effort.warmup);
	if (pairs > 1)
		MPI_Barrier(MPI_COMM_WORLD);
	double start = MPI_Wtime();
	o->benchmark->iterate(&e, effort.iterations);
	double seconds = e.leads ? MPI_Wtime() - start : 0;

	MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
	return (double)pairs * effort.iterations * e.window / (seconds / pairs);
}

/* Returns how many messages arrived damaged in the whole job. */
static long validate(const struct options *o, struct exchange e)
{
	e.stride = e.size;
	e.payload = (struct payload){.kind = PATTERN, .rank = rank, .peer = e.peer};
	o->benchmark->iterate(&e, effort_at(o, e.size).iterations);
	MPI_Allreduce(MPI_IN_PLACE, &e.payload.wrong, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
	return e.payload.wrong;
}

static void run(const struct options *o)
{
	int pairs = ranks / 2;
	struct exchange e = {
		.peer = (rank + pairs) % ranks,
		.leads = rank < pairs,
		.window = o->window,
		.send = allocate(buffer_bytes(o), o->alloc),
		.recv = allocate(buffer_bytes(o), o->alloc),
		.requests = allocate(2 * o->window * sizeof(MPI_Request), false),
	};
	if (rank == 0)
		print_header(o, pairs);
	for (long long size = o->min_size; size <= o->max_size; size = size == 0 ? 1 : 2 * size) {
		e.size = (int)size;
		double rate = measure(o, e);
		long wrong = o->validate ? validate(o, e) : 0;
		if (rank == 0)
			print_row(o, e.size, rate, wrong);
		if (wrong > 0)
			finish(1, "validation failed: %ld of the messages of %d bytes arrived damaged", wrong, e.size);
	}
	release(e.send, o->alloc);
	release(e.recv, o->alloc);
	free(e.requests);
}

int main(int argc, char **argv)
{
	MPI_Init(&argc, &argv);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &ranks);

	struct options o = parse_options(argc, argv);
	if (o.benchmark->many_pairs ? ranks % 2 != 0 : ranks != 2)
		finish(2, "%s needs %s ranks, not %d: change -n", o.benchmark->name,
		       o.benchmark->many_pairs ? "an even number of" : "2", ranks);
	run(&o);
	return MPI_Finalize();
}
