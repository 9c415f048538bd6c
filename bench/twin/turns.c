/*
 * twin DIR [threads] runs benchmarks on demand for bench/compare, through the named pipes in DIR.
 * serveTurns in ../turns.go describes the protocol.
 */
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

/* Returns the number that follows a flag in args, or otherwise if the flag is absent. */
static int number_after(const char *args, const char *flag, int otherwise)
{
	const char *found = strstr(args, flag);
	return found == NULL ? otherwise : atoi(found + strlen(flag));
}

/* Parses one line of benchmark arguments. It knows only the flags that bench/compare sends. */
static struct trial parse_args(const char *args)
{
	struct trial t = {
		.size = number_after(args, " -m ", 0), .iterations = number_after(args, " -i ", 1), .warmup = number_after(args, " -x ", 0),
		.window = number_after(args, " -W ", 1), .threads = number_after(args, " -t ", 1),
		.validate = strstr(args, " -c"), .fresh = strstr(args, " --fresh"), .alloc = strstr(args, " --alloc"),
	};
	char name[32] = "";
	sscanf(args, "%31s", name);
	while (t.kind < KINDS && strcmp(names[t.kind], name) != 0)
		t.kind++;
	if (t.kind == KINDS || t.window > MAX_WINDOW || t.threads > MAX_THREADS)
		fail("want a benchmark that bench/compare runs, and at most 64 for -W and -t, but got", args);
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

/* Times a point-to-point or collective benchmark, and validates it if t->validate is set. */
static void measure_two_sided(struct trial *t)
{
	static loop *const pair_loops[] = {ping_pong, ping_pong_on_threads, stream, stream_both_ways};
	loop *iterate = t->kind < BARRIER ? pair_loops[t->kind] : run_back_to_back;
	t->stride = t->fresh || t->validate ? t->size : 0;
	t->send_bytes = t->kind == ALLTOALL ? t->size * t->ranks : t->size + t->stride * (t->window - 1);
	t->recv_bytes = t->kind == ALLGATHER || t->kind == SPARSE ? t->size * t->ranks : t->send_bytes;
	t->send = buffer(t, t->send_bytes);
	t->recv = buffer(t, t->recv_bytes);
	timed(t, iterate);
	t->damaged = t->validate && !validate(t, iterate);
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

	char number[16], args[256];
	snprintf(number, sizeof number, "%d", rank);
	FILE *input = open_in(argv[1], number, "r"), *replies = open_in(argv[1], "replies", "w");
	while (fgets(args, sizeof args, input) != NULL) {
		struct trial t = parse_args(args);
		t.rank = rank;
		t.ranks = ranks;
		(t.kind < PUT ? measure_two_sided : measure_one_sided)(&t);
		MPI_Allreduce(MPI_IN_PLACE, &t.damaged, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
		MPI_Allreduce(MPI_IN_PLACE, &t.seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
		if (rank == 0) {
			fprintf(replies, "%g %d\n", t.seconds, t.damaged);
			fflush(replies);
		}
	}
	return MPI_Finalize();
}
