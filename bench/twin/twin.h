/*
 * The C twin of `gorun bench`, for any MPI: the same flags, calls and table.
 * A change to what is timed here needs the same change in the directory above.
 * MPI's default error handler ends the job, so no return code is checked.
 */
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* payload.c */

/* What the program does with a message's bytes before sending and after receiving. */
struct payload {
	enum { UNTOUCHED, FRESH, PATTERN } kind;
	int rank, peer;
	uint64_t written, read; /* messages so far */
	unsigned char sum;      /* of the bytes that FRESH read */
	long wrong;             /* messages that PATTERN found damaged */
};

void payload_write(struct payload *p, unsigned char *message, int size);
void payload_read(struct payload *p, const unsigned char *message, int size);

/* options.c */

struct effort {
	int iterations, warmup;
};

struct options {
	const struct benchmark *benchmark;
	int min_size, max_size;
	int iterations, warmup; /* -1 for the benchmark's own */
	int window, digits, threads;
	long long volume;
	bool multiple, validate, fresh, alloc;
};

struct options parse_options(int argc, char **argv);
struct effort effort_at(const struct options *o, int size);
int buffer_count(const struct options *o);

/* bench.c */

enum { MAX_COLUMNS = 4, MAX_THREADS = 4096 };

/* One rank's part in a benchmark at one size. */
struct trial {
	const struct options *o;
	int rank, ranks, size, iterations, warmup;
	double figures[MAX_COLUMNS]; /* only rank 0's are printed */
	long wrong;                  /* results that validation found damaged */

	void *buffers[2 * MAX_THREADS];
	int buffers_used;
};

struct benchmark {
	const char *name, *title;
	enum { EXACTLY_TWO, PAIRS, ANY_NUMBER } ranks;
	bool windowed, one_size, unchecked;
	int min_size, max_size; /* the default range, if it has one of its own */
	struct effort small, large;
	void (*measure)(struct trial *t);
	int variant; /* for measure */
	const char *columns[MAX_COLUMNS + 1]; /* up to a NULL */
};

/* Each family ends with a NULL name. */
extern const struct benchmark pair_benchmarks[], collective_benchmarks[], one_sided_benchmarks[];

extern double init_seconds;

/* Returns memory that has pages of its own, until the trial ends. */
unsigned char *buffer(struct trial *t, size_t bytes);

/* Returns the microseconds for one iteration. */
double each(const struct trial *t, double seconds);

/* Ends the job with a message from rank 0. Every rank must call it. */
_Noreturn void finish(int status, const char *format, ...);

/* table.c */

void print_header(const struct options *o, int pairs);
void print_row(const struct trial *t);

#endif
