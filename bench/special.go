package bench

import (
	"context"
	"errors"
	"time"

	"github.com/gorun-mpi/mpi"
)

// specialBenchmark returns a benchmark for two ranks that has the iteration counts of "latency",
// and no validation.
func specialBenchmark(name, title, summary string, measure measureFunc, columns ...string) benchmark {
	return benchmark{
		name: name, title: title, summary: summary, noValidation: true,
		small: iterationCounts{10000, 100}, large: iterationCounts{1000, 10},
		measure: measure, columns: headings(columns...),
	}
}

// specialBenchmarks returns the benchmarks that belong to no family.
func specialBenchmarks() []benchmark {
	const latency = "Latency (us)"
	idle := specialBenchmark("idle", "Latency beside Idle Ranks", "latency while the other ranks, having all talked, wait", measureBesideIdleRanks, latency)
	idle.ranks = twoOrMore
	wake := specialBenchmark("wake", "Wake-up", "a round trip to a rank that has fallen asleep", measureWakeUp, "Median (us)", "99% (us)")
	wake.small, wake.large = iterationCounts{200, 2}, iterationCounts{200, 2}
	wake.sizes = [2]int{8, 8}
	recvAlloc := specialBenchmark("recv_alloc", "Unknown Size", "RecvAlloc beside Recv, with and without a new buffer", measureRecvAlloc, "Recv (us)", "make, Recv (us)", "RecvAlloc (us)")
	recvAlloc.small, recvAlloc.large = iterationCounts{1000, 10}, iterationCounts{20, 2}
	recvAlloc.sizes = [2]int{50_000_000, 50_000_000}
	startup := benchmark{
		name: "startup", title: "Init", summary: "the time that Init takes", ranks: anyNumber, fixedSize: true, noValidation: true,
		measure: measureStartup, columns: headings("Avg (ms)", "Min (ms)", "Max (ms)"),
	}
	return []benchmark{
		specialBenchmark("latency_mt", "Multi-threaded Latency", "ping-pong of -t goroutines a rank; the time per message", measureThreads, latency),
		startup,
		specialBenchmark("tracked", "Tracked Send", "the time to IsendTracked's two completions", measureTracked, "Sent (us)", "Delivered (us)"),
		specialBenchmark("views", "Views", "latency of a column and of a face, as views and packed by hand", measureViews, "Column (us)", "By hand (us)", "Face (us)", "By hand (us)"),
		recvAlloc, idle,
		specialBenchmark("posted", "Latency behind Posted Receives", "latency with 10,000 receives posted under other tags", latencyBehindQueue(true), latency),
		specialBenchmark("unexpected", "Latency behind Unexpected Messages", "the same with 10,000 messages unreceived", latencyBehindQueue(false), latency),
		specialBenchmark("tail", "Tail Latency", "the median and 99th percentile of latency", tailLatency(false), "Median (us)", "99% (us)"),
		specialBenchmark("tail_gc", "Tail Latency with Garbage", "the same while another goroutine allocates", tailLatency(true), "Median (us)", "99% (us)"),
		wake,
		{
			name: "footprint", title: "Footprint", summary: "memory and descriptors of a rank that has talked to its neighbors",
			ranks: anyNumber, fixedSize: true, noValidation: true, measure: measureFootprint, columns: headings("Memory (MiB)", "Descriptors"),
		},
	}
}

// measureTracked returns the mean time from IsendTracked to each of its two completions: sent, when
// the buffer may be reused, and delivered.
func measureTracked(ctx context.Context, t *trial) (_ []float64, err error) {
	buf := t.buffer(t.size)
	var untilSent, untilDelivered time.Duration
	for i := -t.warmup; i < t.iterations && err == nil; i++ {
		if t.c.Rank() == 1 {
			_, err = mpi.Recv(ctx, t.c, buf, 0, 0)
			continue
		}
		start := now()
		sent, delivered := mpi.IsendTracked(t.c, buf, 1, 0)
		_, err = sent.Wait(ctx)
		sentAt := now()
		err = errors.Join(err, mpi.WaitAll(ctx, delivered))
		if i >= 0 {
			untilSent, untilDelivered = untilSent+sentAt-start, untilDelivered+now()-start
		}
	}
	return []float64{t.microsPerIteration(untilSent), t.microsPerIteration(untilDelivered)}, err
}

// measureRecvAlloc times three ways to receive a message: Recv into a reused buffer, Recv into a
// new buffer, and RecvAlloc. The ways alternate, so that all meet the same state of the machine.
func measureRecvAlloc(ctx context.Context, t *trial) (_ []float64, err error) {
	buf := t.buffer(t.size)
	ways := []func() error{
		func() error { _, err := mpi.Recv(ctx, t.c, buf, 1, 0); return err },
		func() error { _, err := mpi.Recv(ctx, t.c, make([]byte, t.size), 1, 0); return err },
		func() error { _, _, err := mpi.RecvAlloc[byte](ctx, t.c, 1, 0); return err },
	}
	micros := make([]float64, len(ways))
	for i := -t.warmup * len(ways); i < t.iterations*len(ways) && err == nil; i++ {
		way := (i + t.warmup*len(ways)) % len(ways)
		err = t.c.Barrier(ctx)
		if t.c.Rank() == 1 {
			err = errors.Join(err, mpi.Send(ctx, t.c, buf, 0, 0))
			continue
		}
		start := now()
		err = errors.Join(err, ways[way]())
		if i >= 0 {
			micros[way] += t.microsPerIteration(now() - start)
		}
	}
	return micros, err
}
