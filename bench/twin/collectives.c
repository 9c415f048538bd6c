#include <stdlib.h>
#include <string.h>

#include "twin.h"

enum kind { BARRIER, BCAST, GATHER, GATHERV, SCATTER, SCATTERV, ALLGATHER, ALLGATHERV, ALLTOALL, ALLTOALLV, REDUCE, ALLREDUCE, REDUCE_SCATTER };

/* The root is rank 0, and count is that of a block: bytes, or for a reduction floats. */
struct operands {
	enum kind kind;
	void *send, *recv;
	int count, *counts, *displs;
};

static bool reduces(enum kind k) { return k >= REDUCE; }
static bool sends_all(enum kind k) { return k == SCATTER || k == SCATTERV || k == ALLTOALL || k == ALLTOALLV || k == REDUCE_SCATTER; }
static bool recvs_all(enum kind k) { return k == GATHER || k == GATHERV || (k >= ALLGATHER && k <= ALLTOALLV); }
static bool to_root_alone(enum kind k) { return k == GATHER || k == GATHERV || k == REDUCE; }

static void call(const struct operands *b)
{
	MPI_Comm world = MPI_COMM_WORLD;
	switch (b->kind) {
	case BARRIER: MPI_Barrier(world); break;
	case BCAST: MPI_Bcast(b->recv, b->count, MPI_BYTE, 0, world); break;
	case GATHER: MPI_Gather(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, 0, world); break;
	case GATHERV: MPI_Gatherv(b->send, b->count, MPI_BYTE, b->recv, b->counts, b->displs, MPI_BYTE, 0, world); break;
	case SCATTER: MPI_Scatter(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, 0, world); break;
	case SCATTERV: MPI_Scatterv(b->send, b->counts, b->displs, MPI_BYTE, b->recv, b->count, MPI_BYTE, 0, world); break;
	case ALLGATHER: MPI_Allgather(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, world); break;
	case ALLGATHERV: MPI_Allgatherv(b->send, b->count, MPI_BYTE, b->recv, b->counts, b->displs, MPI_BYTE, world); break;
	case ALLTOALL: MPI_Alltoall(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, world); break;
	case ALLTOALLV: MPI_Alltoallv(b->send, b->counts, b->displs, MPI_BYTE, b->recv, b->counts, b->displs, MPI_BYTE, world); break;
	case REDUCE: MPI_Reduce(b->send, b->recv, b->count, MPI_FLOAT, MPI_SUM, 0, world); break;
	case ALLREDUCE: MPI_Allreduce(b->send, b->recv, b->count, MPI_FLOAT, MPI_SUM, world); break;
	case REDUCE_SCATTER: MPI_Reduce_scatter_block(b->send, b->recv, b->count, MPI_FLOAT, MPI_SUM, world); break;
	}
}

static void call_around_computing(const struct operands *b, double seconds)
{
	MPI_Comm world = MPI_COMM_WORLD;
	MPI_Request request;
	switch (b->kind) {
	case BARRIER: MPI_Ibarrier(world, &request); break;
	case BCAST: MPI_Ibcast(b->recv, b->count, MPI_BYTE, 0, world, &request); break;
	case ALLGATHER: MPI_Iallgather(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, world, &request); break;
	case ALLTOALL: MPI_Ialltoall(b->send, b->count, MPI_BYTE, b->recv, b->count, MPI_BYTE, world, &request); break;
	default: MPI_Iallreduce(b->send, b->recv, b->count, MPI_FLOAT, MPI_SUM, world, &request);
	}
	for (double start = MPI_Wtime(); seconds > 0 && MPI_Wtime() - start < seconds;)
		;
	MPI_Wait(&request, MPI_STATUS_IGNORE);
}

static int operand(int rank, long i) { return (rank * 31 + i * 7) % 251; }

