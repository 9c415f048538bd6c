//go:build !linux || portable

package bootstrap

import (
	"errors"
	"os"
	"time"
)

// These stand in for the functions of system_linux.go. Only hostIdentity has a portable equivalent.

func hostIdentity() (string, error) { return os.Hostname() }

func peerProcess(int) int { return 0 }

func markProcess() error { return errors.ErrUnsupported }

func limitRetransmission(int, time.Duration) error { return nil }

func holdsUnreadOutput(int) bool { return false }
