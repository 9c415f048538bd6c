/*
 * The C twin of `gorun bench turns`: the loops of package bench, written for any MPI, so that
 * bench/compare can time other MPIs on the same work. A change to what is timed here needs the
 * same change in package bench, whose files have mostly the same names. turns.c holds main.
 *
 * MPI's default error handler ends the job, so no return code is checked.
 */
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WINDOW = 64, MAX_THREADS = 64, SPARSE_TARGETS = 2 };

/*
 * The benchmarks, in the order of the names in turns.c. The code compares kinds: those before
 * BARRIER are point-to-point, those from PUT on are one-sided, and those from FETCH_ADD on act on a
 * single int64_t.
 */
enum kind {
	LATENCY, LATENCY_MT, BW, BIBW,
	BARRIER, BCAST, ALLGATHER, ALLTOALL, ALLREDUCE, IBARRIER_POLL, IALLREDUCE_POLL, SPARSE,
	PUT, PUT_BW, GET, GET_BW, ACCUMULATE, FETCH_ADD, SWAP, KINDS
};

/* One rank's part in one run of a benchmark at one message size. */
struct trial {
	enum kind kind;
	int rank, ranks, size, iterations, warmup, window, threads;
	bool validate, fresh, alloc;

	unsigned char *send, *recv;
	int send_bytes, recv_bytes;
	int stride; /* bytes between the starts of a window's messages; 0 when they share a buffer */
	int tag;
	MPI_Win win;

	int buffer_count; /* calls of buffer so far */
	int damaged;      /* 1 if validation found damage */
	double seconds;   /* over the timed iterations */
};

/* A loop runs this rank's side of a benchmark for a number of iterations. */
typedef void loop(struct trial *t, int iterations);
loop ping_pong, ping_pong_on_threads, stream, stream_both_ways, run_back_to_back;

/* Each of these makes one call of a collective, and finishes it with a loop of MPI_Test. */
void poll_ibarrier(void);
void poll_iallreduce(struct trial *t);
void exchange_sparsely(struct trial *t);

/* Runs the warm-up and then the timed iterations, and sets t->seconds. */
void timed(struct trial *t, loop *iterate);

/* Times a one-sided benchmark on a new window, and validates the result if t->validate is set. */
void measure_one_sided(struct trial *t);

/* Runs one more iteration, on known data, and checks every byte received. */
bool validate(struct trial *t, loop *iterate);

/*
 * Returns the trial's next buffer, with its pages already touched. Buffers are cached and never
 * freed: every trial gets the same memory for the same t->buffer_count, size and t->alloc.
 */
unsigned char *buffer(struct trial *t, size_t bytes);

/*
 * Under --fresh, produce writes and consume reads one byte in each cache line of a message.
 * Otherwise they do nothing. produce returns message.
 */
unsigned char *produce(const struct trial *t, unsigned char *message, long size);
void consume(const struct trial *t, const unsigned char *message, long size);

/* Prints the problem and its subject, and exits. */
_Noreturn void fail(const char *problem, const char *subject);

#endif
