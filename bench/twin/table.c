#include <stdio.h>

#include "twin.h"

enum { SIZE_WIDTH = 10, FIELD_WIDTH = 20 };

void print_header(const struct options *o, int pairs)
{
	const struct benchmark *b = o->benchmark;
	printf("# MPI %s Test\n", b->title);
	if (b->many_pairs)
		printf("# [ pairs: %d ] [ window size: %d ]\n", pairs, o->window);
	printf("%-*s", SIZE_WIDTH, "# Size");
	for (const struct column *c = b->columns; c->heading != NULL; c++)
		printf("%*s", FIELD_WIDTH, c->heading);
	if (o->validate)
		printf("%*s", FIELD_WIDTH, "Validation");
	putchar('\n');
	fflush(stdout);
}

void print_row(const struct options *o, int size, double rate, long wrong)
{
	printf("%-*d", SIZE_WIDTH, size);
	for (const struct column *c = o->benchmark->columns; c->heading != NULL; c++)
		printf(" %*.*f", FIELD_WIDTH - 1, o->digits, c->value(size, rate));
	if (o->validate)
		printf("%*s", FIELD_WIDTH, wrong == 0 ? "Pass" : "Fail");
	putchar('\n');
	fflush(stdout);
}
