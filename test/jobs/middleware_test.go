package jobs

import (
	"bytes"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
)

func TestMiddleware(t *testing.T) {
	for _, s := range transports {
		runOn(t, []setup{s.with("mpi_recv_alloc_limit=60m")}, 2, middlewareScenarios...)
	}
}

func TestBoundedMemory(t *testing.T) {
	if raceDetectorOn() {
		t.Skip("the race detector allocates")
	}
	runOn(t, processTransports(), 2, "50 MB of unknown size", "a long view", "dropped deliveries")
}

// withShortTimeout calls wait with a context that ends after 20 ms.
func withShortTimeout(ctx context.Context, wait func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Millisecond)
	defer cancel()
	return wait(ctx)
}

// allocated returns the bytes that f allocates.
func allocated(f func()) int {
	before := memStats().TotalAlloc
	f()
	return int(memStats().TotalAlloc - before)
}

var middlewareScenarios = defineScenarios(map[string]scenario{
	"two completions": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{0, short, long} {
			buf := pattern(n, n)
			if c.Rank() == 1 {
				must(c.Barrier(ctx))
				value(mpi.Recv(ctx, c, fill(buf, 0), 0, 0))
				checkPattern(buf, n)
				continue
			}
			sent, delivered := mpi.IsendTracked(c, buf, 1, 0)
			if n < long {
				value(sent.Wait(ctx))
				clear(buf)
				sent = mpi.Request{}
			}
			wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(delivered.Wait(ctx)) }), context.DeadlineExceeded)
			must(c.Barrier(ctx))
			must(mpi.WaitAll(ctx, delivered, sent))
		}
	},

	"a delivery that fails says why": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{2, long} {
			if c.Rank() == 1 {
				wantError(errorOf(mpi.Recv(ctx, c, make([]int, n-1), 0, 0)), mpi.ErrTruncated)
				wantError(errorOf(mpi.Recv(ctx, c, make([]float64, n), 0, 0)), mpi.ErrTypeMismatch)
				must(value(mpi.Mprobe(ctx, c, 0, 0)).Discard())
				continue
			}
			for _, why := range []error{mpi.ErrTruncated, mpi.ErrTypeMismatch, mpi.ErrDiscarded} {
				sent, delivered := mpi.IsendTracked(c, make([]int, n), 1, 0)
				value(sent.Wait(ctx))
				wantError(errorOf(delivered.Wait(ctx)), why, "IsendTracked to rank 1")
			}
			sent, delivered := mpi.IsendTracked(c, make([]int, n), 1, 1)
			must(sent.Free())
			must(delivered.Cancel())
			wantError(errorOf(delivered.Wait(ctx)), mpi.ErrCancelled)
		}
	},

	"probes": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{0, 3, short, long} {
			if c.Rank() == 0 {
				must(c.Barrier(ctx))
				must(mpi.Send(ctx, c, pattern(8*n, n), 1, n))
				continue
			}
			_, found, err := mpi.Iprobe[int](c, 0, mpi.AnyTag)
			expect(!found && err == nil && value(mpi.Improbe(c, 0, mpi.AnyTag)) == nil, "found a message too early (%v)", err)
			wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(mpi.Probe[int](ctx, c, 0, 0)) }), context.DeadlineExceeded)
			must(c.Barrier(ctx))
			equal(value(mpi.Probe[int](ctx, c, mpi.AnySource, mpi.AnyTag)), mpi.Status{Source: 0, Tag: n, Count: n})
			m := value(mpi.Improbe(c, 0, n))
			expect(m.Bytes == 8*n && bytes.Equal(m.Head(), pattern(min(8*n, 64), n)), "claimed %+v", m)
			_, found, _ = mpi.Iprobe[int](c, 0, mpi.AnyTag)
			equal(found, false)
			buf := make([]byte, m.Bytes)
			equal(value(mpi.Mrecv(ctx, m, buf)).Count, 8*n)
			checkPattern(buf, n)
			wantError(errorOf(mpi.Mrecv(ctx, m, buf)), mpi.ErrInvalidRequest)
			wantError(m.Discard(), mpi.ErrInvalidRequest)
		}
		equal(value(mpi.Mrecv(ctx, value(mpi.Mprobe(ctx, c, mpi.ProcNull, 0)), []int{})).Source, mpi.ProcNull)
	},

	"each message goes to one of many goroutines": func(ctx context.Context, c *mpi.Comm) {
		const goroutines, each = 8, 25
		size := func(i int) int { return i * i * 3 }
		if c.Rank() == 0 {
			for i := range goroutines * each {
				must(mpi.Send(ctx, c, pattern(size(i), i), 1, i))
			}
			return
		}
		var all sync.WaitGroup
		var tags atomic.Int64
		for range goroutines {
			all.Go(func() {
				for range each {
					buf, st, err := mpi.RecvAlloc[byte](ctx, c, 0, mpi.AnyTag)
					must(err)
					equal([2]int{len(buf), cap(buf)}, [2]int{size(st.Tag), size(st.Tag)})
					checkPattern(buf, st.Tag)
					tags.Add(int64(st.Tag))
				}
			})
		}
		all.Wait()
		equal(tags.Load(), goroutines*each*(goroutines*each-1)/2)
	},

	"RecvAlloc refuses": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			must(mpi.Send(ctx, c, make([]byte, 61<<20), 1, 0))
			must(mpi.Send(ctx, c, make([]int32, long), 1, 0))
			return
		}
		_, st, err := mpi.RecvAlloc[byte](ctx, c, 0, 0)
		wantError(err, mpi.ErrTooLong, "mpi_recv_alloc_limit")
		m := value(mpi.Mprobe(ctx, c, 0, 0))
		equal([2]int{st.Count, m.Bytes}, [2]int{61 << 20, 61 << 20})
		must(m.Discard())
		_, _, err = mpi.RecvAlloc[float32](ctx, c, 0, 0)
		wantError(err, mpi.ErrTypeMismatch, "int32")
	},

	"many in one buffer": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 0 {
			for i := range 10 {
				must(mpi.Send(ctx, c, numbers(i, 0, i), 1, i))
			}
		}
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			return
		}
		buf, statuses, next := make([]int64, 20), make([]mpi.Status, 5), 0
		for _, want := range []int{5, 3, 2} { // limited by statuses, by buf, and by what there is
			equal(value(mpi.RecvMany(ctx, c, buf, statuses, 0, mpi.AnyTag)), want)
			for i, rest := 0, buf; i < want; i, rest, next = i+1, rest[next:], next+1 {
				equal(statuses[i], mpi.Status{Tag: next, Count: next})
				equalSlices("message", rest[:next], numbers(next, 0, next))
			}
			if next < 10 {
				wantError(errorOf(mpi.RecvMany(ctx, c, buf[:4], statuses, 0, mpi.AnyTag)), mpi.ErrTooLong)
			}
		}
	},

	"views": func(ctx context.Context, c *mpi.Comm) {
		for _, side := range []int{4, 70} {
			sizes, box, corner := []int{side, side, side}, []int{side - 1, side - 2, side - 3}, []int{1, 0, 2}
			grid, want := tabulate(side*side*side, func(i int) int64 { return int64(i) }), []int64{}
			for i := range grid {
				if x, y, z := i/side/side, i/side%side, i%side; x >= 1 && y < side-2 && z >= 2 && z < side-1 {
					want = append(want, grid[i])
				}
			}
			face := mpi.Subarray(grid, sizes, box, corner)
			if c.Rank() == 0 {
				must(face.Send(ctx, c, 1, 0))
				value(face.Isend(c, 1, 0).Wait(ctx))
				must(mpi.Send(ctx, c, want, 1, 0))
				continue
			}
			plain := make([]int64, len(want))
			value(mpi.Recv(ctx, c, plain, 0, 0))
			equalSlices("a view into a slice", plain, want)
			for range 2 {
				gaps := make([]int64, 3*len(want))
				equal(value(mpi.Strided(gaps[1:], len(want), 1, 3).Recv(ctx, c, 0, 0)).Count, len(want))
				equalSlices("into a column", gaps, tabulate(len(gaps), func(i int) int64 { return want[i/3] * int64(i%3%2) }))
			}
		}
		for _, bad := range []mpi.View{{}, mpi.Strided([]int{0, 0, 0}, 2, 1, 3), mpi.Strided([]int{0}, 1, 2, 1), mpi.Subarray([]int{0, 0}, []int{2}, []int{2}, []int{1})} {
			wantError(bad.Send(ctx, c, mpi.ProcNull, 0), mpi.ErrInvalidArgument)
		}
	},

	"persistent requests": func(ctx context.Context, c *mpi.Comm) {
		out, in := make([]int, 2), make([]int, 4)
		ops := []mpi.Persistent{mpi.Strided(in, 2, 1, 2).RecvInit(c, 1-c.Rank(), 0), mpi.SendInit(c, out, 1-c.Rank(), 0), {}}
		for i := range 5 {
			out[0], out[1] = i, c.Rank()
			must(mpi.WaitAll(ctx, mpi.StartAll(nil, ops...)...))
			equalSlices("round", in, []int{i, 0, 1 - c.Rank(), 0})
		}
		must(mpi.WaitAll(ctx, mpi.RecvInit(c, in[2:], 1-c.Rank(), 0).Start(), ops[1].Start()))
		equalSlices("into a slice", in[2:], []int{4, 1 - c.Rank()})
	},
})

