//go:build linux

// The way from C into Go.

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "front.h"

static int unweighted, weights_empty;
int *const MPI_UNWEIGHTED = &unweighted, *const MPI_WEIGHTS_EMPTY = &weights_empty;

struct gorun_state gorun_state = {.unweighted = &unweighted};

static void refuse_in_child(struct gorun_call *call) {
	fputs("gorun: a forked child has called MPI, which only the rank itself can; the call fails\n", stderr);
	call->result = MPI_ERR_OTHER;
}

// The child counts as finalized, so that its exit handlers leave MPI alone.
static void after_fork(void) {
	gorun_state.enter = refuse_in_child;
	if (gorun_state.phase == GORUN_RUNNING) gorun_state.phase = GORUN_FINALIZED;
}

void gorun_watch_forks(void) { pthread_atfork(NULL, NULL, after_fork); }

static __thread struct {
	int seen;  // the thread has entered Go before
	int depth; // how many of its calls are in Go: there are several during a callback
} thread __attribute__((tls_model("initial-exec")));

// An error handler runs here, after Go has returned, so that it may throw an exception or use longjmp.
int gorun_call(struct gorun_call *call, int function, int large) {
	if (thread.depth > 0 && gorun_in_signal_handler()) {
		fputs("gorun: a signal handler has called MPI in the middle of another call; only MPI_Abort works there\n", stderr);
		return MPI_ERR_OTHER;
	}
	call->function = function;
	call->large = large;
	call->result = MPI_SUCCESS;
	call->handler = NULL;
	thread.depth++;
	if (thread.seen) {
		gorun_state.enter(call);
	} else {
		thread.seen = 1;
		gorun_enter_first(call);
	}
	thread.depth--;
	if (call->handler) call->handler((MPI_Comm *)&call->object, &call->code);
	return call->result;
}

void gorun_abort_without_go(int code) {
	if (gorun_phase() == GORUN_RUNNING && thread.depth == 0 && !gorun_in_signal_handler()) return;
	fflush(stdout);
	fprintf(stderr, "gorun: the program has called MPI_Abort with the code %d\n", code);
	_exit(code % 256 != 0 ? code : 1);
}

int gorun_unsupported(const char *name, MPI_Comm comm) {
	struct gorun_call call = {.arguments = {(intptr_t)name, comm}};
	return gorun_call(&call, 0, 0);
}
