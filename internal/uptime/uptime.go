// Package uptime has a timer that pauses while its process is stopped.
package uptime

import (
	"sync"
	"time"
)

// AfterFunc calls f once this process has run for d. Time in which it was
// stopped hardly counts, so a suspended job does not find every peer overdue
// when it resumes. Once stop has returned, f is neither running nor going to.
func AfterFunc(d time.Duration, f func()) (stop func()) {
	const slices = 16
	var mu sync.Mutex
	var timer *time.Timer
	left := slices
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(d/slices, func() {
		mu.Lock()
		defer mu.Unlock()
		if left--; left > 0 {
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
