//go:build !linux || portable

package cpu

import (
	"runtime"
	"time"
)

// Yield lets another goroutine have this core, if one is waiting for it.
func Yield() { runtime.Gosched() }

// Nap sleeps for about d.
func Nap(d time.Duration) { time.Sleep(d) }

// Migrate does nothing where threads cannot choose their cores.
func Migrate() {}

// DeferSysmon does nothing where threads have no scheduling policies.
func DeferSysmon() (restoreOthers func()) { return nil }
