/* A walk through MPI's C interface, a topic to a file. Each rank notes what it sees in a
 * transcript, which must be the same on every MPI. So nothing is noted that the standard leaves open.
 * An MPI error ends the job, unless a topic asks otherwise.
 */
#ifndef WALK_H
#define WALK_H

#include <mpi.h>
#include <stddef.h>

/* All topics but the datatypes need this many ranks. */
enum { RANKS = 4 };

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

/* These are this rank in MPI_COMM_WORLD, and its neighbours in a ring. */
extern int rank, left, right;

/* Each of these adds a line to the transcript. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void note_ints(const char *label, const int *values, int count);
void note_status(const char *label, const MPI_Status *status, MPI_Datatype type);

/* fill gives values that depend on the rank, the index and the seed. */
void fill(int *values, int count, int seed);
unsigned checksum(const void *data, size_t size);
int error_class(int code);

/* every_other returns a committed type of count ints, with a gap of one after each. */
MPI_Datatype every_other(int count);

void walk_attributes(void);
void walk_collectives(void);
void walk_communicators(void);
void walk_corners(void);
void walk_datatypes(void);
void walk_files(void);
void walk_messages(void);
void walk_operations(void);
void walk_requests(void);
void walk_topologies(void);
void walk_windows(void);

#endif
