// Package proc holds the launcher's dealings with processes that differ between
// operating systems: finding, adopting and pinning them.
package proc

import (
	"syscall"

	"golang.org/x/sys/unix"
)

// KillSession kills every process in the session that leader started.
func KillSession(leader int) {
	killed := map[int]bool{}
	for more := true; more; { // again, for what was forked meanwhile
		more = false
		for _, pid := range all() {
			if session, err := unix.Getsid(pid); err == nil && session == leader && !killed[pid] {
				_ = syscall.Kill(pid, syscall.SIGKILL)
				killed[pid], more = true, true
			}
		}
	}
}
