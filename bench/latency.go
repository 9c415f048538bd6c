package bench

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi"
)

// The benchmarks in this file time a ping-pong between ranks 0 and 1 under special conditions.

// newExchange returns this rank's side of a ping-pong between ranks 0 and 1.
func (t *trial) newExchange() *exchange {
	return &exchange{c: t.c, peer: 1 - t.c.Rank(), sendsFirst: t.c.Rank() == 0, size: t.size, window: 1, send: t.buffer(t.size), recv: t.buffer(t.size)}
}

// measureThreads runs -t ping-pongs at once, each with its own goroutine, tag and buffers. The
// figure is the elapsed time divided by the messages of all of them.
func measureThreads(ctx context.Context, t *trial) ([]float64, error) {
	exchanges, errs := make([]*exchange, t.threads), make([]error, t.threads)
	for i := range exchanges {
		exchanges[i] = t.newExchange()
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
	return []float64{t.microsPerIteration(t.elapsed) / 2 / float64(t.threads)}, err
}

// measureBesideIdleRanks measures the latency between ranks 0 and 1 when they are connected to many
// silent peers. Every rank first exchanges a message with every other. Ranks 2 and up then block in
// Recv until rank 0 releases them.
func measureBesideIdleRanks(ctx context.Context, t *trial) (_ []float64, err error) {
	n, me := t.c.Size(), t.c.Rank()
	for step := 1; step < n && err == nil; step++ {
		_, err = mpi.Sendrecv(ctx, t.c, []byte{}, (me+step)%n, 0, []byte{}, (me+n-step)%n, 0)
	}
	err = errors.Join(err, t.c.Barrier(ctx))
	if err == nil && me < 2 {
		time.Sleep(100 * time.Millisecond) // for the others to fall asleep
		e := t.newExchange()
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
	return []float64{t.microsPerIteration(t.elapsed) / 2}, err
}

// latencyBehindQueue returns a measureFunc for latency while a matching queue holds 10,000 entries
// with other tags: posted receives if posted is true, and otherwise unexpected messages.
func latencyBehindQueue(posted bool) measureFunc {
	const depth, firstTag = 10_000, 100
	return func(ctx context.Context, t *trial) ([]float64, error) {
		e := t.newExchange()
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
		start(!posted) // match the queued entries, so that every request completes
		return []float64{t.microsPerIteration(t.elapsed) / 2}, errors.Join(err, mpi.WaitAll(ctx, requests...))
	}
}

// roundTripPercentiles times each round trip of a ping-pong alone, and returns the median and the
// 99th percentile in microseconds. Rank 0 computes for pause before each round trip.
func (t *trial) roundTripPercentiles(ctx context.Context, pause time.Duration) (median, high float64, err error) {
	e, trips := t.newExchange(), make([]time.Duration, 0, t.warmup+t.iterations)
	for len(trips) < cap(trips) && err == nil {
		if e.sendsFirst {
			computeFor(pause)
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

// tailLatency returns a measureFunc for the median and 99th percentile of one-way latency. With
// withGarbage, another goroutine allocates all the while, to keep the garbage collector running.
func tailLatency(withGarbage bool) measureFunc {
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
		median, high, err := t.roundTripPercentiles(ctx, 0)
		stop.Store(true)
		allocator.Wait()
		return []float64{median / 2, high / 2}, err
	}
}

// measureWakeUp times round trips that follow a pause long enough for rank 1 to park.
func measureWakeUp(ctx context.Context, t *trial) ([]float64, error) {
	median, high, err := t.roundTripPercentiles(ctx, 5*time.Millisecond)
	return []float64{median, high}, err
}
