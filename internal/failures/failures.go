// Package failures is a rank's one record of the peers that have failed. Communicators,
// segments and Finalize all read it, and keep no more than how far they have read.
package failures

import (
	"slices"
	"sync"
	"sync/atomic"
)

// A Failure is the end of one peer.
type Failure struct {
	Peer int32
	Err  error
	// HangUp means that it left while this rank was finalizing, and may only have been quicker.
	HangUp bool
}

// A Log is safe from any goroutine, and reading it takes no lock. The zero Log is empty.
type Log struct {
	mu   sync.Mutex
	list atomic.Pointer[[]Failure] // replaced, never changed
}

// All returns the failures in the order of the news, which they keep.
func (l *Log) All() []Failure {
	if list := l.list.Load(); list != nil {
		return *list
	}
	return nil
}

// Add records a failure. Later news of the same peer can only show that it was no hang-up.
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

// Has reports whether a peer has failed.
func (l *Log) Has(peer int) bool { return index(l.All(), peer) >= 0 }

// AnyDeath reports whether some failure was no hang-up.
func (l *Log) AnyDeath() bool {
	return slices.ContainsFunc(l.All(), func(f Failure) bool { return !f.HangUp })
}

func index(list []Failure, peer int) int {
	return slices.IndexFunc(list, func(f Failure) bool { return int(f.Peer) == peer })
}
