//go:build linux

// What a thread of the program needs so that its signals work as before, once it has entered Go.

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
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
	pthread_once(&once, create_key);
	char *memory = pthread_getspecific(stack_key); // if the program has disabled it
	if (!memory) memory = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
	if (memory == MAP_FAILED) return;
	mprotect(memory, GUARD_BYTES, PROT_NONE);
	sigaltstack(&(stack_t){.ss_sp = memory + GUARD_BYTES, .ss_size = STACK_BYTES}, NULL);
	pthread_setspecific(stack_key, memory);
}

// prepare_thread gives the thread its alternate stack, and loads Go.
static void prepare_thread(void) {
	stack_t stack;
	give_alternate_stack();
	if (sigaltstack(NULL, &stack) == 0 && !(stack.ss_flags & SS_DISABLE)) {
		gorun_thread.stack = (uintptr_t)stack.ss_sp;
		gorun_thread.stack_bytes = stack.ss_size;
	}
	gorun_thread.seen = 1;
	if (!__atomic_load_n(&gorun_state.enter, __ATOMIC_ACQUIRE)) gorun_load();
}

// While Go runs on a stack of its own, the kernel takes the alternate stack to be free, and would put
// another handler's frame over the caller's. So only faults may be delivered meanwhile.
static void enter_from_handler(struct gorun_call *call) {
	sigset_t blocked;
	sigfillset(&blocked);
	sigdelset(&blocked, SIGSEGV);
	sigdelset(&blocked, SIGBUS);
	pthread_sigmask(SIG_BLOCK, &blocked, NULL);
	gorun_thread.handler_is_caller++;
	gorun_state.enter(call);
	gorun_thread.handler_is_caller--;
}

// The mask is restored in any case, since Go unblocks some signals in a thread that it has not seen before.
void gorun_enter_with_care(struct gorun_call *call) {
	sigset_t mask;
	pthread_sigmask(SIG_SETMASK, NULL, &mask);
	if (!gorun_thread.seen) prepare_thread();
	if (!gorun_in_signal_handler()) {
		gorun_state.enter(call);
	} else if (gorun_thread.depth == 1 || gorun_thread.handler_is_caller) {
		enter_from_handler(call);
	} else {
		fputs("gorun: a signal handler has called MPI in the middle of another call; only MPI_Abort works there\n", stderr);
		call->result = MPI_ERR_OTHER;
	}
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
}
