//go:build linux

// What a thread of the program needs so that its signals work as before, once it has entered Go.

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

#include "front.h"

// Go would give the thread an alternate stack of 32 KiB, which the program's handlers would then run on.
// It keeps one that is there already. The pages of this one cost nothing until they are used.
enum { GUARD_BYTES = 64 << 10, STACK_BYTES = 8 << 20 };

static pthread_key_t stack_key;

static void free_stack(void *memory) {
	sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
	munmap(memory, GUARD_BYTES + STACK_BYTES);
}

static void create_key(void) { pthread_key_create(&stack_key, free_stack); }

static void give_alternate_stack(void) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	stack_t present;
	if (sigaltstack(NULL, &present) != 0 || !(present.ss_flags & SS_DISABLE)) return;
	char *memory = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
	if (memory == MAP_FAILED) return;
	mprotect(memory, GUARD_BYTES, PROT_NONE);
	sigaltstack(&(stack_t){.ss_sp = memory + GUARD_BYTES, .ss_size = STACK_BYTES}, NULL);
	pthread_once(&once, create_key);
	pthread_setspecific(stack_key, memory);
}

// Go unblocks some signals, such as SIGCHLD, in a thread that it has not seen before.
void gorun_enter_first(struct gorun_call *call) {
	sigset_t mask;
	give_alternate_stack();
	pthread_sigmask(SIG_SETMASK, NULL, &mask);
	if (!__atomic_load_n(&gorun_state.enter, __ATOMIC_ACQUIRE)) gorun_load();
	gorun_state.enter(call);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
}

int gorun_in_signal_handler(void) {
	stack_t present;
	return sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_ONSTACK);
}
