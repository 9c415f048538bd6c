//go:build linux

// MPI_Abort from a signal handler or a callback, where the thread may be in the middle of Go, of malloc or of
// printf. Another thread tells the launcher, which then ends the job even under --keep-going.

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "front.h"

static sem_t abort_wanted;
static volatile sig_atomic_t abort_code;

static void *abort_when_wanted(void *unused) {
	while (sem_wait(&abort_wanted) != 0) {}
	PMPI_Abort(MPI_COMM_WORLD, abort_code);
	return NULL;
}

void gorun_start_aborter(void) {
	pthread_t thread;
	sigset_t all, mask;
	sem_init(&abort_wanted, 0, 0);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	if (pthread_create(&thread, NULL, abort_when_wanted, NULL) == 0) pthread_detach(thread);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

// That thread may get stuck behind what was interrupted, so after a while the process just exits. It takes
// no lock of a stream, which may never be released.
void gorun_abort_indirectly(int code) {
	stack_t stack;
	int in_handler = sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_ONSTACK); // perhaps on a thread of Go's
	if (gorun_phase() == GORUN_RUNNING) {
		if (gorun_thread.depth == 0 && !in_handler) return;
		abort_code = code;
		sem_post(&abort_wanted);
		for (unsigned seconds = 3; seconds > 0;) seconds = sleep(seconds);
	}
	char message[80];
	int length = snprintf(message, sizeof message, "gorun: the program has called MPI_Abort with the code %d\n", code);
	fflush_unlocked(stdout);
	fflush_unlocked(stderr);
	while (write(STDERR_FILENO, message, length) < 0 && errno == EINTR) {}
	_exit(code % 256 != 0 ? code : 1);
}
