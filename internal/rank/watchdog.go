package rank

import (
	"math"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/bootstrap"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// A watchdog implements coll.Watchdog, by telling gorun.
type watchdog struct {
	boot    *bootstrap.Job
	timeout time.Duration // zero for none
}

// shrinkPatience takes the place of a timeout of zero. The peer is then only named.
const shrinkPatience = 5 * time.Second

func (w watchdog) Watch(peer, timeouts int) (stop func()) {
	timeout, complain := w.timeout, w.boot.PeerOverdue
	if timeout == 0 {
		timeout, complain = shrinkPatience, w.boot.PeerLate
	}
	if time.Duration(timeouts) > math.MaxInt64/timeout {
		return func() {}
	}
	return uptime.AfterFunc(time.Duration(int64(timeouts)*int64(timeout)), func() { complain(peer) })
}

func (w watchdog) LeftOut(peer int) { w.boot.PeerLeftOut(peer) }
