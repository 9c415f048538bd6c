package rank

import (
	"context"
	"time"
)

// every calls f at each interval, and returns when ctx ends.
func every(ctx context.Context, interval time.Duration, f func()) {
	ticks := time.Tick(interval)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			f()
		}
	}
}
