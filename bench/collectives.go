package bench

import (
	"context"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// A collective is one to measure. Its root is rank 0, and the size is that of a block.
type collective struct {
	name, title          string
	sendsAll, recvsAll   bool // a block for each rank, and not just one
	reduces, toRootAlone bool
	call                 func(ctx context.Context, c *mpi.Comm, b *operands) error
	start                func(c *mpi.Comm, b *operands) mpi.Request // nil if it has no overlap test
}

// operands are bytes, or for a reduction float32s in the same memory.
type operands struct {
	send, recv       []byte
	addends, results []float32
	counts           []int
}

var collectives = []collective{
	{name: "barrier", title: "Barrier",
		call:  func(ctx context.Context, c *mpi.Comm, _ *operands) error { return c.Barrier(ctx) },
		start: func(c *mpi.Comm, _ *operands) mpi.Request { return c.Ibarrier() }},
	{name: "bcast", title: "Broadcast",
		call:  func(ctx context.Context, c *mpi.Comm, b *operands) error { return mpi.Bcast(ctx, c, b.recv, 0) },
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Ibcast(c, b.recv, 0) }},
	{name: "gather", title: "Gather", recvsAll: true, toRootAlone: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Gather(ctx, c, b.send, b.recv, 0)
		}},
	{name: "gatherv", title: "Gatherv", recvsAll: true, toRootAlone: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Gatherv(ctx, c, b.send, b.recv, b.counts, nil, 0)
		}},
	{name: "scatter", title: "Scatter", sendsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Scatter(ctx, c, b.send, b.recv, 0)
		}},
	{name: "scatterv", title: "Scatterv", sendsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Scatterv(ctx, c, b.send, b.counts, nil, b.recv, 0)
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
	{name: "reduce", title: "Reduce", reduces: true, toRootAlone: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Reduce(ctx, c, b.addends, b.results, mpi.Sum, 0)
		}},
	{name: "allreduce", title: "Allreduce", reduces: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.Allreduce(ctx, c, b.addends, b.results, mpi.Sum)
		},
		start: func(c *mpi.Comm, b *operands) mpi.Request { return mpi.Iallreduce(c, b.addends, b.results, mpi.Sum) }},
	{name: "reduce_scatter", title: "Reduce_scatter", reduces: true, sendsAll: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return mpi.ReduceScatter(ctx, c, b.addends, b.results, mpi.Sum)
		}},
}

func collectiveBenchmarks() (blocking []benchmark) {
	var overlapping []benchmark
	for _, k := range collectives {
		b := benchmark{
			name: k.name, title: k.title + " Latency", ranks: anyNumber, sizes: [2]int{1, 1 << 20},
			small: effort{1000, 100}, large: effort{100, 10}, measure: k.measure, columns: headings("Avg Latency (us)"),
		}
		if k.reduces {
			b.sizes[0] = 4
		} else if k.name == "barrier" {
			b.sizes, b.oneSize = [2]int{}, true
		}
		if blocking = append(blocking, b); k.start != nil {
			b.name, b.title, b.measure = "i"+k.name, "Non-blocking "+b.title, k.measureOverlap
			b.columns = headings("Overall (us)", "Compute (us)", "Pure Comm. (us)", "Overlap (%)")
			overlapping = append(overlapping, b)
		}
	}
	return append(blocking, overlapping...)
}

func operand(rank, i int) byte { return byte((rank*31 + i*7) % 251) }

func (k collective) prepare(t *trial) *operands {
	size, b := t.size, &operands{counts: slices.Repeat([]int{t.size}, t.c.Size())}
	if k.reduces {
		size &^= 3
	}
	blocks := map[bool]int{false: 1, true: t.c.Size()}
	b.send, b.recv = t.buffer(size*blocks[k.sendsAll]), t.buffer(size*blocks[k.recvsAll])
	for i := range b.send {
		b.send[i] = operand(t.c.Rank(), i)
	}
	if k.reduces {
		b.addends, b.results = datatype.Elements[float32](b.send), datatype.Elements[float32](b.recv)
		for i := range b.addends {
			b.addends[i] = float32(operand(t.c.Rank(), i))
		}
	}
	if k.name == "bcast" {
		copy(b.recv, b.send)
	}
	return b
}

// holds checks the result of the last call.
func (k collective) holds(t *trial, b *operands) bool {
	first := 0 // the place of this rank's block in a send buffer
	if k.sendsAll {
		first = t.c.Rank()
	}
	for i, result := range b.results {
		for rank := range t.c.Size() {
			result -= float32(operand(rank, first*len(b.results)+i))
		}
		if result != 0 {
			return false
		}
	}
	for i := 0; !k.reduces && i < len(b.recv); i++ {
		if b.recv[i] != operand(i/t.size, first*t.size+i%t.size) {
			return false
		}
	}
	return true
}

// mean times each call alone, with a barrier between them, and averages over the ranks.
func (k collective) mean(ctx context.Context, t *trial, b *operands, call func() error) (micros float64, err error) {
	var total time.Duration
	for i := -t.warmup; i < t.iterations && err == nil; i++ {
		start := now()
		if err = call(); i >= 0 {
			total += now() - start
		}
		if err == nil && k.name != "barrier" {
			err = t.c.Barrier(ctx)
		}
	}
	if err != nil {
		return 0, err
	}
	if t.validate && (t.c.Rank() == 0 || !k.toRootAlone) && !k.holds(t, b) {
		t.wrong++
	}
	sum, err := mpi.AllreduceValue(ctx, t.c, t.each(total), mpi.Sum)
	return sum / float64(t.c.Size()), err
}

func (k collective) measure(ctx context.Context, t *trial) ([]float64, error) {
	b := k.prepare(t)
	micros, err := k.mean(ctx, t, b, func() error { return k.call(ctx, t.c, b) })
	return []float64{micros}, err
}

// measureOverlap times the collective alone, and then with that much computing
// between its start and its wait. The computing makes no calls.
func (k collective) measureOverlap(ctx context.Context, t *trial) ([]float64, error) {
	b, compute := k.prepare(t), time.Duration(0)
	call := func() error {
		req := k.start(t.c, b)
		busyFor(compute)
		_, err := req.Wait(ctx)
		return err
	}
	pure, err := k.mean(ctx, t, b, call)
	if err != nil {
		return nil, err
	}
	compute = time.Duration(pure * 1e3)
	overall, err := k.mean(ctx, t, b, call)
	return []float64{overall, pure, pure, min(max(100*(2-overall/pure), 0), 100)}, err
}
