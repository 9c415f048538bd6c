// Package uptime has a timer that pauses while its process is stopped.
package uptime

import (
	"sync"
	"time"
)

// AfterFunc calls f, on a goroutine of its own, once this process has run for d. Time in which the
// process was stopped hardly counts, so a suspended job does not find every peer overdue when it
// resumes. Once stop has returned, f is not running and will not run. f must not call stop.
func AfterFunc(d time.Duration, f func()) (stop func()) {
	// The time is counted in slices, each begun when the last has ended. However long the process
	// is stopped, only the slice then under way expires.
	const slices = 16
	var mu sync.Mutex
	var timer *time.Timer
	left := slices // negative if the timer fires after stop
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(d/slices, func() {
		mu.Lock()
		defer mu.Unlock()
		left--
		if left > 0 {
			timer.Reset(d / slices)
		} else if left == 0 {
			f()
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		left = 0
		timer.Stop()
	}
}
