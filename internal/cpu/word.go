//go:build !tso

package cpu

import "sync/atomic"

// A Word is a word of memory that ranks share. Under the build tag tso it is package tso's Word
// instead, so that tests can try its accesses in every order.
type Word = atomic.Uint64

// ReleaseLocal is Release for a word that only one process uses. Such a word stays an atomic.Uint64
// under the build tag tso, and is not modelled.
func ReleaseLocal(word *atomic.Uint64, value uint64) { Release(word, value) }
