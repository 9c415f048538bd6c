package rank

import (
	"math"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// A watchdog implements coll.Watchdog: it has gorun kill a peer that keeps Shrink waiting too
// long.
type watchdog struct {
	boot    *bootstrap.Job
	timeout time.Duration // mpi_shrink_timeout; zero means that no peer is killed
}

// lateWarningAfter takes the place of a timeout of zero. When it expires, gorun only tells the
// user which peer Shrink is waiting for.
const lateWarningAfter = 5 * time.Second

// Watch reports peer to gorun once the given number of timeouts have passed, unless stop is called
// first.
func (w watchdog) Watch(peer, timeouts int) (stop func()) {
	timeout, report := w.timeout, w.boot.PeerOverdue
	if timeout == 0 {
		timeout, report = lateWarningAfter, w.boot.PeerLate
	}
	if time.Duration(timeouts) > math.MaxInt64/timeout {
		return func() {} // too far off for a Duration
	}
	return uptime.AfterFunc(time.Duration(int64(timeouts)*int64(timeout)), func() { report(peer) })
}

// LeftOut tells gorun that a Shrink has ended without peer.
func (w watchdog) LeftOut(peer int) { w.boot.PeerLeftOut(peer) }
