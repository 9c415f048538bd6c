//go:build !linux || portable

package cpu

import "runtime"

// Yield lets another goroutine have this core, if one is waiting for it.
func Yield() { runtime.Gosched() }

// Move does nothing where threads cannot choose their cores.
func Move() {}

// DeferSysmon does nothing where threads have no scheduling policies.
func DeferSysmon() (restoreOthers func()) { return nil }
