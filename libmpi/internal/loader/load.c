// Loads Go into a C program, at the first call that needs it. Until then libmpi.so.12 has started no
// thread and touched no signal, so it does no harm to the shells and compilers that inherit it.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../../front.h"
#include "loader.h"

static char runtime_path[PATH_MAX];

// The path is found at once, since it may be relative, and the program may change its directory.
__attribute__((constructor)) static void find_runtime(void) {
	static const char name[] = "libgorun.so";
	Dl_info self;
	if (dladdr(runtime_path, &self) && realpath(self.dli_fname, runtime_path) && strlen(runtime_path) + sizeof name < PATH_MAX)
		strcpy(strrchr(runtime_path, '/') + 1, name);
}

static void load(void) {
	// Go's threads inherit this mask, so the program's signals go to the program's threads.
	sigset_t all, mask;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &mask);
	gorun_keep_handlers_off_go_stacks();
	if (!runtime_path[0]) find_runtime(); // another library's constructor has called MPI
	void *runtime = dlopen(runtime_path, RTLD_NOW | RTLD_LOCAL);
	void (*connect)(struct gorun_state *) = runtime ? dlsym(runtime, "gorun_connect") : NULL;
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	if (!connect) {
		fprintf(stderr, "gorun: libmpi.so.12 needs libgorun.so beside it: %s\n", dlerror());
		exit(1);
	}
	connect(&gorun_state);
	gorun_prepare_process();
}

void gorun_load(void) {
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	pthread_once(&once, load);
}
