/* twin DIR [threads] takes orders from bench/compare, as ../turns.go describes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "twin.h"

static const char *const names[KINDS] = {
	"latency", "latency_mt", "bw", "bibw",
	"barrier", "bcast", "allgather", "alltoall", "allreduce", "ibarrier_poll", "iallreduce_poll", "sparse",
	"put_latency", "put_bw", "get_latency", "get_bw", "acc_latency", "fop_latency", "cas_latency",
};

void fail(const char *problem, const char *subject)
{
	fprintf(stderr, "twin: %s %s\n", problem, subject);
	exit(1); /* the launcher ends the other ranks; MPI_Abort might lose the message */
}

static FILE *open_in(const char *dir, const char *name, const char *mode)
{
	char path[4096];
	snprintf(path, sizeof path, "%s/%s", dir, name);
	FILE *file = fopen(path, mode);
	if (file == NULL)
		fail("give a directory that bench/compare has prepared: cannot open", path);
	return file;
}

static int number_after(const char *order, const char *flag, int otherwise)
{
	const char *found = strstr(order, flag);
	return found == NULL ? otherwise : atoi(found + strlen(flag));
}

static struct trial parse_order(const char *order)
{
	struct trial t = {
		.size = number_after(order, " -m ", 0), .iterations = number_after(order, " -i ", 1), .warmup = number_after(order, " -x ", 0),
		.window = number_after(order, " -W ", 1), .threads = number_after(order, " -t ", 1),
		.validate = strstr(order, " -c"), .fresh = strstr(order, " --fresh"), .alloc = strstr(order, " --alloc"),
	};
	char name[32] = "";
	sscanf(order, "%31s", name);
	while (t.kind < KINDS && strcmp(names[t.kind], name) != 0)
		t.kind++;
	if (t.kind == KINDS || t.window > MAX_WINDOW || t.threads > MAX_THREADS)
		fail("want a benchmark that bench/compare runs, and at most 64 for -W and -t, but got", order);
	return t;
}

void timed(struct trial *t, loop *iterate)
{
	MPI_Barrier(MPI_COMM_WORLD);
	iterate(t, t->warmup);
	if (t->ranks > 2)
		MPI_Barrier(MPI_COMM_WORLD);
	double start = MPI_Wtime();
	iterate(t, t->iterations);
	t->seconds = MPI_Wtime() - start;
}

static void measure_two_sided(struct trial *t)
{
	static loop *const pair_loops[] = {ping_pong, ping_pong_on_threads, stream, stream_both_ways};
	loop *iterate = t->kind < BARRIER ? pair_loops[t->kind] : back_to_back;
	t->stride = t->fresh || t->validate ? t->size : 0;
	t->sent = t->kind == ALLTOALL ? t->size * t->ranks : t->size + t->stride * (t->window - 1);
	t->received = t->kind == ALLGATHER || t->kind == SPARSE ? t->size * t->ranks : t->sent;
	t->send = buffer(t, t->sent);
	t->recv = buffer(t, t->received);
	timed(t, iterate);
	t->wrong = t->validate && !validate(t, iterate);
}

int main(int argc, char **argv)
{
	/* Only the benchmark that needs threads pays for MPI's locks. */
	int needed = argc > 2 ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, provided, rank, ranks;
	MPI_Init_thread(&argc, &argv, needed, &provided);
	MPI_Comm_rank(MPI_COMM_WORLD, &rank);
	MPI_Comm_size(MPI_COMM_WORLD, &ranks);
	if (argc < 2)
		fail("bench/compare starts this program, as", "twin DIR [threads]");
	if (provided < needed)
		fail("leave out this peer or the threads row: this MPI lacks", "MPI_THREAD_MULTIPLE");

	char number[16], order[256];
	snprintf(number, sizeof number, "%d", rank);
	FILE *orders = open_in(argv[1], number, "r"), *replies = open_in(argv[1], "replies", "w");
	while (fgets(order, sizeof order, orders) != NULL) {
		struct trial t = parse_order(order);
		t.rank = rank, t.ranks = ranks;
		(t.kind < PUT ? measure_two_sided : measure_one_sided)(&t);
		MPI_Allreduce(MPI_IN_PLACE, &t.wrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
		MPI_Allreduce(MPI_IN_PLACE, &t.seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
		if (rank == 0) {
			fprintf(replies, "%g %d\n", t.seconds, t.wrong);
			fflush(replies);
		}
	}
	return MPI_Finalize();
}
