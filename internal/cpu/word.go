//go:build !tso

package cpu

import "sync/atomic"

// A Word is a word of memory that ranks share. The build tag tso hands its accesses to
// package tso, which tries them in every order.
type Word = atomic.Uint64
