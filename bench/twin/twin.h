/*
 * The C twin of `gorun bench`, for any MPI: the same flags, calls and table.
 * A change to what is timed here needs the same change in the directory above.
 * MPI's default error handler ends the job, so no return code is checked.
 */
#ifndef TWIN_H
#define TWIN_H

#include <mpi.h>
#include <stdbool.h>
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

/* pt2pt.c */

/* One rank's side of a run at one message size. */
struct exchange {
	int peer;
	bool leads; /* sends first and keeps the time */
	int size, window;
	int stride; /* between a window's messages: 0 when they share a buffer */
	unsigned char *send, *recv;
	MPI_Request *requests; /* two windows' worth */
	struct payload payload;
};

struct effort {
	int iterations, warmup;
};

struct column {
	const char *heading;
	/* rate is the whole job's messages a second, a round trip counting as one. */
	double (*value)(int size, double rate);
};

struct benchmark {
	const char *name, *title;
	bool windowed, many_pairs;
	struct effort small, large;
	void (*iterate)(struct exchange *e, int iterations);
	struct column columns[3]; /* up to a NULL heading */
};

extern const struct benchmark benchmarks[]; /* up to a NULL name */

/* options.c */

struct options {
	const struct benchmark *benchmark;
	int min_size, max_size;
	int iterations, warmup; /* -1 for the benchmark's own */
	int window, digits;
	bool multiple, validate, fresh, alloc;
};

struct options parse_options(int argc, char **argv);
struct effort effort_at(const struct options *o, int size);
int buffer_bytes(const struct options *o);

/* table.c */

void print_header(const struct options *o, int pairs);
void print_row(const struct options *o, int size, double rate, long wrong);

/* bench.c */

/* Ends the job with a message from rank 0. Every rank must call it. */
_Noreturn void finish(int status, const char *format, ...);

#endif
