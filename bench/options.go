package bench

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	defaultMaxSize   = 4 << 20
	defaultWindow    = 64
	largestSmallSize = 8192 // longer messages get fewer iterations, as in OSU
	maxBufferBytes   = 1 << 30
	maxWindow        = 1 << 16
	maxDigits        = 9

	unset = -1 // marks an option that the command line did not give
)

const flagHelp = `
Flags:
  -m, --message-size [MIN:]MAX  sizes in bytes, doubling from MIN (mostly 1:4194304)
  -i, --iterations N            timed iterations at each size
  -x, --warmup N                untimed iterations before them
      --volume BYTES            at long sizes, only as many iterations as move this much
  -t, --threads N               goroutines a rank, for latency_mt (default 2)
  -W, --window-size N           messages in flight (default 64)
  -b, --buffer-num single|multiple
                                one buffer for a whole window (default), or one a message
  -c, --validation              repeat each size untimed, checking every byte
      --fresh                   write each message before sending it and read it on
                                arrival, inside the timing; implies -b multiple, and
                                runs blocking collectives back to back
      --alloc                   take buffers from mpi.Alloc, not from make
      --digits N                decimals to print (default 2)

Examples:
  gorun bench latency -m 8:8 -i 1000000 --digits 4
  gorun bench bw -c
  gorun bench -n 8 mbw_mr -m 4096
`

// Usage writes the help text of "gorun bench".
func Usage(w io.Writer) {
	var list strings.Builder
	for _, b := range slices.Concat(pairBenchmarks, specialBenchmarks()) {
		fmt.Fprintf(&list, "  %-12s%s\n", b.name, b.summary)
	}
	list.WriteString("\nCollectives, on any number of ranks; those that start with i measure overlap:")
	writeNames(&list, collectiveBenchmarks())
	list.WriteString("\nCollectives that a loop of Test finishes; sparse is an exchange with unknown neighbors:")
	writeNames(&list, pollingBenchmarks())
	list.WriteString("\nOne-sided operations:")
	writeNames(&list, oneSidedBenchmarks())
	_, _ = fmt.Fprintf(w, "Usage: gorun [launch flags] bench [-n N] TEST [flags]\n\nTests:\n%s%s", &list, flagHelp)
}

// writeNames lists the names of a family of benchmarks, seven to a line.
func writeNames(w io.Writer, family []benchmark) {
	for line := range slices.Chunk(family, 7) {
		fmt.Fprint(w, "\n ")
		for _, b := range line {
			fmt.Fprint(w, " ", b.name)
		}
	}
	fmt.Fprintln(w)
}

// options holds a parsed command line. flagHelp describes the flags.
type options struct {
	benchmark          benchmark
	minSize, maxSize   int
	iterations, warmup int // or unset
	window, digits     int
	threads, volume    int

	multiple, validate, fresh, alloc bool
}

// parseOptions parses and checks the arguments of "gorun bench". Flags may stand on either side of
// the benchmark's name.
func parseOptions(args []string) (options, error) {
	o := options{minSize: unset, maxSize: unset, threads: 2, iterations: unset, warmup: unset, window: unset, digits: 2}
	flags := o.flags()
	err := flags.Parse(args)
	if err != nil {
		return o, err
	}
	if o.benchmark, err = findBenchmark(flags.Arg(0)); err != nil {
		return o, err
	}
	if err := flags.Parse(flags.Args()[1:]); err != nil {
		return o, err
	}
	if flags.NArg() > 0 {
		return o, fmt.Errorf("unexpected argument %q: name one benchmark", flags.Arg(0))
	}
	err = o.resolve()
	return o, err
}

// flags returns a flag set that stores into o, with both the short and the long names.
func (o *options) flags() *flag.FlagSet {
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Func("m", "", o.setSizes)
	flags.Func("i", "", wholeNumber(&o.iterations, 1, math.MaxInt32))
	flags.Func("x", "", wholeNumber(&o.warmup, 0, math.MaxInt32))
	flags.Func("W", "", wholeNumber(&o.window, 1, maxWindow))
	flags.Func("t", "", wholeNumber(&o.threads, 1, 4096))
	flags.Func("volume", "", wholeNumber(&o.volume, 1, math.MaxInt))
	flags.Func("b", "", o.setBuffers)
	flags.BoolVar(&o.validate, "c", false, "")
	flags.BoolVar(&o.fresh, "fresh", false, "")
	flags.BoolVar(&o.alloc, "alloc", false, "")
	flags.Func("digits", "", wholeNumber(&o.digits, 0, maxDigits))
	for short, long := range map[string]string{
		"m": "message-size", "i": "iterations", "x": "warmup", "W": "window-size", "b": "buffer-num", "c": "validation", "t": "threads",
	} {
		flags.Var(flags.Lookup(short).Value, long, "")
	}
	return flags
}

