//go:build linux

#include "callbacks.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "../../include/mpi.h"

void gorun_reduce(uintptr_t function, bool large, uintptr_t in, uintptr_t inout, long long count, int datatype) {
	int short_count = (int)count;
	if (large)
		((MPI_User_function_c *)function)((void *)in, (void *)inout, &count, &datatype);
	else
		((MPI_User_function *)function)((void *)in, (void *)inout, &short_count, &datatype);
}

struct gorun_copied gorun_copy_attribute(uintptr_t function, int object, int keyval, uintptr_t extra, uintptr_t value) {
	struct gorun_copied copied = {0};
	copied.code = ((MPI_Copy_function *)function)(object, keyval, (void *)extra, (void *)value, &copied.value, &copied.keep);
	return copied;
}

int gorun_delete_attribute(uintptr_t function, int object, int keyval, uintptr_t extra, uintptr_t value) {
	return ((MPI_Delete_function *)function)(object, keyval, (void *)value, (void *)extra);
}

int gorun_query_request(uintptr_t function, uintptr_t extra, void *status) {
	return ((MPI_Grequest_query_function *)function)((void *)extra, status);
}

int gorun_free_request(uintptr_t function, uintptr_t extra) {
	return ((MPI_Grequest_free_function *)function)((void *)extra);
}

int gorun_cancel_request(uintptr_t function, uintptr_t extra, bool complete) {
	return ((MPI_Grequest_cancel_function *)function)((void *)extra, complete);
}

// Another thread may hold the stream's lock for long, and one that a signal has stopped within printf does
// so for ever. The wait for it is far shorter than the launcher's for a rank of a failed job. Then only a
// process that is exiting flushes all the same, which may repeat what the lock's holder was writing.
static void flush(FILE *stream, bool exiting) {
	bool locked;
	for (int waits = 0; !(locked = ftrylockfile(stream) == 0) && waits < 10; waits++) usleep(5000);
	if (locked || exiting) fflush_unlocked(stream);
	if (locked) funlockfile(stream);
}

// Go's os.Exit knows nothing of C's buffers.
void gorun_flush_output(bool exiting) {
	flush(stdout, exiting);
	flush(stderr, exiting);
}

uintptr_t gorun_thread_id(void) { return (uintptr_t)pthread_self(); }

char **gorun_environment(void) {
	extern char **environ;
	return environ;
}
