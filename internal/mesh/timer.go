package mesh

import (
	"context"
	"time"
)

// afterRunning calls f once this process has run for d. Time in which it was
// stopped hardly counts, so a suspended job does not find every peer overdue
// when it resumes. Once stop has returned, f is neither running nor going to.
func afterRunning(d time.Duration, f func()) (stop func()) {
	const slices = 16
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		for range slices {
			if !sleep(ctx, d/slices) {
				return
			}
		}
		f()
	}()
	return func() {
		cancel()
		<-ended
	}
}

// sleep reports whether d passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
