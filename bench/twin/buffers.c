#include <stdlib.h>
#include <string.h>

#include "twin.h"

enum { CACHE_LINE = 64, PAGE = 4096, MAX_BUFFERS = 1024 };

unsigned char *buffer(struct trial *t, size_t bytes)
{
	static struct cached { int index; size_t bytes; bool alloc; void *memory; } cached[MAX_BUFFERS];
	int index = t->buffer_count++, i = 0;
	for (; i < MAX_BUFFERS && cached[i].memory != NULL; i++)
		if (cached[i].index == index && cached[i].bytes == bytes && cached[i].alloc == t->alloc)
			return cached[i].memory;

	void *memory = NULL;
	size_t whole_pages = (bytes / PAGE + 1) * PAGE;
	if (t->alloc)
		MPI_Alloc_mem((MPI_Aint)whole_pages, MPI_INFO_NULL, &memory);
	else
		memory = aligned_alloc(PAGE, whole_pages);
	if (memory == NULL || i == MAX_BUFFERS)
		fail("choose fewer rows: there is no room for more", "buffers");
	cached[i] = (struct cached){index, bytes, t->alloc, memory};
	return memset(memory, 0x3c, whole_pages);
}

/* In produce and consume, volatile keeps the loop to one plain access per line, as in Go. */
unsigned char *produce(const struct trial *t, unsigned char *message, long size)
{
	static unsigned char written;
	if (t->fresh) {
		unsigned char value = written++;
		for (long i = 0; i < size; i += CACHE_LINE)
			((volatile unsigned char *)message)[i] = value;
	}
	return message;
}

void consume(const struct trial *t, const unsigned char *message, long size)
{
	if (t->fresh)
		for (long i = 0; i < size; i += CACHE_LINE)
			(void)((const volatile unsigned char *)message)[i];
}
