// Package stall detects that a job has stopped moving, and explains why.
//
// [Await] and [Watch] sample the ranks' activity until all wait and nothing moves (detect.go).
// [Report] then turns the ranks' states into text: what each rank waits for (report.go), and the
// likely causes (causes.go). gorun and mpitest do this for a whole job, and a rank can do it for
// itself.
package stall

import (
	"context"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
)

// Await returns true once every rank has been waiting, and nothing has moved, for the time after.
// It returns false when ctx ends.
//
// Await calls sample at intervals. sample returns an Activity for each rank that is still in the
// job.
func Await(ctx context.Context, after time.Duration, sample func() []observe.Activity) bool {
	return await(ctx, after, false, sample)
}

// Watch calls report at each stall, as [Await] finds them, and returns when ctx ends. After a
// report, something must move before there is another.
func Watch(ctx context.Context, after time.Duration, sample func() []observe.Activity, report func()) {
	for reported := false; ; reported = true {
		stalled := await(ctx, after, reported, sample)
		if !stalled {
			return
		}
		report()
	}
}

// await is Await, but if skipCurrent is set, something must move before a stall counts.
func await(ctx context.Context, after time.Duration, skipCurrent bool, sample func() []observe.Activity) bool {
	interval := min(max(after/8, 20*time.Millisecond), 2*time.Second)
	var last []observe.Activity
	if skipCurrent {
		last = sample()
	}
	quietSince, sampledAt := time.Now(), time.Now()
	for {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(interval):
		}
		now := sample()
		elapsed := time.Since(sampledAt)
		sampledAt = time.Now()
		moved := !slices.EqualFunc(last, now, func(a, b observe.Activity) bool { return a.Moves == b.Moves })
		suspended := elapsed > after+10*interval // this process was stopped, and perhaps the job with it
		switch {
		case moved:
			skipCurrent = false
			quietSince = sampledAt
		case skipCurrent, !allIdle(last, now, elapsed), suspended:
			quietSince = sampledAt
		case time.Since(quietSince) >= after:
			return true
		}
		last = now
	}
}

// allIdle reports whether every rank is waiting now, and has not been computing since the last
// sample, which must list the same ranks. A rank may compute on one goroutine while another waits,
// so a rank that has used more than a tenth of a core is not idle.
func allIdle(last, now []observe.Activity, elapsed time.Duration) bool {
	for i, activity := range now {
		if !activity.Waiting || activity.CPU-last[i].CPU > elapsed/10 {
			return false
		}
	}
	return len(now) > 0
}
