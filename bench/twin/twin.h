/*
 * The C twin of `gorun bench turns`, for any MPI: the loops that bench/compare times.
 * A change to what is timed here needs the same change in the directory above.
 * MPI's default error handler ends the job, so no return code is checked.
 */
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WINDOW = 64, MAX_THREADS = 64, SPARSE_TARGETS = 2 };

/* In the order of the names in turns.c. */
enum kind {
	LATENCY, LATENCY_MT, BW, BIBW,
	BARRIER, BCAST, ALLGATHER, ALLTOALL, ALLREDUCE, IBARRIER_POLL, IALLREDUCE_POLL, SPARSE,
	PUT, PUT_BW, GET, GET_BW, ACCUMULATE, FETCH_ADD, SWAP, KINDS
};

/* One rank's part in a turn. */
struct trial {
	enum kind kind;
	int rank, ranks, size, iterations, warmup, window, threads;
	bool validate, fresh, alloc;

	unsigned char *send, *recv;
	int sent, received; /* their lengths */
	int stride;         /* between a window's messages: 0 when they share a buffer */
	int tag;
	MPI_Win win;

	int taken;      /* buffers so far */
	int wrong;      /* 1 if validation found damage */
	double seconds; /* over the timed iterations */
};

typedef void loop(struct trial *t, int iterations);
loop ping_pong, ping_pong_on_threads, stream, stream_both_ways, back_to_back;

/* Each is one call of a collective that a loop of MPI_Test finishes. */
void poll_ibarrier(void);
void poll_iallreduce(struct trial *t);
void exchange_sparsely(struct trial *t);

/* Runs the warm-up and then the timed iterations, and sets t->seconds. */
void timed(struct trial *t, loop *iterate);
void measure_one_sided(struct trial *t);

/* Runs one more iteration, on known data, and checks every byte received. */
bool validate(struct trial *t, loop *iterate);

/* Returns written memory: the same in every trial that makes the same request. */
unsigned char *buffer(struct trial *t, size_t bytes);

/* For fresh data these write and read a byte in each cache line, and otherwise do nothing. */
unsigned char *produce(const struct trial *t, unsigned char *message, long size);
void consume(const struct trial *t, const unsigned char *message, long size);

_Noreturn void fail(const char *problem, const char *subject);

#endif
