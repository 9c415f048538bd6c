//go:build !portable

package bootstrap

import (
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// hostIdentity returns a string that is equal for the processes that share abstract Unix sockets:
// those in one network namespace of one running kernel.
func hostIdentity() (string, error) {
	boot, bootErr := os.ReadFile("/proc/sys/kernel/random/boot_id")
	network, networkErr := os.Readlink("/proc/self/ns/net")
	if err := errors.Join(bootErr, networkErr); err != nil {
		return "", fmt.Errorf("finding the ranks that share this host needs /proc mounted: %w", err)
	}
	return string(boot) + network, nil
}

// peerProcess returns the id of the process that made the Unix socket pair that fd belongs to, or
// 0 if that process lies outside this PID namespace.
func peerProcess(fd int) int {
	credentials, err := unix.GetsockoptUcred(fd, unix.SOL_SOCKET, unix.SO_PEERCRED)
	if err != nil {
		return 0
	}
	return int(credentials.Pid)
}

// markProcess gives this process a mapping called rankMark, which lasts until it exits or execs.
func markProcess() error {
	fd, err := unix.MemfdCreate(rankMark, unix.MFD_CLOEXEC)
	if err != nil {
		return err
	}
	defer func() { _ = unix.Close(fd) }()
	_, err = unix.Mmap(fd, 0, 1, unix.PROT_NONE, unix.MAP_PRIVATE)
	return err
}

// limitRetransmission makes a TCP connection fail when its data has gone unacknowledged for limit.
// Keep-alives cover only an idle connection.
func limitRetransmission(fd int, limit time.Duration) error {
	return unix.SetsockoptInt(fd, unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, int(limit.Milliseconds()))
}

// holdsUnreadOutput reports whether fd is a pipe whose reader has yet to catch up.
func holdsUnreadOutput(fd int) bool {
	var status unix.Stat_t
	if unix.Fstat(fd, &status) != nil || status.Mode&unix.S_IFMT != unix.S_IFIFO {
		return false
	}
	unread, err := unix.IoctlGetUint32(fd, unix.TIOCINQ)
	return err == nil && unread > 0
}
