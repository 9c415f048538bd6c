// The calls that C can often answer by itself. Each function here returns 1 if it has answered the call.
// Otherwise Go answers it, and reports any error.

#include <string.h>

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

// basic_size returns the size of a basic type, which its handle holds, or else zero.
static inline int basic_size(MPI_Datatype datatype) { return (unsigned)datatype >> 16 == 0x4c00 ? datatype >> 8 & 0xff : 0; }

static inline int fast_Type_size(MPI_Datatype datatype, int *size) {
	if (!basic_size(datatype) || !size) return 0;
	*size = basic_size(datatype);
	return 1;
}

// mapped_part returns a rank's part of a window if this process has mapped it.
static inline struct gorun_part *mapped_part(MPI_Win win, int rank) {
	const struct gorun_window *w = &gorun_state.windows[(unsigned)win % GORUN_SHOWN_WINDOWS];
	if (__atomic_load_n(&gorun_state.peer_failed, __ATOMIC_ACQUIRE)) return 0;
	return w->handle == win && (unsigned)rank < (unsigned)w->size && w->parts[rank].base ? &w->parts[rank] : 0;
}

// mapped_target returns the address of count values of a basic type in such a part, if they are all in it.
static inline char *mapped_target(MPI_Win win, int rank, MPI_Aint disp, MPI_Count count, MPI_Datatype datatype) {
	const struct gorun_part *p = mapped_part(win, rank);
	intptr_t offset, bytes;
	if (!p || !basic_size(datatype) || disp < 0 || count < 1) return 0;
	if (__builtin_mul_overflow(disp, p->unit, &offset) || __builtin_mul_overflow(count, basic_size(datatype), &bytes)) return 0;
	return bytes <= p->bytes - offset ? p->base + offset : 0;
}

// copy_directly ends with a fence, as Go's direct accesses do, so that no flush needs one.
static inline int copy_directly(void *to, const void *from, size_t bytes) {
	memmove(to, from, bytes);
	__atomic_thread_fence(__ATOMIC_SEQ_CST);
	if (!__atomic_load_n(gorun_state.active, __ATOMIC_RELAXED)) __atomic_store_n(gorun_state.active, 1, __ATOMIC_RELAXED);
	return 1;
}

static inline int fast_Put(const void *origin, MPI_Count origin_count, MPI_Datatype origin_type, int rank, MPI_Aint disp,
			   MPI_Count count, MPI_Datatype datatype, MPI_Win win) {
	char *target = mapped_target(win, rank, disp, count, datatype);
	if (!target || !origin || origin_count != count || origin_type != datatype) return 0;
	return copy_directly(target, origin, count * basic_size(datatype));
}

static inline int fast_Get(void *origin, MPI_Count origin_count, MPI_Datatype origin_type, int rank, MPI_Aint disp,
			   MPI_Count count, MPI_Datatype datatype, MPI_Win win) {
	char *target = mapped_target(win, rank, disp, count, datatype);
	if (!target || !origin || origin_count != count || origin_type != datatype) return 0;
	return copy_directly(origin, target, count * basic_size(datatype));
}

static inline int fast_Win_flush(int rank, MPI_Win win) {
	const struct gorun_part *p = mapped_part(win, rank);
	return p && !__atomic_load_n(&p->in_go, __ATOMIC_ACQUIRE);
}

static inline int fast_Win_flush_local(int rank, MPI_Win win) { return fast_Win_flush(rank, win); }

// Programs abort in signal handlers, which may have interrupted Go.
static inline int fast_Abort(MPI_Comm comm, int code) {
	gorun_abort_indirectly(code);
	return 0;
}
