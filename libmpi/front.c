//go:build linux

// The way from C into Go.

#include <pthread.h>
#include <stdio.h>
#include <string.h>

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
	memset(gorun_state.comms, 0, sizeof gorun_state.comms);
	memset(gorun_state.windows, 0, sizeof gorun_state.windows);
	if (gorun_state.phase == GORUN_RUNNING) gorun_state.phase = GORUN_FINALIZED;
}

void gorun_prepare_process(void) {
	pthread_atfork(NULL, NULL, after_fork);
	gorun_start_aborter();
}

__thread __attribute__((tls_model("initial-exec"))) struct gorun_thread gorun_thread;

// An error handler runs here, after Go has returned, so that it may throw an exception or use longjmp.
int gorun_call(struct gorun_call *call, int function, int large) {
	call->function = function;
	call->large = large;
	call->result = MPI_SUCCESS;
	call->handler = NULL;
	gorun_thread.depth++;
	if (gorun_thread.seen && !gorun_in_signal_handler())
		gorun_state.enter(call);
	else
		gorun_enter_with_care(call);
	gorun_thread.depth--;
	if (call->handler) call->handler((MPI_Comm *)&call->object, &call->code);
	return call->result;
}

int gorun_unsupported(const char *name, MPI_Comm comm) {
	struct gorun_call call = {.arguments = {(intptr_t)name, comm}};
	return gorun_call(&call, 0, 0);
}
