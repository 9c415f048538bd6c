// Keeps the program's signal handlers off Go's stacks.
//
// During an MPI call the program's thread runs on a goroutine's stack, which has no room for a handler.
// Go gives the thread an alternate stack, and sets SA_ONSTACK on the handlers that it finds as it starts.
// The functions here stand in front of the C library's, and do the same for later handlers.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stddef.h>

#include "../../front.h"
#include "loader.h"

static volatile sig_atomic_t go_is_loaded;
static int (*next_sigaction)(int, const struct sigaction *, struct sigaction *);
static int (*next_sigaltstack)(const stack_t *, stack_t *);
static sighandler_t (*next_signal)(int, sighandler_t), (*next_sysv_signal)(int, sighandler_t);

// It runs at once, since a handler may call sigaction, but not dlsym. Another library's constructor may
// come earlier still.
__attribute__((constructor)) static void find_next(void) {
	if (next_sigaction) return;
	next_signal = (sighandler_t (*)(int, sighandler_t))dlsym(RTLD_NEXT, "signal");
	next_sysv_signal = (sighandler_t (*)(int, sighandler_t))dlsym(RTLD_NEXT, "__sysv_signal");
	next_sigaltstack = dlsym(RTLD_NEXT, "sigaltstack");
	next_sigaction = dlsym(RTLD_NEXT, "sigaction");
}

void gorun_keep_handlers_off_go_stacks(void) { go_is_loaded = 1; }

int sigaction(int number, const struct sigaction *action, struct sigaction *previous) {
	find_next();
	if (!go_is_loaded || !action) return next_sigaction(number, action, previous);
	struct sigaction changed = *action;
	changed.sa_flags |= SA_ONSTACK;
	return next_sigaction(number, &changed, previous);
}

// The C library's signal does not call sigaction by that name, so the handler is installed once more.
static sighandler_t reinstall(int number, sighandler_t previous) {
	struct sigaction action;
	if (go_is_loaded && previous != SIG_ERR && next_sigaction(number, NULL, &action) == 0) sigaction(number, &action, NULL);
	return previous;
}

sighandler_t signal(int number, sighandler_t handler) {
	find_next();
	return reinstall(number, next_signal(number, handler));
}

// This is what signal means in a program that is compiled as strict ISO C.
sighandler_t __sysv_signal(int number, sighandler_t handler) {
	find_next();
	return reinstall(number, next_sysv_signal(number, handler));
}

// A program may replace a thread's alternate stack, as Python's faulthandler does.
int sigaltstack(const stack_t *stack, stack_t *previous) {
	find_next();
	int result = next_sigaltstack(stack, previous);
	if (result == 0 && stack) {
		int disabled = stack->ss_flags & SS_DISABLE;
		gorun_thread.stack = (uintptr_t)stack->ss_sp;
		gorun_thread.stack_bytes = disabled ? 0 : stack->ss_size;
		if (disabled) gorun_thread.seen = 0; // so that its next call gives it one
	}
	return result;
}
