#include <stdio.h>

#include "twin.h"

enum { SIZE_WIDTH = 10, FIELD_WIDTH = 20 };

void print_header(const struct options *o, int pairs)
{
	const struct benchmark *b = o->benchmark;
	printf("# MPI %s Test\n", b->title);
	if (b->ranks == PAIRS && b->windowed)
		printf("# [ pairs: %d ] [ window size: %d ]\n", pairs, o->window);
	printf("%-*s", SIZE_WIDTH, "# Size");
	for (int i = 0; b->columns[i] != NULL; i++)
		printf("%*s", FIELD_WIDTH, b->columns[i]);
	if (o->validate)
		printf("%*s", FIELD_WIDTH, "Validation");
	putchar('\n');
	fflush(stdout);
}

void print_row(const struct trial *t)
{
	const struct options *o = t->o;
	printf("%-*d", SIZE_WIDTH, t->size);
	for (int i = 0; o->benchmark->columns[i] != NULL; i++)
		printf(" %*.*f", FIELD_WIDTH - 1, o->digits, t->figures[i]);
	if (o->validate)
		printf("%*s", FIELD_WIDTH, t->wrong == 0 ? "Pass" : "Fail");
	putchar('\n');
	fflush(stdout);
}
