// The C side of binding.Callbacks. A pointer that Go only passes on is a uintptr_t.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct gorun_copied {
	uintptr_t value;
	int keep, code;
};

void gorun_reduce(uintptr_t function, bool large, uintptr_t in, uintptr_t inout, long long count, int datatype);
struct gorun_copied gorun_copy_attribute(uintptr_t function, int object, int keyval, uintptr_t extra, uintptr_t value);
int gorun_delete_attribute(uintptr_t function, int object, int keyval, uintptr_t extra, uintptr_t value);
int gorun_query_request(uintptr_t function, uintptr_t extra, void *status);
int gorun_free_request(uintptr_t function, uintptr_t extra);
int gorun_cancel_request(uintptr_t function, uintptr_t extra, bool complete);
void gorun_long_double(int op, size_t size, void *dst, const void *low, const void *high, size_t count);
void gorun_flush_output(bool exiting);
uintptr_t gorun_thread_id(void);
char **gorun_environment(void);
