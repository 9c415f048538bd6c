// Package stall tells when a job has stopped moving, and explains why.
package stall

import (
	"context"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
)

// Await returns true once every rank has been waiting, and nothing has moved, for
// the given time; or false when ctx ends. If moveFirst is set, it passes over a
// stall that has begun already.
//
// Activities returns one for each rank that is still in the job.
func Await(ctx context.Context, after time.Duration, moveFirst bool, pulses func() []observe.Activity) bool {
	interval := min(max(after/8, 20*time.Millisecond), 2*time.Second)
	var last []observe.Activity
	if moveFirst {
		last = pulses()
	}
	for quietSince, asked := time.Now(), time.Now(); ; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(interval):
		}
		now, elapsed := pulses(), time.Since(asked)
		asked = time.Now()
		switch moved := !slices.EqualFunc(last, now, func(a, b observe.Activity) bool { return a.Moves == b.Moves }); {
		case moved:
			moveFirst = false
			fallthrough
		case moveFirst, !quiet(last, now, elapsed), elapsed > after+10*interval: // the last: we were suspended
			quietSince = asked
		case time.Since(quietSince) >= after:
			return true
		}
		last = now
	}
}

// quiet counts a rank as computing if it uses a tenth of a core, as it may on one
// goroutine while another waits.
func quiet(last, now []observe.Activity, elapsed time.Duration) bool {
	for i, pulse := range now {
		if !pulse.Waiting || pulse.CPU-last[i].CPU > elapsed/10 {
			return false
		}
	}
	return len(now) > 0
}
