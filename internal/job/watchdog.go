package job

import (
	"math"
	"time"

	"github.com/gorun-mpi/mpi/internal/bootstrap"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// A watchdog implements coll.Watchdog, by telling gorun.
type watchdog struct {
	boot    *bootstrap.Job
	timeout time.Duration // zero for none
}

func (w watchdog) Watch(peer, timeouts int) (stop func()) {
	if w.timeout == 0 || time.Duration(timeouts) > math.MaxInt64/w.timeout {
		return func() {}
	}
	return uptime.AfterFunc(time.Duration(int64(timeouts)*int64(w.timeout)), func() { w.boot.PeerOverdue(peer) })
}

func (w watchdog) LeftOut(peer int) { w.boot.PeerLeftOut(peer) }
