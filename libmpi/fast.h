// The calls that C can often answer by itself. Each function here returns 1 if it has answered the call.
// Otherwise Go answers it, and reports any error.

#include "front.h"

static inline const struct gorun_comm *shown_comm(MPI_Comm comm) {
	const struct gorun_comm *c = &gorun_state.comms[(unsigned)comm % GORUN_SHOWN_COMMS];
	return comm != 0 && c->handle == comm ? c : 0;
}

static inline int fast_Comm_rank(MPI_Comm comm, int *rank) {
	const struct gorun_comm *c = shown_comm(comm);
	if (!c || !rank) return 0;
	*rank = c->rank;
	return 1;
}

static inline int fast_Comm_size(MPI_Comm comm, int *size) {
	const struct gorun_comm *c = shown_comm(comm);
	if (!c || !size) return 0;
	*size = c->size;
	return 1;
}

// The handle of a basic type holds its size.
static inline int fast_Type_size(MPI_Datatype datatype, int *size) {
	if ((unsigned)datatype >> 16 != 0x4c00 || !size) return 0;
	*size = datatype >> 8 & 0xff;
	return 1;
}

// Programs abort in signal handlers, which may have interrupted Go.
static inline int fast_Abort(MPI_Comm comm, int code) {
	gorun_abort_indirectly(code);
	return 0;
}
