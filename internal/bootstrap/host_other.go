//go:build !linux

package bootstrap

import "os"

func hostIdentity() (string, error) { return os.Hostname() }

func peerProcess(int) int { return 0 }
