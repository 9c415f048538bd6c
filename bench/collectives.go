package bench

import (
	"context"
	"errors"
	"time"

	"github.com/gorun-mpi/mpi"
)

// A collective describes a collective operation to measure. The trial's size is that of one rank's
// block, or for a reduction that of the whole vector.
type collective struct {
	name, title        string
	sendsAll, recvsAll bool // the send or receive buffer has a block for each rank
	fromRoot, toRoot   bool // the root alone sends, or alone receives
	reduces, empty     bool // the operation adds float32s; the operation carries no data
	sparse             bool // only some of the blocks arrive
	call               func(ctx context.Context, c *mpi.Comm, b *operands) error
	start              func(c *mpi.Comm, b *operands) mpi.Request // the nonblocking form; nil if there is no overlap benchmark
}

var collectives = []collective{
	{name: "barrier", title: "Barrier", empty: true,
		call:  func(ctx context.Context, c *mpi.Comm, _ *operands) error { return c.Barrier(ctx) },
		start: func(c *mpi.Comm, _ *operands) mpi.Request { return c.Ibarrier() }},
	{name: "bcast", title: "Broadcast", fromRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Bcast(ctx, c, b.broadcast(c), b.root)
		},
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Ibcast(c, b.broadcast(c), b.root) }},
	{name: "gather", title: "Gather", recvsAll: true, toRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Gather(ctx, c, b.send, b.recv, b.root)
		}},
	{name: "gatherv", title: "Gatherv", recvsAll: true, toRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Gatherv(ctx, c, b.send, b.recv, b.counts, nil, b.root)
		}},
	{name: "scatter", title: "Scatter", sendsAll: true, fromRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Scatter(ctx, c, b.send, b.recv, b.root)
		}},
	{name: "scatterv", title: "Scatterv", sendsAll: true, fromRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Scatterv(ctx, c, b.send, b.counts, nil, b.recv, b.root)
		}},
	{name: "allgather", title: "Allgather", recvsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Allgather(ctx, c, b.send, b.recv)
		},
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Iallgather(c, b.send, b.recv) }},
	{name: "allgatherv", title: "Allgatherv", recvsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Allgatherv(ctx, c, b.send, b.recv, b.counts, nil)
		}},
	{name: "alltoall", title: "All-to-All", sendsAll: true, recvsAll: true,
		call:  func(ctx context.Context, c *mpi.Comm, b *operands) error { return mpi.Alltoall(ctx, c, b.send, b.recv) },
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Ialltoall(c, b.send, b.recv) }},
	{name: "alltoallv", title: "All-to-Allv", sendsAll: true, recvsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Alltoallv(ctx, c, b.send, b.counts, nil, b.recv, b.counts, nil)
		}},
	{name: "reduce", title: "Reduce", reduces: true, toRoot: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Reduce(ctx, c, b.addends, b.results, mpi.Sum, b.root)
		}},
	{name: "allreduce", title: "Allreduce", reduces: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Allreduce(ctx, c, b.addends, b.results, mpi.Sum)
		},
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Iallreduce(c, b.addends, b.results, mpi.Sum) }},
	{name: "reduce_scatter", title: "Reduce_scatter", reduces: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.ReduceScatterv(ctx, c, b.addends, b.results, b.counts, mpi.Sum)
		}},
}

// collectiveBenchmarks returns a latency benchmark for every collective, followed by an overlap
// benchmark for each one that has a start function.
func collectiveBenchmarks() (blocking []benchmark) {
	var overlapping []benchmark
	for _, k := range collectives {
		b := k.benchmark()
		blocking = append(blocking, b)
		if k.start != nil {
			b.name, b.title = "i"+k.name, "Non-blocking "+b.title
			b.measure = k.measureOverlap
			b.columns = headings("Overall (us)", "Compute (us)", "Pure Comm. (us)", "Overlap (%)")
			overlapping = append(overlapping, b)
		}
	}
	return append(blocking, overlapping...)
}

