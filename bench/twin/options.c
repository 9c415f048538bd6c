#include <getopt.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "twin.h"

enum {
	DEFAULT_MAX_SIZE = 4 << 20,
	LARGEST_SMALL_SIZE = 8192,
	MAX_BUFFER_BYTES = 1 << 30,
	MAX_WINDOW = 1 << 16,
	MAX_DIGITS = 9,
};

static const char usage[] =
	"usage: mpirun -n 2 twin TEST [flags]\n"
	"\n"
	"The tests and flags are those of gorun bench:\n"
	"  -m, --message-size [MIN:]MAX    -i, --iterations N    -x, --warmup N\n"
	"  -W, --window-size N             -b, --buffer-num single|multiple\n"
	"  -c, --validation                --fresh    --alloc    --digits N\n"
	"  -t, --threads N                 --volume BYTES";

static const struct option flags[] = {
	{"message-size", required_argument, NULL, 'm'},
	{"iterations", required_argument, NULL, 'i'},
	{"warmup", required_argument, NULL, 'x'},
	{"window-size", required_argument, NULL, 'W'},
	{"buffer-num", required_argument, NULL, 'b'},
	{"validation", no_argument, NULL, 'c'},
	{"fresh", no_argument, NULL, 'f'},
	{"alloc", no_argument, NULL, 'a'},
	{"digits", required_argument, NULL, 'd'},
	{"threads", required_argument, NULL, 't'},
	{"volume", required_argument, NULL, 'v'},
	{"help", no_argument, NULL, 'h'},
	{NULL, 0, NULL, 0},
};

static long long whole_number(const char *flag, const char *text, int lo, long long hi)
{
	char *end;
	long long n = strtoll(text, &end, 10);
	if (end == text || *end != '\0' || n < lo || n > hi)
		finish(2, "invalid value \"%s\" for flag %s: want a whole number from %d to %lld", text, flag, lo, hi);
	return n;
}

static void parse_sizes(struct options *o, char *text)
{
	char *colon = strchr(text, ':');
	if (colon == NULL) {
		o->max_size = whole_number("-m", text, 0, MAX_BUFFER_BYTES);
		return;
	}
	*colon = '\0';
	if (text[0] != '\0')
		o->min_size = whole_number("-m", text, 0, MAX_BUFFER_BYTES);
	if (colon[1] != '\0')
		o->max_size = whole_number("-m", colon + 1, 0, MAX_BUFFER_BYTES);
}

static bool parse_buffers(const char *text)
{
	if (strcmp(text, "single") != 0 && strcmp(text, "multiple") != 0)
		finish(2, "invalid value \"%s\" for flag -b: want single or multiple", text);
	return strcmp(text, "multiple") == 0;
}

static const struct benchmark *find_benchmark(const char *name)
{
	const struct benchmark *families[] = {pair_benchmarks, collective_benchmarks, one_sided_benchmarks};
	for (int i = 0; i < 3; i++)
		for (const struct benchmark *b = families[i]; b->name != NULL; b++)
			if (strcmp(b->name, name) == 0)
				return b;
	finish(2, "unknown benchmark \"%s\"\n%s", name, usage);
}

static void parse_flags(struct options *o, int argc, char **argv)
{
	opterr = 0; /* or every rank would complain */
	for (int flag; (flag = getopt_long_only(argc, argv, "m:i:x:W:b:t:ch", flags, NULL)) != -1;) {
		switch (flag) {
		case 'm': parse_sizes(o, optarg); break;
		case 'i': o->iterations = whole_number("-i", optarg, 1, INT_MAX); break;
		case 'x': o->warmup = whole_number("-x", optarg, 0, INT_MAX); break;
		case 'W': o->window = whole_number("-W", optarg, 1, MAX_WINDOW); break;
		case 'b': o->multiple = parse_buffers(optarg); break;
		case 'c': o->validate = true; break;
		case 'f': o->fresh = true; break;
		case 'a': o->alloc = true; break;
		case 'd': o->digits = whole_number("-digits", optarg, 0, MAX_DIGITS); break;
		case 't': o->threads = whole_number("-t", optarg, 1, MAX_THREADS); break;
		case 'v': o->volume = whole_number("-volume", optarg, 1, LLONG_MAX); break;
		case 'h': finish(0, "%s", usage);
		default: finish(2, "unknown flag or missing value: %s\n%s", argv[optind - 1], usage);
		}
	}
}

int buffer_count(const struct options *o)
{
	return o->multiple || o->validate || strstr(o->benchmark->name, "_bw") ? o->window : 1;
}

static void settle_sizes(struct options *o)
{
	const struct benchmark *b = o->benchmark;
	bool own = b->one_size || b->max_size != 0;
	if (b->one_size && (o->min_size >= 0 || o->max_size >= 0))
		finish(2, "%s has one size: leave out -m", b->name);
	if (o->max_size < 0)
		o->max_size = own ? b->max_size : DEFAULT_MAX_SIZE;
	if (o->min_size < 0) {
		o->min_size = own ? b->min_size : 1;
		if (o->min_size > o->max_size)
			o->min_size = o->max_size;
	}
}

struct options parse_options(int argc, char **argv)
{
	struct options o = {.min_size = -1, .max_size = -1, .threads = 2, .iterations = -1, .warmup = -1, .digits = 2};
	parse_flags(&o, argc, argv);
	if (optind != argc - 1)
		finish(2, "name one benchmark\n%s", usage);
	o.benchmark = find_benchmark(argv[optind]);

	if (!o.benchmark->windowed && o.window != 0)
		finish(2, "%s sends one message at a time: leave out -W", o.benchmark->name);
	if (o.window == 0)
		o.window = o.benchmark->windowed ? 64 : 1;
	o.multiple |= o.fresh;
	settle_sizes(&o);
	if (o.validate && o.benchmark->unchecked)
		finish(2, "%s has no validation: leave out -c", o.benchmark->name);
	if (o.min_size > o.max_size)
		finish(2, "the smallest size, %d, is above the largest, %d: give -m MIN:MAX", o.min_size, o.max_size);
	if (o.max_size > MAX_BUFFER_BYTES / buffer_count(&o))
		finish(2, "%d buffers of %d bytes exceed the limit of 1 GiB: lower -m or -W", buffer_count(&o), o.max_size);
	return o;
}

struct effort effort_at(const struct options *o, int size)
{
	struct effort effort = size > LARGEST_SMALL_SIZE ? o->benchmark->large : o->benchmark->small;
	if (o->iterations >= 0)
		effort.iterations = o->iterations;
	if (o->warmup >= 0)
		effort.warmup = o->warmup;
	long long most = o->volume / (size == 0 ? 1 : (long long)size * o->window);
	if (most < 3)
		most = 3;
	if (o->volume != 0 && most < effort.iterations)
		effort = (struct effort){most, effort.warmup < most / 10 + 1 ? effort.warmup : most / 10 + 1};
	return effort;
}
