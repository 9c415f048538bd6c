//go:build !tso

package cpu

import "sync/atomic"

// A Word is a word of memory that ranks share. The build tag tso hands its accesses to
// package tso, which tries them in every order.
type Word = atomic.Uint64

// ReleaseLocal is Release for a word that only one process uses, and that the model ignores.
func ReleaseLocal(word *atomic.Uint64, value uint64) { Release(word, value) }
