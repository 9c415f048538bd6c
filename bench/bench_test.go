package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

// runJob returns what a job printed, and its ranks' errors.
func runJob(t *testing.T, ranks int, o options) (string, error) {
	t.Helper()
	var out strings.Builder
	errs := make([]error, ranks)
	mpitest.Run(t, ranks, func(ctx context.Context, c *mpi.Comm) error {
		errs[c.Rank()] = run(ctx, c, o, &out)
		return nil
	})
	return out.String(), errors.Join(errs...)
}

func ranksFor(b benchmark) int {
	if b.ranks != exactlyTwo {
		return 4
	}
	return 2
}

// windowFlag narrows the window under -short: checking every byte of 64 messages
// is most of what these tests cost under the race detector.
func windowFlag(b benchmark) string {
	if b.windowed && testing.Short() {
		return " -W 4"
	}
	return ""
}

// passedSizes lists the rows of a table that have a figure and passed validation.
func passedSizes(table string) (sizes []int) {
	for line := range strings.Lines(table) {
		var size int
		var figure float64
		if _, err := fmt.Sscan(line, &size, &figure); err == nil && (figure > 0 || size == 0) && strings.HasSuffix(line, " Pass\n") {
			sizes = append(sizes, size)
		}
	}
	return sizes
}

func TestEveryBenchmark(t *testing.T) {
	for _, b := range benchmarks {
		t.Run(b.name, func(t *testing.T) {
			args, want := b.name+windowFlag(b)+" -i 3 -x 1 --digits 9", `(?m)^\d+( +\d+\.\d{9}){`+strconv.Itoa(len(b.columns))+"}"
			if !b.fixedSize {
				args += " -m 70000:70000"
			}
			if !b.noValidation {
				args, want = args+" -c", want+" +Pass"
			}
			if out, err := runJob(t, ranksFor(b), mustParse(t, args)); err != nil || !regexp.MustCompile(want+"$").MatchString(out) {
				t.Errorf("got %v and\n%s", err, out)
			}
		})
	}
}

func TestCollectiveValidationNoticesACallThatDoesNothing(t *testing.T) {
	for _, k := range slices.Concat(collectives[1:], polledCollectives[1:]) {
		o := mustParse(t, k.name+" -c -i 1 -m 64:64")
		k.call = func(context.Context, *mpi.Comm, *operands) error { return nil }
		o.benchmark.measure = k.measure
		if out, err := runJob(t, 3, o); err == nil || !strings.HasSuffix(out, " Fail\n") {
			t.Errorf("%s: got %v and\n%s", k.name, err, out)
		}
	}
}

func TestFreshCollectivesMoveTheRootAndStillValidate(t *testing.T) {
	for _, k := range collectives[1:] {
		o, call, roots := mustParse(t, k.name+" --fresh -c -i 4 -x 0 -m 200:200 --digits 9"), k.call, []int{}
		k.call = func(ctx context.Context, c *mpi.Comm, b *operands) error {
			if c.Rank() == 0 {
				roots = append(roots, b.root)
			}
			return call(ctx, c, b)
		}
		o.benchmark.measure = k.measure
		if out, err := runJob(t, 3, o); err != nil || len(passedSizes(out)) != 1 || !slices.Equal(roots, []int{0, 1, 2, 0, 0}) {
			t.Errorf("%s: got %v, the roots %v, and\n%s", k.name, err, roots, out)
		}
	}
}

func TestReduceScatterSplitsTheSizeAmongTheRanks(t *testing.T) {
	k := collectives[slices.IndexFunc(collectives, func(k collective) bool { return k.name == "reduce_scatter" })]
	o := mustParse(t, "reduce_scatter")
	mpitest.Run(t, 3, func(_ context.Context, c *mpi.Comm) error {
		if b := k.prepare(newTrial(c, o, 32, buffers{})); len(b.addends) != 8 || !slices.Equal(b.counts, []int{3, 3, 2}) {
			t.Errorf("32 bytes are %d addends, split as %v", len(b.addends), b.counts)
		}
		return nil
	})
	if out, err := runJob(t, 3, mustParse(t, "reduce_scatter -c -i 1 -x 0 -m 16 --digits 9")); err != nil || len(passedSizes(out)) != 3 {
		t.Errorf("with fewer elements than ranks, got %v and\n%s", err, out)
	}
}

func TestOverlapLeavesOutTheMeasuredComputing(t *testing.T) {
	for overall, want := range map[float64]float64{12: 100, 14: 75, 30: 0} {
		if got := overlap(overall, 12, 8); got != want {
			t.Errorf("%v overall gives %v%%, want %v%%", overall, got, want)
		}
	}
}

