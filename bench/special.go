package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi"
)

var epoch = time.Now()

// now reads the monotonic clock alone.
func now() time.Duration { return time.Since(epoch) }

var pingEffort = [2]effort{{10000, 100}, {1000, 10}}

func pingBenchmark(name, title, summary string, measure measurer, columns ...string) benchmark {
	return benchmark{name: name, title: title, summary: summary, small: pingEffort[0], large: pingEffort[1], measure: measure, columns: headings(columns...), unchecked: true}
}

func specialBenchmarks() []benchmark {
	const latency = "Latency (us)"
	idle := pingBenchmark("idle", "Latency beside Idle Ranks", "latency while the other ranks, having all talked, wait", measureBesideIdleRanks, latency)
	idle.ranks = twoOrMore
	wake := pingBenchmark("wake", "Wake-up", "a round trip to a rank that has fallen asleep", measureWakeUp, "Median (us)", "99% (us)")
	wake.small, wake.large, wake.sizes = effort{200, 2}, effort{200, 2}, [2]int{8, 8}
	unknown := pingBenchmark("recv_alloc", "Unknown Size", "RecvAlloc beside Recv, with and without a new buffer", measureRecvAlloc, "Recv (us)", "make, Recv (us)", "RecvAlloc (us)")
	unknown.small, unknown.large, unknown.sizes = effort{1000, 10}, effort{20, 2}, [2]int{50_000_000, 50_000_000}
	startup := benchmark{
		name: "startup", title: "Init", summary: "the time that Init takes", ranks: anyNumber, oneSize: true, unchecked: true,
		measure: measureStartup, columns: headings("Avg (ms)", "Min (ms)", "Max (ms)"),
	}
	return []benchmark{
		pingBenchmark("latency_mt", "Multi-threaded Latency", "ping-pong of -t goroutines a rank; the time per message", measureThreads, latency),
		startup,
		pingBenchmark("tracked", "Tracked Send", "the time to IsendTracked's two completions", measureTracked, "Sent (us)", "Delivered (us)"),
		pingBenchmark("views", "Views", "latency of a column and of a face, as views and packed by hand", measureViews, "Column (us)", "By hand (us)", "Face (us)", "By hand (us)"),
		unknown, idle,
		pingBenchmark("posted", "Latency behind Posted Receives", "latency with 10,000 receives posted under other tags", behindQueue(true), latency),
		pingBenchmark("unexpected", "Latency behind Unexpected Messages", "the same with 10,000 messages unreceived", behindQueue(false), latency),
		pingBenchmark("tail", "Tail Latency", "the median and 99th percentile of latency", tail(false), "Median (us)", "99% (us)"),
		pingBenchmark("tail_gc", "Tail Latency with Garbage", "the same while another goroutine allocates", tail(true), "Median (us)", "99% (us)"),
		wake,
		{
			name: "footprint", title: "Footprint", summary: "memory and descriptors of a rank that has talked to its neighbors",
			ranks: anyNumber, oneSize: true, unchecked: true, measure: measureFootprint, columns: headings("Memory (MiB)", "Descriptors"),
		},
	}
}

// pair returns the exchange between ranks 0 and 1.
func (t *trial) pair() *exchange {
	return &exchange{c: t.c, peer: 1 - t.c.Rank(), leads: t.c.Rank() == 0, size: t.size, window: 1, send: t.buffer(t.size), recv: t.buffer(t.size)}
}

func measureThreads(ctx context.Context, t *trial) ([]float64, error) {
	exchanges, errs := make([]*exchange, t.threads), make([]error, t.threads)
	for i := range exchanges {
		exchanges[i] = t.pair()
		exchanges[i].tag = i
	}
	err := t.timed(ctx, func(iterations int) error {
		var all sync.WaitGroup
		for i, e := range exchanges {
			all.Go(func() { errs[i] = pingPong(ctx, e, iterations) })
		}
		all.Wait()
		return errors.Join(errs...)
	})
	return []float64{t.each(t.elapsed) / 2 / float64(t.threads)}, err
}

// initTime is set by Main.
var initTime time.Duration

func measureStartup(ctx context.Context, t *trial) ([]float64, error) {
	all, _, err := mpi.AllgathervAlloc(ctx, t.c, []float64{initTime.Seconds() * 1e3})
	if err != nil {
		return nil, err
	}
	total := 0.0
	for _, millis := range all {
		total += millis
	}
	return []float64{total / float64(len(all)), slices.Min(all), slices.Max(all)}, nil
}

