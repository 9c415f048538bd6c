package bench

import (
	"context"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/rma"
)

// In the one-sided benchmarks, rank 0 is the origin and rank 1 the target. The origin holds a
// shared lock on the target's part of an allocated RMA window. An iteration is t.window
// operations, which is one in a latency benchmark, and then a flush.

// An rmaOperation is a one-sided operation to measure.
type rmaOperation[T byte | int64] struct {
	// do performs the operation once, at an offset in the target's memory.
	do func(ctx context.Context, target *rma.Remote[T], local []T, offset int) error
	// want returns the value of the target's elements after that many operations. The local
	// elements start as 1 and the target's as 2. want is nil for a get, which must leave 2 in the
	// local elements.
	want func(operations int) T
}

func oneSidedBenchmarks() []benchmark {
	put := rmaOperation[byte]{
		func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error { return rma.Put(r, local, at) },
		func(int) byte { return 1 },
	}
	get := rmaOperation[byte]{do: func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error { return rma.Get(r, local, at) }}
	accumulate := rmaOperation[byte]{
		func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error {
			return rma.Accumulate(r, local, at, mpi.Sum)
		},
		func(operations int) byte { return byte(2 + operations) },
	}
	fetchAdd := rmaOperation[int64]{
		func(ctx context.Context, r *rma.Remote[int64], _ []int64, _ int) error {
			_, err := rma.FetchAdd(ctx, r, 1, 0)
			return err
		},
		func(operations int) int64 { return int64(2 + operations) },
	}
	swap := rmaOperation[int64]{
		func(ctx context.Context, r *rma.Remote[int64], _ []int64, _ int) error {
			_, err := rma.CompareAndSwap(ctx, r, 2, 1, 0)
			return err
		},
		func(int) int64 { return 1 },
	}
	latency := func(name, title string, measure measureFunc, fixedSize bool) benchmark {
		b := benchmark{name: name, title: title + " Latency", small: iterationCounts{10000, 100}, large: iterationCounts{1000, 10}, measure: measure, columns: headings("Latency (us)")}
		b.fixedSize = fixedSize
		if fixedSize {
			b.sizes = [2]int{8, 8}
		}
		return b
	}
	bandwidth := func(name, title string, measure measureFunc) benchmark {
		return benchmark{name: name, title: title + " Bandwidth", windowed: true, small: iterationCounts{100, 10}, large: iterationCounts{20, 2}, measure: measure, columns: headings("Bandwidth (MB/s)")}
	}
	return []benchmark{
		latency("put_latency", "Put", put.measure, false), latency("get_latency", "Get", get.measure, false),
		latency("acc_latency", "Accumulate", accumulate.measure, false),
		latency("fop_latency", "Fetch_and_op", fetchAdd.measure, true), latency("cas_latency", "Compare_and_swap", swap.measure, true),
		bandwidth("put_bw", "Put", put.measure), bandwidth("get_bw", "Get", get.measure),
	}
}

// measure is the operation's measureFunc. The target only takes part in the collective calls.
func (a rmaOperation[T]) measure(ctx context.Context, t *trial) ([]float64, error) {
	local := datatype.Elements[T](t.buffer(t.size * t.window))
	w, err := rma.AllocWindow[T](ctx, t.c, len(local))
	if err != nil {
		return nil, err
	}
	for i := range local {
		local[i], w.Data()[i] = 1, 2
	}
	figure := 0.0
	err = w.Fence(ctx)
	if err == nil && t.c.Rank() == 0 {
		figure, err = a.runOrigin(ctx, t, w, local)
	} else if err == nil {
		err = t.timed(ctx, func(int) error { return nil })
	}
	return []float64{figure}, errors.Join(err, w.Free(ctx))
}

// runOrigin times the operations on rank 0, and validates the result under -c. It returns the
// microseconds per iteration, or MB/s for a bandwidth benchmark.
func (a rmaOperation[T]) runOrigin(ctx context.Context, t *trial, w *rma.Window[T], local []T) (figure float64, err error) {
	held, err := w.Lock(ctx, rma.Shared, 1)
	if err != nil {
		return 0, err
	}
	target, n := w.At(1), len(local)/t.window
	err = t.timed(ctx, func(iterations int) (err error) {
		for i := 0; i < iterations && err == nil; i++ {
			for j := 0; j < t.window && err == nil; j++ {
				err = a.do(ctx, target, local[j*n:][:n], j*n)
			}
			if err == nil {
				err = target.Flush(ctx)
			}
		}
		return err
	})
	figure = t.microsPerIteration(t.elapsed)
	if t.benchmark.windowed {
		figure = float64(t.size*t.window) / figure
	}
	want := T(2)
	if a.want != nil && t.validate {
		want = a.want(t.warmup + t.iterations)
		err = errors.Join(err, rma.Get(target, local, 0))
	}
	err = errors.Join(err, held.Unlock(ctx))
	if t.validate && slices.ContainsFunc(local, func(got T) bool { return got != want }) {
		t.damaged++
	}
	return figure, err
}
