// Package mailbox carries events from a transport's background goroutines to its Poll.
//
// Only the caller of Poll may touch a transport's endpoints. A goroutine that has made a
// connection, or seen one end, therefore posts that here and then wakes the rank.
package mailbox

import (
	"sync"
	"sync/atomic"
)

// A Mailbox is a queue with many writers and one reader. Its zero value is empty.
type Mailbox[T any] struct {
	pending atomic.Bool // len(events) > 0, readable without the lock
	mu      sync.Mutex
	events  []T
}

// Post adds an event and then calls wake. In that order no event is missed: a reader
// that found the mailbox empty and went to sleep has a wake-up coming.
func (m *Mailbox[T]) Post(event T, wake func()) {
	m.mu.Lock()
	m.events = append(m.events, event)
	m.pending.Store(true)
	m.mu.Unlock()
	wake()
}

// Pending reports whether there are events to take. It is one load, so every poll can ask.
func (m *Mailbox[T]) Pending() bool { return m.pending.Load() }

// Take removes and returns all the events, oldest first. The caller owns the slice.
func (m *Mailbox[T]) Take() []T {
	m.mu.Lock()
	defer m.mu.Unlock()
	events := m.events
	m.events = nil
	m.pending.Store(false)
	return events
}
