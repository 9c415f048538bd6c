package jobs

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/gorun-mpi/mpi"
)

func TestNoAllocation(t *testing.T) {
	if raceDetectorOn() {
		t.Skip("the race detector allocates")
	}
	runOn(t, append(unencrypted(processTransports()), sm.with("pml_protocol=get"), sm.with("pml_protocol=put")), 2, "steady state")
}

func TestUnexpectedBound(t *testing.T) {
	for _, s := range scaled(processTransports(), []setup{sm}) {
		runOn(t, []setup{s.with(fmt.Sprint("pml_unexpected_limit=", unexpectedLimit))}, 2, "a flood")
	}
}

func TestMemoryWith128Ranks(t *testing.T) {
	if testing.Short() || raceDetectorOn() {
		t.Skip("slow")
	}
	t.Log(sm.run(t, 128, "all talk"))
}

func TestOver4GiB(t *testing.T) {
	var machine syscall.Sysinfo_t
	must(syscall.Sysinfo(&machine))
	switch {
	case testing.Short() || raceDetectorOn():
		t.Skip("slow")
	case machine.Totalram*uint64(machine.Unit) < 12<<30:
		skipUnlessCI(t, "12 GiB of memory")
	}
	sm.run(t, 2, "over 4 GiB")
}

const unexpectedLimit = 4 << 20

func memStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// allocatesNothing checks that round makes no heap allocations once it has warmed up. It takes the best of
// three counts: when two ranks dial each other at once, the spare connection's handshake may end in any one.
func allocatesNothing(what string, round func()) {
	const rounds = 80
	count := func() float64 {
		return testing.AllocsPerRun(1, func() {
			for range rounds {
				round()
			}
		})
	}
	perRound := min(count(), count(), count()) / rounds
	expect(perRound < 0.2, "%s: %v allocations a round", what, perRound) // a pool may still grow now and then
}

// ownedSharedMemory returns the bytes that back the memfds which this process has open.
func ownedSharedMemory() (bytes int64) {
	for _, fd := range value(filepath.Glob("/proc/self/fd/*")) {
		if target, _ := os.Readlink(fd); strings.HasPrefix(target, "/memfd:") {
			bytes += value(os.Stat(fd)).Sys().(*syscall.Stat_t).Blocks * 512
		}
	}
	return bytes
}

// procKibibytes returns a field, in KiB, of a file in /proc/self.
func procKibibytes(file, field string) (n int) {
	_, rest, _ := strings.Cut(string(value(os.ReadFile("/proc/self/"+file))), field+":")
	value(fmt.Sscan(rest, &n))
	return n
}

var _ = defineScenarios(map[string]scenario{
	"steady state": func(ctx context.Context, c *mpi.Comm) {
		peer := 1 - c.Rank()
		for _, memory := range [][]byte{make([]byte, 2*long), value(mpi.Alloc[byte](c, 2*long))} {
			for _, n := range []int{8, 4096, 50_000, long} {
				out, in := memory[:n], memory[long:][:n]
				allocatesNothing(fmt.Sprint("messages of ", n), func() {
					must(mpi.WaitAll(ctx, mpi.Irecv(c, in, mpi.AnySource, 0), mpi.Isend(c, out, peer, 0)))
					value(mpi.Sendrecv(ctx, c, out, peer, 0, in, peer, 0))
					if c.Rank() == 0 {
						must(mpi.Ssend(ctx, c, out, peer, 0))
					} else {
						value(mpi.Recv(ctx, c, in, peer, mpi.AnyTag))
					}
				})
			}
		}
	},

	// Ten times the bound is sent before a message whose receive is posted.
	"a flood": func(ctx context.Context, c *mpi.Comm) {
		const size, count = 16 << 10, 10 * unexpectedLimit / (16 << 10)
		buf := pattern(size, 1)
		if c.Rank() == 0 {
			must(c.Barrier(ctx))
			reqs := make([]mpi.Request, count)
			for i := range reqs {
				reqs[i] = mpi.Isend(c, buf, 1, 0)
			}
			must(mpi.Send(ctx, c, buf, 1, 1))
			must(mpi.WaitAll(ctx, reqs...))
			return
		}
		must(c.Barrier(ctx))
		runtime.GC()
		before := memStats().HeapAlloc
		value(mpi.Recv(ctx, c, buf, 0, 1))
		runtime.GC()
		grown, peak := int64(memStats().HeapAlloc-before), c.Counters().UnexpectedPeakBytes
		expect(grown < unexpectedLimit && peak < unexpectedLimit && peak > unexpectedLimit/4, "the heap grew by %d, and the peak is %d", grown, peak)
		for range count {
			clear(buf)
			value(mpi.Recv(ctx, c, buf, 0, 0))
			checkPattern(buf, 1)
		}
	},

	"all talk": func(ctx context.Context, c *mpi.Comm) {
		out, in := pattern(200_000, 1), make([]byte, 200_000)
		var requests []mpi.Request
		for peer := range c.Size() { // every message is the same, so one buffer will do
			requests = append(requests, mpi.Irecv(c, in, peer, 0))
		}
		must(c.Barrier(ctx))
		for step := range c.Size() {
			requests = append(requests, mpi.Isend(c, out, (c.Rank()+step)%c.Size(), 0))
		}
		must(mpi.WaitAll(ctx, requests...))
		checkPattern(in, 1)
		must(c.Barrier(ctx))
		total := value(mpi.AllreduceValue(ctx, c, procKibibytes("smaps_rollup", "Pss")+procKibibytes("status", "VmPTE"), mpi.Sum))
		mean := float64(total) / 1024 / float64(c.Size())
		expect(mean < 14, "%.1f MiB a rank", mean)
		if c.Rank() == 0 {
			fmt.Printf("%.1f MiB a rank, page tables included\n", mean)
		}
	},

	// The sender's pages are mostly the kernel's one page of zeros.
	"over 4 GiB": func(ctx context.Context, c *mpi.Comm) {
		const words, stride = 1<<29 + 1000, 1<<20 + 1
		buf := make([]uint64, words)
		if c.Rank() == 0 {
			for i := words - 1; i >= 0; i -= stride {
				buf[i] = uint64(i)
			}
			must(mpi.Send(ctx, c, buf, 1, 0))
			return
		}
		equal(value(mpi.Recv(ctx, c, buf, 0, 0)).Count, words)
		for i := words - 1; i > 0; i -= stride {
			equal([2]uint64(buf[i-1:]), [2]uint64{0, uint64(i)})
		}
	},
})
