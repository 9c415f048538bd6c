//go:build !linux || portable

package bootstrap

import (
	"os"
	"time"
)

func hostIdentity() (string, error) { return os.Hostname() }

func peerProcess(int) int { return 0 }

func limitRetransmission(int, time.Duration) error { return nil }

func holdsUnreadOutput(int) bool { return false }
