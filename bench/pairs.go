package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

// A loop is what both ranks of a pair do, so many times.
type loop func(ctx context.Context, e *exchange, iterations int) error

// A figure follows from the whole job's messages a second, a round trip counting as one.
type figure func(t *trial, rate float64) float64

func halfRoundTrip(t *trial, rate float64) float64     { return 1e6 / rate / 2 * float64(t.c.Size()/2) }
func megabytes(t *trial, rate float64) float64         { return float64(t.size) * rate / 1e6 }
func megabytesBothWays(t *trial, rate float64) float64 { return 2 * megabytes(t, rate) }
func messages(_ *trial, rate float64) float64          { return rate }

// betweenPairs pairs each rank of the lower half with one of the upper half.
func betweenPairs(iterate loop, figures ...figure) measurer {
	return func(ctx context.Context, t *trial) (values []float64, err error) {
		bytes, half := t.size*t.buffers(), t.c.Size()/2
		e := &exchange{
			c: t.c, peer: (t.c.Rank() + half) % t.c.Size(), leads: t.c.Rank() < half, size: t.size, window: t.window,
			send: t.buffer(bytes), recv: t.buffer(bytes), ack: make([]byte, 1), requests: make([]mpi.Request, 2*t.window),
		}
		rate, err := t.rate(ctx, e, iterate)
		for _, f := range figures {
			values = append(values, f(t, rate))
		}
		if err == nil && t.validate { // untimed, so that checking leaves the figures alone
			p := &pattern{rank: t.c.Rank(), peer: e.peer}
			e.stride, e.payload = e.size, p
			err = iterate(ctx, e, t.iterations)
			t.wrong = p.wrong
		}
		return values, err
	}
}

// rate returns the messages a second that the leading ranks sent together.
func (t *trial) rate(ctx context.Context, e *exchange, iterate loop) (float64, error) {
	if t.multiple {
		e.stride = e.size
	}
	if t.fresh {
		e.payload = &fresh{}
	}
	if err := t.timed(ctx, func(iterations int) error { return iterate(ctx, e, iterations) }); err != nil {
		return 0, err
	}
	seconds := 0.0
	if e.leads {
		seconds = t.elapsed.Seconds()
	}
	seconds, err := mpi.AllreduceValue(ctx, t.c, seconds, mpi.Sum)
	half := float64(t.c.Size() / 2)
	return half * float64(t.iterations*e.window) / (seconds / half), err
}
