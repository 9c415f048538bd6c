package rank

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/pml"
)

// shipEvery is the most of its trace that a rank loses when it is killed.
const shipEvery = 100 * time.Millisecond

// record starts the recorder if gorun's topics need one, and returns the PML's hook.
func (m *Runtime) record(ctx context.Context, boot *bootstrap.Job, topics []string) func(pml.Event) {
	if !slices.Contains(topics, observe.TopicTrace) {
		if slices.Contains(topics, observe.TopicCalls) {
			m.Recorder = observe.NewRecorder(nil)
		}
		return nil
	}
	batch := observe.Batch{Host: boot.Hosts[m.Rank]}
	batch.Offset, batch.Uncertain = clockOffset(ctx, boot)
	m.Recorder = observe.NewRecorder(func(events []observe.Event) {
		batch.Events = events
		_ = boot.Report(ctx, observe.TopicTrace, observe.Encode(batch)) // without gorun there is no file to add to
	})
	m.helpers.Go(func() {
		for ticks := time.Tick(shipEvery); ; m.Recorder.Flush() {
			select {
			case <-ctx.Done():
				return
			case <-ticks:
			}
		}
	})
	var at time.Time
	return func(e pml.Event) {
		kind := observe.Left
		if e.Step != pml.Left {
			at, kind = time.Now(), observe.Matched
		}
		if e.Step != pml.Offered {
			m.Recorder.Mark(at, observe.Event{Kind: kind, Peer: int(e.Peer), Tag: int(e.Tag), Bytes: e.Bytes, Ordinal: e.Ordinal})
		}
	}
}

// clockOffset asks gorun the time, and trusts the quickest of several answers.
func clockOffset(ctx context.Context, boot *bootstrap.Job) (offset, uncertain time.Duration) {
	uncertain = math.MaxInt64
	for range 16 {
		asked := time.Now()
		theirs, err := boot.Clock(ctx)
		if half := time.Since(asked) / 2; err == nil && half < uncertain {
			offset, uncertain = theirs.Sub(asked.Add(half)), half
		}
	}
	return offset, uncertain
}
