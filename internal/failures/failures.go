// Package failures is a rank's one record of the peers that have failed. Entries are only ever
// added to the end of the [Log], so its readers (communicators, one-sided segments and Finalize)
// keep no copy, only how far they have read.
package failures

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Failure records that one peer is gone.
type Failure struct {
	Peer int32 // its rank in the job
	Err  error
	// HangUp means that the peer's connection ended while this rank was finalizing. The peer may
	// only have finished first, so this does not count as a death.
	HangUp bool
}

// A Log lists the failed peers, each once. It is safe from any goroutine, and reading it takes no
// lock. The zero Log is empty.
type Log struct {
	mu   sync.Mutex                // serializes Add
	list atomic.Pointer[[]Failure] // Add stores a new slice, and never changes a stored one
}

// All returns the failures in the order in which they were added. A failure keeps its index for
// ever. The caller must not change the slice.
func (l *Log) All() []Failure {
	if list := l.list.Load(); list != nil {
		return *list
	}
	return nil
}

// Add records a failure. If the peer is in the log already, the first entry stays, except that its
// HangUp is cleared if f is a death.
func (l *Log) Add(f Failure) {
	l.mu.Lock()
	defer l.mu.Unlock()
	list := slices.Clone(l.All())
	if i := index(list, int(f.Peer)); i < 0 {
		list = append(list, f)
	} else if !f.HangUp {
		list[i].HangUp = false
	}
	l.list.Store(&list)
}

// Has reports whether peer is in the log, as a death or as a hang-up.
func (l *Log) Has(peer int) bool { return index(l.All(), peer) >= 0 }

// AnyDeath reports whether the log has a failure that is not a hang-up.
func (l *Log) AnyDeath() bool {
	return slices.ContainsFunc(l.All(), func(f Failure) bool { return !f.HangUp })
}

func index(list []Failure, peer int) int {
	return slices.IndexFunc(list, func(f Failure) bool { return int(f.Peer) == peer })
}