static struct operands prepare(struct trial *t)
{
	struct operands b = {.kind = t->o->benchmark->variant};
	int width = reduces(b.kind) ? sizeof(float) : 1;
	b.count = t->size / width;
	long sent = (long)b.count * (sends_all(b.kind) ? t->ranks : 1);
	b.send = buffer(t, sent * width);
	b.recv = buffer(t, (size_t)b.count * width * (recvs_all(b.kind) ? t->ranks : 1));
	b.counts = (int *)buffer(t, t->ranks * sizeof(int));
	b.displs = (int *)buffer(t, t->ranks * sizeof(int));
	for (int rank = 0; rank < t->ranks; rank++) {
		b.counts[rank] = b.count;
		b.displs[rank] = rank * b.count;
	}
	for (long i = 0; i < sent; i++) {
		if (reduces(b.kind))
			((float *)b.send)[i] = operand(t->rank, i);
		else
			((unsigned char *)b.send)[i] = operand(t->rank, i);
	}
	if (b.kind == BCAST)
		memcpy(b.recv, b.send, b.count);
	return b;
}

/* Checks the result of the last call. */
static bool holds(const struct trial *t, const struct operands *b)
{
	long first = sends_all(b->kind) ? (long)t->rank * b->count : 0;
	for (long i = 0; i < (long)b->count * (recvs_all(b->kind) ? t->ranks : 1); i++) {
		float sum = 0;
		for (int rank = 0; reduces(b->kind) && rank < t->ranks; rank++)
			sum += operand(rank, first + i);
		if (reduces(b->kind) ? ((float *)b->recv)[i] != sum : ((unsigned char *)b->recv)[i] != operand(i / b->count, first + i % b->count))
			return false;
	}
	return true;
}

/* Times each call alone, and averages over the ranks. With a negative time to compute, the call blocks. */
static double mean(struct trial *t, const struct operands *b, double computing)
{
	double total = 0;
	for (int i = -t->warmup; i < t->iterations; i++) {
		double start = MPI_Wtime();
		if (computing < 0)
			call(b);
		else
			call_around_computing(b, computing);
		if (i >= 0)
			total += MPI_Wtime() - start;
		if (b->kind != BARRIER)
			MPI_Barrier(MPI_COMM_WORLD);
	}
	if (t->o->validate && (t->rank == 0 || !to_root_alone(b->kind)) && !holds(t, b))
		t->wrong++;
	MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
	return each(t, total) / t->ranks;
}

static void measure(struct trial *t)
{
	struct operands b = prepare(t);
	t->figures[0] = mean(t, &b, -1);
}

static void measure_overlap(struct trial *t)
{
	struct operands b = prepare(t);
	double pure = mean(t, &b, 0), overall = mean(t, &b, pure / 1e6), overlap = 100 * (2 - overall / pure);
	t->figures[0] = overall;
	t->figures[1] = t->figures[2] = pure;
	t->figures[3] = overlap < 0 ? 0 : overlap > 100 ? 100 : overlap;
}

#define SHARED(KIND) \
	.ranks = ANY_NUMBER, .variant = KIND, .one_size = KIND == BARRIER, .small = {1000, 100}, .large = {100, 10}, \
	.min_size = KIND == BARRIER ? 0 : KIND >= REDUCE ? 4 : 1, .max_size = KIND == BARRIER ? 0 : 1 << 20
#define BLOCKING(NAME, TITLE, KIND) {NAME, TITLE " Latency", SHARED(KIND), .measure = measure, .columns = {"Avg Latency (us)"}}
#define BOTH(NAME, TITLE, KIND) BLOCKING(NAME, TITLE, KIND), \
	{"i" NAME, "Non-blocking " TITLE " Latency", SHARED(KIND), .measure = measure_overlap, \
	 .columns = {"Overall (us)", "Compute (us)", "Pure Comm. (us)", "Overlap (%)"}}

const struct benchmark collective_benchmarks[] = {
	BOTH("barrier", "Barrier", BARRIER),
	BOTH("bcast", "Broadcast", BCAST),
	BLOCKING("gather", "Gather", GATHER),
	BLOCKING("gatherv", "Gatherv", GATHERV),
	BLOCKING("scatter", "Scatter", SCATTER),
	BLOCKING("scatterv", "Scatterv", SCATTERV),
	BOTH("allgather", "Allgather", ALLGATHER),
	BLOCKING("allgatherv", "Allgatherv", ALLGATHERV),
	BOTH("alltoall", "All-to-All", ALLTOALL),
	BLOCKING("alltoallv", "All-to-Allv", ALLTOALLV),
	BLOCKING("reduce", "Reduce", REDUCE),
	BOTH("allreduce", "Allreduce", ALLREDUCE),
	BLOCKING("reduce_scatter", "Reduce_scatter", REDUCE_SCATTER),
	{.name = NULL},
};