func TestTrialsShareAlignedBuffers(t *testing.T) {
	memory := buffers{}
	one, next := &trial{memory: memory}, &trial{memory: memory}
	send, recv := one.buffer(100), one.buffer(100)
	if &send[0] == &recv[0] || &next.buffer(100)[0] != &send[0] || uintptr(unsafe.Pointer(&recv[0]))%uintptr(os.Getpagesize()) != 0 {
		t.Errorf("got buffers at %p and %p, and then %v", send, recv, memory)
	}
}

func TestBuffersOfEveryKind(t *testing.T) {
	for _, b := range pairBenchmarks {
		for flags, want := range map[string][]int{
			"-m 0:5":                     {0, 1, 2, 4},
			"-m 0:0 --alloc":             {0},
			"-m 4099:9000 --fresh":       {4099, 8198},
			"-m 70001:70001 -b multiple": {70001},
			"-m 65536:65536 --alloc":     {65536},
		} {
			t.Run(b.name+" "+flags, func(t *testing.T) {
				out, err := runJob(t, ranksFor(b), mustParse(t, b.name+windowFlag(b)+" -c -i 2 -x 1 --digits 9 "+flags))
				if err != nil || !slices.Equal(passedSizes(out), want) {
					t.Errorf("want sizes %v to pass, got %v and\n%s", want, err, out)
				}
			})
		}
	}
}

// A corruptingPayload flips one bit in the second message that it reads, if that has 16 bytes.
type corruptingPayload struct {
	payload
	seen int
}

func (d *corruptingPayload) read(message []byte) {
	d.seen++
	if d.seen == 2 && len(message) == 16 {
		message[15] ^= 1
	}
	d.payload.read(message)
}

func TestValidationFindsOneWrongBit(t *testing.T) {
	for name, iterate := range map[string]pairLoop{"latency": pingPong, "mbw_mr": stream, "bibw": streamBothWays} {
		t.Run(name, func(t *testing.T) {
			o := mustParse(t, name+" -c -i 3 -m 8:64 --digits 9")
			o.benchmark.measure = betweenPairs(func(ctx context.Context, e *exchange, iterations int) error {
				if e.payload != nil && e.c.Rank() == e.c.Size()-1 {
					e.payload = &corruptingPayload{payload: e.payload}
				}
				return iterate(ctx, e, iterations)
			}, messageRate)
			out, err := runJob(t, ranksFor(o.benchmark), o)
			if err == nil || err.Error() != "validation failed: 1 of the messages of 16 bytes arrived damaged" {
				t.Errorf("got error %v", err)
			}
			if !slices.Equal(passedSizes(out), []int{8}) || !strings.HasSuffix(out, " Fail\n") {
				t.Errorf("want 8 to pass and 16 to fail:\n%s", out)
			}
		})
	}
}

// Sleeping bounds the rate from above, and the job's wall time from below,
// however busy the machine is.
func TestRateCountsTheTimedWindowsOfEveryPair(t *testing.T) {
	const pause, sent = 20 * time.Millisecond, 2 * 5 * 3
	o := mustParse(t, "mbw_mr -i 5 -x 100 -W 3")
	o.benchmark.measure = betweenPairs(func(_ context.Context, _ *exchange, iterations int) error {
		if iterations == o.iterations {
			time.Sleep(pause)
		}
		return nil
	}, messageRate)
	start := time.Now()
	mpitest.Run(t, 4, func(ctx context.Context, c *mpi.Comm) error {
		rate, _, err := newTrial(c, o, 0, buffers{}).run(ctx)
		if lo, hi := sent/time.Since(start).Seconds(), sent/pause.Seconds(); err == nil && (rate[0] < lo || rate[0] > hi) {
			t.Errorf("the rate is %g, want %g to %g", rate, lo, hi)
		}
		return err
	})
}

func TestWrongNumberOfRanks(t *testing.T) {
	for name, want := range map[string]string{"bw": "needs 2 ranks, not 3", "mbw_mr": "an even number of ranks, not 3"} {
		if out, err := runJob(t, 3, mustParse(t, name)); out != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %q and %v, want %q", name, out, err, want)
		}
	}
}

func TestUnderGorun(t *testing.T) {
	if testing.Short() {
		t.Skip("builds gorun")
	}
	gorun := filepath.Join(t.TempDir(), "gorun")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", gorun, "../cmd/gorun").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, b := range pairBenchmarks {
		for _, buffers := range []string{"", "--alloc --fresh"} {
			args := fmt.Sprintf("--timeout 3m bench -n %d %s -c -i 2 -x 1 -m 262144 --digits 9 %s", ranksFor(b), b.name, buffers)
			out, err := exec.CommandContext(t.Context(), gorun, strings.Fields(args)...).CombinedOutput()
			if err != nil || len(passedSizes(string(out))) != 19 {
				t.Errorf("gorun %s: want 19 sizes to pass, got %v and\n%s", args, err, out)
			}
		}
	}
}
