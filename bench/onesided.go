package bench

import (
	"context"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/rma"
)

// Rank 0 works on rank 1's part of an allocated window, under a shared lock, and
// flushes after each operation or window of them.

// An access does one operation on the target, at an offset.
type access[T byte | int64] struct {
	do func(ctx context.Context, target *rma.Remote[T], local []T, offset int) error
	// want is what rank 0 reads back, after so many operations with ones on twos.
	want func(operations int) T
}

func oneSidedBenchmarks() []benchmark {
	put := access[byte]{
		func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error { return rma.Put(r, local, at) },
		func(int) byte { return 1 },
	}
	get := access[byte]{do: func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error { return rma.Get(r, local, at) }}
	accumulate := access[byte]{
		func(_ context.Context, r *rma.Remote[byte], local []byte, at int) error {
			return rma.Accumulate(r, local, at, mpi.Sum)
		},
		func(operations int) byte { return byte(2 + operations) },
	}
	fetchAdd := access[int64]{
		func(ctx context.Context, r *rma.Remote[int64], _ []int64, _ int) error {
			_, err := rma.FetchAdd(ctx, r, 1, 0)
			return err
		},
		func(operations int) int64 { return int64(2 + operations) },
	}
	swap := access[int64]{
		func(ctx context.Context, r *rma.Remote[int64], _ []int64, _ int) error {
			_, err := rma.CompareAndSwap(ctx, r, 2, 1, 0)
			return err
		},
		func(int) int64 { return 1 },
	}
	latency := func(name, title string, measure measurer, oneSize bool) benchmark {
		b := benchmark{name: name, title: title + " Latency", small: effort{10000, 100}, large: effort{1000, 10}, measure: measure, columns: headings("Latency (us)")}
		if b.oneSize = oneSize; oneSize {
			b.sizes = [2]int{8, 8}
		}
		return b
	}
	bandwidth := func(name, title string, measure measurer) benchmark {
		return benchmark{name: name, title: title + " Bandwidth", windowed: true, small: effort{100, 10}, large: effort{20, 2}, measure: measure, columns: headings("Bandwidth (MB/s)")}
	}
	return []benchmark{
		latency("put_latency", "Put", put.measure, false), latency("get_latency", "Get", get.measure, false),
		latency("acc_latency", "Accumulate", accumulate.measure, false),
		latency("fop_latency", "Fetch_and_op", fetchAdd.measure, true), latency("cas_latency", "Compare_and_swap", swap.measure, true),
		bandwidth("put_bw", "Put", put.measure), bandwidth("get_bw", "Get", get.measure),
	}
}

func (a access[T]) measure(ctx context.Context, t *trial) ([]float64, error) {
	local := datatype.Elements[T](t.buffer(t.size * t.window))
	w, err := rma.AllocWindow[T](ctx, t.c, len(local))
	if err != nil {
		return nil, err
	}
	for i := range local {
		local[i], w.Data()[i] = 1, 2
	}
	figure := 0.0
	if err = w.Fence(ctx); err == nil && t.c.Rank() == 0 {
		figure, err = a.work(ctx, t, w, local)
	} else if err == nil {
		err = t.timed(ctx, func(int) error { return nil })
	}
	return []float64{figure}, errors.Join(err, w.Free(ctx))
}

func (a access[T]) work(ctx context.Context, t *trial, w *rma.Window[T], local []T) (figure float64, err error) {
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
	if figure = t.each(t.elapsed); t.benchmark.windowed {
		figure = float64(t.size*t.window) / figure
	}
	want := T(2)
	if a.want != nil && t.validate {
		want, err = a.want(t.warmup+t.iterations), errors.Join(err, rma.Get(target, local, 0))
	}
	if err = errors.Join(err, held.Unlock(ctx)); t.validate && slices.ContainsFunc(local, func(got T) bool { return got != want }) {
		t.wrong++
	}
	return figure, err
}