// wholeNumber returns a flag parser that stores a number from lo to hi in dst.
func wholeNumber(dst *int, lo, hi int) func(text string) error {
	return func(text string) error {
		n, err := strconv.Atoi(text)
		if err != nil || n < lo || n > hi {
			return fmt.Errorf("want a whole number from %d to %d", lo, hi)
		}
		*dst = n
		return nil
	}
}

// setSizes parses the value of -m, which is MAX, MIN:MAX, MIN: or :MAX.
func (o *options) setSizes(text string) error {
	setMin, setMax := wholeNumber(&o.minSize, 0, maxBufferBytes), wholeNumber(&o.maxSize, 0, maxBufferBytes)
	lo, hi, both := strings.Cut(text, ":")
	if !both {
		return setMax(text)
	}
	if lo != "" {
		if err := setMin(lo); err != nil {
			return err
		}
	}
	if hi != "" {
		return setMax(hi)
	}
	return nil
}

func (o *options) setBuffers(text string) error {
	if text != "single" && text != "multiple" {
		return errors.New("want single or multiple")
	}
	o.multiple = text == "multiple"
	return nil
}

func findBenchmark(name string) (benchmark, error) {
	var names []string
	for _, b := range benchmarks {
		if b.name == name {
			return b, nil
		}
		names = append(names, b.name)
	}
	if name == "" {
		return benchmark{}, fmt.Errorf("name a benchmark: %s", strings.Join(names, ", "))
	}
	return benchmark{}, fmt.Errorf("unknown benchmark %q: choose from %s", name, strings.Join(names, ", "))
}

// resolve fills in the defaults that depend on the benchmark, and checks that the flags fit the
// benchmark and each other.
func (o *options) resolve() error {
	switch {
	case !o.benchmark.windowed && o.window != unset:
		return fmt.Errorf("%s sends one message at a time: leave out -W", o.benchmark.name)
	case !o.benchmark.windowed:
		o.window = 1
	case o.window == unset:
		o.window = defaultWindow
	}
	if err := o.resolveSizes(); err != nil {
		return err
	}
	if o.validate && o.benchmark.noValidation {
		return fmt.Errorf("%s has no validation: leave out -c", o.benchmark.name)
	}
	// --fresh writes each message, and a buffer may not be written while an earlier send uses it.
	o.multiple = o.multiple || o.fresh
	if o.buffers()*o.maxSize > maxBufferBytes {
		return fmt.Errorf("%d buffers of %d bytes exceed the limit of 1 GiB: lower -m or -W", o.window, o.maxSize)
	}
	return nil
}

// resolveSizes fills in the ends of the size range that -m left open, and checks the range.
func (o *options) resolveSizes() error {
	defaults := o.benchmark.sizes
	if o.benchmark.fixedSize && (o.minSize != unset || o.maxSize != unset) {
		return fmt.Errorf("%s has one size: leave out -m", o.benchmark.name)
	} else if !o.benchmark.fixedSize && defaults[1] == 0 {
		defaults = [2]int{1, defaultMaxSize}
	}
	if o.maxSize == unset {
		o.maxSize = defaults[1]
	}
	if o.minSize == unset {
		o.minSize = min(defaults[0], o.maxSize)
	}
	if o.minSize > o.maxSize {
		return fmt.Errorf("the smallest size, %d, is above the largest, %d: give -m MIN:MAX", o.minSize, o.maxSize)
	}
	return nil
}

// buffers returns how many message buffers a rank needs for each direction. The one-sided bandwidth
// benchmarks, whose names end in _bw, always need one for each operation in a window.
func (o *options) buffers() int {
	if o.multiple || o.validate || strings.HasSuffix(o.benchmark.name, "_bw") {
		return o.window
	}
	return 1
}

// checkRanks returns an error if the benchmark cannot run on that many ranks.
func (o *options) checkRanks(ranks int) error {
	b := o.benchmark
	needed := [...]string{exactlyTwo: "2", pairs: "an even number of", twoOrMore: "2 or more", anyNumber: ""}[b.ranks]
	switch {
	case b.ranks == exactlyTwo && ranks != 2, b.ranks == pairs && ranks%2 != 0, b.ranks == twoOrMore && ranks < 2:
		return fmt.Errorf("%s needs %s ranks, not %d: change -n", b.name, needed, ranks)
	case b.ranks == anyNumber && ranks*o.maxSize > maxBufferBytes:
		return fmt.Errorf("%d blocks of %d bytes exceed the limit of 1 GiB: lower -m or -n", ranks, o.maxSize)
	}
	return nil
}

// countsAt returns the iteration counts for a message size: the benchmark's defaults, replaced by
// -i and -x, and then lowered to fit --volume.
func (o *options) countsAt(size int) iterationCounts {
	e := o.benchmark.small
	if size > largestSmallSize {
		e = o.benchmark.large
	}
	if o.iterations != unset {
		e.iterations = o.iterations
	}
	if o.warmup != unset {
		e.warmup = o.warmup
	}
	if most := max(o.volume/max(size*o.window, 1), 3); o.volume != 0 && most < e.iterations {
		e = iterationCounts{most, min(e.warmup, most/10+1)}
	}
	return e
}