// benchmark returns the benchmark that measures the latency of k.call.
func (k collective) benchmark() benchmark {
	b := benchmark{
		name: k.name, title: k.title + " Latency", ranks: anyNumber, sizes: [2]int{1, 1 << 20},
		small: iterationCounts{1000, 100}, large: iterationCounts{100, 10}, measure: k.measure, columns: headings("Avg Latency (us)"),
	}
	if k.reduces {
		b.sizes[0] = 4
	} else if k.empty {
		b.sizes, b.fixedSize = [2]int{}, true
	}
	return b
}

// measure is the measureFunc for the mean latency of k.call, over all calls and ranks.
func (k collective) measure(ctx context.Context, t *trial) (_ []float64, err error) {
	b := k.prepare(t)
	call := func() error { return k.call(ctx, t.c, b) }
	if t.fresh {
		err = t.timed(ctx, func(iterations int) error { return k.runBackToBack(ctx, t.c, b, iterations) })
	} else {
		t.elapsed, err = k.timeEachCall(ctx, t, call)
	}
	if err != nil {
		return nil, err
	}
	means, err := t.meanOverRanks(ctx, t.elapsed)
	return means, errors.Join(err, k.validate(t, b, call))
}

// timeEachCall follows OSU's method: it times each call alone, with an untimed barrier after each
// call that carries data. It returns the total time of the calls after the warm-up.
func (k collective) timeEachCall(ctx context.Context, t *trial, call func() error) (total time.Duration, err error) {
	for i := -t.warmup; i < t.iterations && err == nil; i++ {
		start := now()
		err = call()
		if i >= 0 {
			total += now() - start
		}
		if err == nil && !k.empty {
			err = t.c.Barrier(ctx)
		}
	}
	return total, err
}

// runBackToBack is the loop for --fresh. It writes the data before each call and reads the result
// after it, with no barriers. The root moves to the next rank with each call, because a fixed root
// could run ahead of the other ranks.
func (k collective) runBackToBack(ctx context.Context, c *mpi.Comm, b *operands, iterations int) error {
	for i := range iterations {
		b.root = i % c.Size()
		if !k.fromRoot || c.Rank() == b.root {
			b.data.write(b.send)
		}
		if err := k.call(ctx, c, b); err != nil {
			return err
		}
		if k.receives(c, b) {
			b.data.read(b.recv)
		}
	}
	return nil
}

// measureOverlap measures how much of a nonblocking collective can be hidden behind computation. It
// first times start and Wait alone, which gives the pure communication time. It then times them
// with that much computation in between. The computation makes no MPI calls.
func (k collective) measureOverlap(ctx context.Context, t *trial) ([]float64, error) {
	b := k.prepare(t)
	call := func() error {
		_, err := k.start(t.c, b).Wait(ctx)
		return err
	}
	pure, err := k.timeEachCall(ctx, t, call)
	if err != nil {
		return nil, err
	}
	var computing time.Duration
	calls, work := 0, pure/time.Duration(t.iterations)
	overall, err := k.timeEachCall(ctx, t, func() error {
		req, start := k.start(t.c, b), now()
		computeFor(work)
		calls++
		if calls > t.warmup {
			computing += now() - start
		}
		_, err := req.Wait(ctx)
		return err
	})
	if err != nil {
		return nil, err
	}
	means, err := t.meanOverRanks(ctx, overall, computing, pure)
	return append(means, overlap(means[0], means[1], means[2])), errors.Join(err, k.validate(t, b, call))
}

// overlap returns the percentage of the pure communication time that the computation hid.
func overlap(overall, computing, pure float64) float64 {
	return max(100*(1-(overall-computing)/pure), 0)
}

// meanOverRanks turns each total into microseconds per iteration, averaged over the ranks. Every
// rank must call it.
func (t *trial) meanOverRanks(ctx context.Context, totals ...time.Duration) (micros []float64, err error) {
	for _, total := range totals {
		micros = append(micros, t.microsPerIteration(total)/float64(t.c.Size()))
	}
	return micros, mpi.Allreduce(ctx, t.c, micros, micros, mpi.Sum)
}
