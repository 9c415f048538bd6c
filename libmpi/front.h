// What the C functions share: the way into Go, and what Go shows them in return.

#ifndef GORUN_FRONT_H
#define GORUN_FRONT_H

#include "include/mpi.h"

#define HIDDEN __attribute__((visibility("hidden")))

// ALIAS defines a function as its PMPI_ twin, unless a profiling library defines it.
#define ALIAS(name) extern __typeof__(P##name) name __attribute__((weak, alias("P" #name)));

// A gorun_call is one call of an MPI function. It is binding.Call.
struct gorun_call {
	int32_t function; // its number in mpi.table
	int32_t large;    // it is the large-count form
	int32_t result;
	int32_t code;                     // for the handler
	MPI_Handler_function *handler;    // the program's error handler, if that is to be called
	intptr_t object;                  // for the handler
	intptr_t arguments[13];
};

enum { GORUN_STARTING, GORUN_RUNNING, GORUN_FINALIZED };
enum { GORUN_SHOWN_COMMS = 1024, GORUN_SHOWN_WINDOWS = 64 };

// A gorun_state lets C answer simple calls by itself. Go writes it. It is binding.State.
struct gorun_state {
	void (*enter)(struct gorun_call *); // null until Go has been loaded
	int *unweighted;                    // MPI_UNWEIGHTED
	int32_t *active;                    // is set when bytes move, so that the rank does not look stalled
	int32_t phase;
	int32_t peer_failed; // only Go knows which, so it does all one-sided calls from then on
	struct gorun_comm {
		MPI_Comm handle;
		int32_t rank, size;
	} comms[GORUN_SHOWN_COMMS]; // by the low bits of the handle
	struct gorun_window {
		MPI_Win handle;
		int32_t size;
		struct gorun_part {
			char *base; // where this process has mapped a rank's part; null if it has not
			intptr_t bytes, unit;
			int32_t in_go; // Go has had to queue an operation for it, and so does the flushes from now on
		} *parts;
	} windows[GORUN_SHOWN_WINDOWS]; // likewise
};

extern HIDDEN struct gorun_state gorun_state;

// gorun_load makes gorun_state.enter valid, or ends the process.
HIDDEN void gorun_load(void);

// gorun_prepare_process is called once Go runs. It has a forked child, which lacks Go's threads, refuse
// MPI's calls, and calls gorun_start_aborter.
HIDDEN void gorun_prepare_process(void);

// gorun_start_aborter starts the thread that gorun_abort_indirectly wakes.
HIDDEN void gorun_start_aborter(void);

// gorun_call has Go carry out a call whose arguments are set, and returns its result.
HIDDEN int gorun_call(struct gorun_call *call, int function, int large);

// A gorun_thread is what the C functions know of the calling thread.
extern HIDDEN __thread __attribute__((tls_model("initial-exec"))) struct gorun_thread {
	int seen;              // it has entered Go before
	int depth;             // how many of its calls are in Go: there are several during a callback
	int handler_is_caller; // the outermost of them came from a signal handler
	uintptr_t stack, stack_bytes; // its alternate stack
} gorun_thread;

// gorun_in_signal_handler reports whether the thread is on its alternate stack, as every handler is.
static inline int gorun_in_signal_handler(void) {
	return (uintptr_t)__builtin_frame_address(0) - gorun_thread.stack < gorun_thread.stack_bytes;
}

// gorun_enter_with_care is gorun_state.enter for a thread's first call, and for one from a signal handler.
// It loads Go if need be.
HIDDEN void gorun_enter_with_care(struct gorun_call *call);

// gorun_abort_indirectly is MPI_Abort for a thread that cannot enter Go. It returns if this one can.
HIDDEN void gorun_abort_indirectly(int code);

// gorun_unsupported raises MPI_ERR_UNSUPPORTED_OPERATION on comm.
HIDDEN int gorun_unsupported(const char *name, MPI_Comm comm);

static inline int gorun_phase(void) { return __atomic_load_n(&gorun_state.phase, __ATOMIC_ACQUIRE); }

#endif
