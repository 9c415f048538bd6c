//go:build !linux || portable

package proc

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// Self returns the path of this process's executable.
func Self() (string, error) { return os.Executable() }

// AdoptOrphans does nothing: only Linux hands orphans to an ancestor.
func AdoptOrphans() error { return nil }

// SignalOnParentDeath does nothing: only Linux has such a signal.
func SignalOnParentDeath(*syscall.SysProcAttr, syscall.Signal) {}

// Children lists nothing: without adoption, the caller knows its children.
func Children() []int { return nil }

func all() []int { return nil }

// Cores fails: only Linux pins processes.
func Cores() ([][]int, error) { return nil, errors.ErrUnsupported }

// OnOwnThread runs f: only on Linux do children depend on a thread.
func OnOwnThread(f func()) { f() }

// PinThread fails: only Linux pins processes.
func PinThread([]int) error { return errors.ErrUnsupported }

// RaiseTimerSlack fails: only Linux has timer slack.
func RaiseTimerSlack(time.Duration) error { return errors.ErrUnsupported }
