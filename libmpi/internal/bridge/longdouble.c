//go:build linux

// The predefined operations on long double, which Go does not have. The operands need not be aligned.

#include <string.h>

#include "../../include/mpi.h"
#include "callbacks.h"

struct __attribute__((packed)) pair {
	long double value;
	int index;
};

static long double combine_real(MPI_Op op, long double a, long double b) {
	switch (op) {
	case MPI_SUM: return a + b;
	case MPI_PROD: return a * b;
	case MPI_MIN: return a < b ? a : b;
	case MPI_MAX: return a > b ? a : b;
	case MPI_LAND: return a && b;
	case MPI_LOR: return a || b;
	default: return !a != !b;
	}
}

static long double _Complex combine_complex(MPI_Op op, long double _Complex a, long double _Complex b) {
	return op == MPI_SUM ? a + b : a * b;
}

static struct pair combine_pair(MPI_Op op, struct pair a, struct pair b) {
	if (a.value == b.value) return a.index <= b.index ? a : b;
	return (a.value < b.value) == (op == MPI_MINLOC) ? a : b;
}

#define COMBINE(T, combine)                                              \
	for (size_t at = 0; at < count * sizeof(T); at += sizeof(T)) {   \
		T a, b;                                                  \
		memcpy(&a, (const char *)low + at, sizeof a);            \
		memcpy(&b, (const char *)high + at, sizeof b);           \
		a = combine(op, a, b);                                   \
		memcpy((char *)dst + at, &a, sizeof a);                  \
	}

// The size of an element tells the three types apart.
void gorun_long_double(int op, size_t size, void *dst, const void *low, const void *high, size_t count) {
	if (size == sizeof(long double)) COMBINE(long double, combine_real)
	if (size == sizeof(long double _Complex)) COMBINE(long double _Complex, combine_complex)
	if (size == sizeof(struct pair)) COMBINE(struct pair, combine_pair)
}