var _ = defineScenarios(map[string]scenario{
	"50 MB of unknown size": func(ctx context.Context, c *mpi.Comm) {
		const n = 50_000_000
		if c.Rank() == 0 {
			must(mpi.Send(ctx, c, pattern(n, 1), 1, 0))
			return
		}
		var buf []byte
		bytes := allocated(func() {
			value(mpi.Probe[byte](ctx, c, 0, 0))
			buf, _, _ = mpi.RecvAlloc[byte](ctx, c, 0, 0)
		})
		expect(len(buf) == n && bytes < n+2<<20, "allocated %d bytes to receive %d", bytes, len(buf))
		checkPattern(buf, 1)
	},

	"a long view": func(ctx context.Context, c *mpi.Comm) {
		buf := slices.Repeat([]int64{int64(c.Rank())}, 8<<20)
		view := mpi.Strided(buf, 1<<20, 5, 8)
		bytes := allocated(func() {
			must(mpi.WaitAll(ctx, []func(*mpi.Comm, int, int) mpi.Request{view.Irecv, view.Isend}[c.Rank()](c, 1-c.Rank(), 0)))
		})
		expect(bytes < 10<<20, "allocated %d bytes for a view of 40 MiB", bytes)
		equalSlices("the end", buf[len(buf)-4:], []int64{1, int64(c.Rank()), int64(c.Rank()), int64(c.Rank())})
	},

	"dropped deliveries": func(ctx context.Context, c *mpi.Comm) {
		buf := []int{0}
		runtime.GC()
		before := memStats().HeapAlloc
		for i := range 50_000 {
			if c.Rank() == 1 {
				value(mpi.Recv(ctx, c, buf, 0, 0))
			} else {
				sent, delivered := mpi.IsendTracked(c, buf, 1, 0)
				must(delivered.Free())
				value(sent.Wait(ctx))
			}
			if i%100 == 0 {
				must(c.Barrier(ctx))
			}
		}
		runtime.GC()
		expect(int64(memStats().HeapAlloc-before) < 2<<20, "the heap grew by %d bytes", memStats().HeapAlloc-before)
	},
})
