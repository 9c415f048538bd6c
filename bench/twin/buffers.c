#include <stdlib.h>
#include <string.h>

#include "twin.h"

enum { CACHE_LINE = 64, PAGE = 4096, MAX_BUFFERS = 1024 };

unsigned char *buffer(struct trial *t, size_t bytes)
{
	static struct kept { int index; size_t bytes; bool alloc; void *memory; } kept[MAX_BUFFERS];
	int index = t->taken++, i = 0;
	for (; i < MAX_BUFFERS && kept[i].memory != NULL; i++)
		if (kept[i].index == index && kept[i].bytes == bytes && kept[i].alloc == t->alloc)
			return kept[i].memory;

	void *memory = NULL;
	size_t whole_pages = (bytes / PAGE + 1) * PAGE;
	if (t->alloc)
		MPI_Alloc_mem((MPI_Aint)whole_pages, MPI_INFO_NULL, &memory);
	else
		memory = aligned_alloc(PAGE, whole_pages);
	if (memory == NULL || i == MAX_BUFFERS)
		fail("choose fewer rows: there is no room for more", "buffers");
	kept[i] = (struct kept){index, bytes, t->alloc, memory};
	return memset(memory, 0x3c, whole_pages);
}

/* volatile holds both loops to one plain access a line, which is what Go compiles. */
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
