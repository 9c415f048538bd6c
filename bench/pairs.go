package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

// A pairLoop runs one rank's side of a point-to-point pattern for a number of iterations.
type pairLoop func(ctx context.Context, e *exchange, iterations int) error

// A columnFunc computes one column of the table from the whole job's rate in messages per second.
// In a ping-pong, a round trip counts as one message.
type columnFunc func(t *trial, rate float64) float64

func halfRoundTrip(t *trial, rate float64) float64     { return 1e6 / rate / 2 * float64(t.c.Size()/2) }
func bandwidth(t *trial, rate float64) float64         { return float64(t.size) * rate / 1e6 }
func bandwidthBothWays(t *trial, rate float64) float64 { return 2 * bandwidth(t, rate) }
func messageRate(_ *trial, rate float64) float64       { return rate }

// betweenPairs returns a measureFunc that pairs rank r of the lower half with rank r + size/2,
// times iterate on all pairs at once, and computes each of the figures from their rate. Under -c it
// then repeats the iterations with every byte checked.
func betweenPairs(iterate pairLoop, figures ...columnFunc) measureFunc {
	return func(ctx context.Context, t *trial) (values []float64, err error) {
		bytes, half := t.size*t.buffers(), t.c.Size()/2
		e := &exchange{
			c: t.c, peer: (t.c.Rank() + half) % t.c.Size(), sendsFirst: t.c.Rank() < half, size: t.size, window: t.window,
			send: t.buffer(bytes), recv: t.buffer(bytes), ack: make([]byte, 1), requests: make([]mpi.Request, 2*t.window),
		}
		rate, err := t.measureRate(ctx, e, iterate)
		for _, f := range figures {
			values = append(values, f(t, rate))
		}
		if err == nil && t.validate { // untimed, so that checking leaves the figures alone
			p := &patternPayload{rank: t.c.Rank(), peer: e.peer}
			e.stride, e.payload = e.size, p
			err = iterate(ctx, e, t.iterations)
			t.damaged = p.damaged
		}
		return values, err
	}
}

// measureRate times iterate, and returns the messages per second that the lower ranks of all pairs
// sent together, over the mean of their times.
func (t *trial) measureRate(ctx context.Context, e *exchange, iterate pairLoop) (float64, error) {
	if t.multiple {
		e.stride = e.size
	}
	if t.fresh {
		e.payload = &freshPayload{}
	}
	if err := t.timed(ctx, func(iterations int) error { return iterate(ctx, e, iterations) }); err != nil {
		return 0, err
	}
	seconds := 0.0
	if e.sendsFirst {
		seconds = t.elapsed.Seconds()
	}
	seconds, err := mpi.AllreduceValue(ctx, t.c, seconds, mpi.Sum)
	half := float64(t.c.Size() / 2)
	return half * float64(t.iterations*e.window) / (seconds / half), err
}
