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

// traceFlushInterval is how often a rank sends its trace to gorun, and so the most of the trace
// that is lost if the rank is killed.
const traceFlushInterval = 100 * time.Millisecond

// startRecorder creates the Recorder if gorun has asked for the times of calls or for a trace. For
// a trace it also starts the goroutine that flushes the events until ctx ends, and returns the
// PML's trace hook. Otherwise it returns nil.
func (rt *Runtime) startRecorder(ctx context.Context, boot *bootstrap.Job, topics []string) func(pml.Event) {
	if !slices.Contains(topics, observe.TopicTrace) {
		if slices.Contains(topics, observe.TopicCalls) {
			rt.Recorder = observe.NewRecorder(nil)
		}
		return nil
	}
	batch := observe.Batch{Host: boot.Hosts[rt.Rank]}
	batch.Offset, batch.Uncertain = clockOffset(ctx, boot)
	rt.Recorder = observe.NewRecorder(func(events []observe.Event) {
		batch.Events = events
		_ = boot.Report(ctx, observe.TopicTrace, observe.Encode(batch)) // best effort
	})
	rt.reporters.Go(func() { every(ctx, traceFlushInterval, rt.Recorder.Flush) })
	return rt.traceHook()
}

// traceHook returns the function through which the PML records its messages. The PML calls it
// with the engine locked.
//
// A departure is given the time of the Offered step before it. By the time that the transport has
// taken a message, the receiver may have matched it, and the trace would show it arriving before
// it left.
func (rt *Runtime) traceHook() func(pml.Event) {
	var at time.Time // of the latest step other than Left
	return func(e pml.Event) {
		kind := observe.Left
		if e.Step != pml.Left {
			at = time.Now()
			kind = observe.Matched
		}
		if e.Step != pml.Offered {
			rt.Recorder.RecordMessage(at, observe.Event{Kind: kind, Peer: int(e.Peer), Tag: int(e.Tag), Bytes: e.Bytes, Ordinal: e.Ordinal})
		}
	}
}

// clockOffset estimates what must be added to this host's clock to get gorun's, and the error of
// the estimate. It asks gorun for the time repeatedly and keeps the answer with the shortest round
// trip. As NTP does, it assumes that gorun read its clock halfway through that trip.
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