// measureFootprint counts each shared page once over all the ranks that map it.
func measureFootprint(ctx context.Context, t *trial) ([]float64, error) {
	n, me := t.c.Size(), t.c.Rank()
	_, err := mpi.Sendrecv(ctx, t.c, t.buffer(1<<20), (me+1)%n, 0, t.buffer(1<<20), (me+n-1)%n, 0)
	err = errors.Join(err, t.c.Barrier(ctx))
	memory, memoryErr := os.ReadFile("/proc/self/smaps_rollup")
	descriptors, descriptorsErr := os.ReadDir("/proc/self/fd")
	_, proportional, _ := strings.Cut(string(memory), "Pss:")
	var kibibytes float64
	_, scanErr := fmt.Sscan(proportional, &kibibytes)
	means := []float64{kibibytes / 1024 / float64(n), float64(len(descriptors)) / float64(n)}
	return means, errors.Join(err, memoryErr, descriptorsErr, scanErr, mpi.Allreduce(ctx, t.c, means, means, mpi.Sum))
}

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
		free := now()
		if err = errors.Join(err, mpi.WaitAll(ctx, delivered)); i >= 0 {
			untilSent, untilDelivered = untilSent+free-start, untilDelivered+now()-start
		}
	}
	return []float64{t.each(untilSent), t.each(untilDelivered)}, err
}

// measureRecvAlloc has the three ways take turns.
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
		if err = t.c.Barrier(ctx); t.c.Rank() == 1 {
			err = errors.Join(err, mpi.Send(ctx, t.c, buf, 0, 0))
			continue
		}
		start := now()
		if err = errors.Join(err, ways[way]()); i >= 0 {
			micros[way] += t.each(now() - start)
		}
	}
	return micros, err
}

func measureBesideIdleRanks(ctx context.Context, t *trial) (_ []float64, err error) {
	n, me := t.c.Size(), t.c.Rank()
	for step := 1; step < n && err == nil; step++ {
		_, err = mpi.Sendrecv(ctx, t.c, []byte{}, (me+step)%n, 0, []byte{}, (me+n-step)%n, 0)
	}
	if err = errors.Join(err, t.c.Barrier(ctx)); err == nil && me < 2 {
		time.Sleep(100 * time.Millisecond) // for the others to fall asleep
		e := t.pair()
		err = pingPong(ctx, e, t.warmup)
		start := now()
		err = errors.Join(err, pingPong(ctx, e, t.iterations))
		t.elapsed = now() - start
	}
	for rank := 2; rank < n && err == nil; rank++ {
		switch me {
		case 0:
			err = mpi.Send(ctx, t.c, []byte{}, rank, 0)
		case rank:
			_, err = mpi.Recv(ctx, t.c, []byte{}, 0, 0)
		}
	}
	return []float64{t.each(t.elapsed) / 2}, err
}

func behindQueue(posted bool) measurer {
	const depth, firstTag = 10_000, 100
	return func(ctx context.Context, t *trial) ([]float64, error) {
		e := t.pair()
		var requests []mpi.Request
		start := func(receives bool) {
			for tag := firstTag; tag < firstTag+depth; tag++ {
				if receives {
					requests = append(requests, mpi.Irecv(t.c, []byte{}, e.peer, tag))
				} else {
					requests = append(requests, mpi.Isend(t.c, []byte{}, e.peer, tag))
				}
			}
		}
		start(posted)
		err := t.timed(ctx, func(iterations int) error { return pingPong(ctx, e, iterations) })
		start(!posted)
		return []float64{t.each(t.elapsed) / 2}, errors.Join(err, mpi.WaitAll(ctx, requests...))
	}
}

// percentiles times each round trip, after a pause, and returns two of them in microseconds.
func (t *trial) percentiles(ctx context.Context, pause time.Duration) (median, high float64, err error) {
	e, trips := t.pair(), make([]time.Duration, 0, t.warmup+t.iterations)
	for len(trips) < cap(trips) && err == nil {
		if e.leads {
			busyFor(pause)
		}
		start := now()
		err = pingPong(ctx, e, 1)
		trips = append(trips, now()-start)
	}
	if err != nil {
		return 0, 0, err
	}
	trips = trips[t.warmup:]
	slices.Sort(trips)
	return trips[len(trips)/2].Seconds() * 1e6, trips[len(trips)*99/100].Seconds() * 1e6, nil
}

func tail(withGarbage bool) measurer {
	return func(ctx context.Context, t *trial) ([]float64, error) {
		var stop atomic.Bool
		var allocator sync.WaitGroup
		allocator.Go(func() {
			var kept [1024][]byte
			for i := 0; withGarbage && !stop.Load(); i++ {
				kept[i%len(kept)] = make([]byte, 1024)
			}
			runtime.KeepAlive(&kept)
		})
		median, high, err := t.percentiles(ctx, 0)
		stop.Store(true)
		allocator.Wait()
		return []float64{median / 2, high / 2}, err
	}
}

func measureWakeUp(ctx context.Context, t *trial) ([]float64, error) {
	median, high, err := t.percentiles(ctx, 5*time.Millisecond)
	return []float64{median, high}, err
}
