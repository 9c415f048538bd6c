#include <string.h>

#include "twin.h"

enum { CACHE_LINE = 64 };

/* volatile holds both loops to one plain access a line, which is what Go compiles. */
static void fresh_write(volatile unsigned char *message, long size, unsigned char value)
{
	for (long i = 0; i < size; i += CACHE_LINE)
		message[i] = value;
}

static unsigned char fresh_read(const volatile unsigned char *message, long size)
{
	unsigned char sum = 0;
	for (long i = 0; i < size; i += CACHE_LINE)
		sum += message[i];
	return sum;
}

static uint64_t pattern_word(int sender, uint64_t sequence, int offset)
{
	uint64_t x = ((uint64_t)sender << 52 ^ sequence << 30 ^ (uint64_t)offset) + 1;
	x *= 0x9e3779b97f4a7c15;
	return x ^ x >> 32 ^ x >> 56;
}

static void pattern_write(unsigned char *message, int size, int sender, uint64_t sequence)
{
	int i = 0;
	for (; i + 8 <= size; i += 8)
		memcpy(message + i, &(uint64_t){pattern_word(sender, sequence, i)}, 8);
	memcpy(message + i, &(uint64_t){pattern_word(sender, sequence, i)}, size - i);
}

static bool pattern_holds(const unsigned char *message, int size, int sender, uint64_t sequence)
{
	int i = 0;
	for (; i + 8 <= size; i += 8)
		if (memcmp(message + i, &(uint64_t){pattern_word(sender, sequence, i)}, 8) != 0)
			return false;
	return memcmp(message + i, &(uint64_t){pattern_word(sender, sequence, i)}, size - i) == 0;
}

void payload_write(struct payload *p, unsigned char *message, int size)
{
	if (p->kind == FRESH)
		fresh_write(message, size, (unsigned char)p->written);
	else
		pattern_write(message, size, p->rank, p->written);
	p->written++;
}

void payload_read(struct payload *p, const unsigned char *message, int size)
{
	if (p->kind == FRESH)
		p->sum += fresh_read(message, size);
	else if (!pattern_holds(message, size, p->peer, p->read))
		p->wrong++;
	p->read++;
}
