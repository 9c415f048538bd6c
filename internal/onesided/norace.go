//go:build !race

package onesided

import "sync/atomic"

func releasing(*atomic.Uint64) {}

func acquired(*atomic.Uint64) {}
