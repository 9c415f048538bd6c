package rank

import (
	"context"
	"math"
	"time"

	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// A watchdog implements coll.Watchdog: it has gorun kill a peer that keeps Shrink waiting too
// long.
type watchdog struct {
	boot    watchdogReports
	timeout time.Duration // mpi_shrink_timeout; zero means that no peer is killed
}

// watchdogReports is where a watchdog reports to: a bootstrap.Job, or a job of goroutines.
type watchdogReports interface {
	PeerLate(peer int)
	PeerOverdue(peer int)
	PeerLeftOut(peer int)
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

// Kill has a peer killed, and waits until this rank knows of the death.
func (rt *Runtime) Kill(ctx context.Context, peer int) error {
	if ctx.Err() != nil {
		return progress.CancelError(ctx)
	}
	if err := rt.control.KillPeer(ctx, peer); err != nil {
		return err
	}
	return rt.Engine.WaitCondition(ctx, peerDeath{&rt.failures, peer})
}

// A peerDeath is the progress.Condition that a peer is in the failure log. Entries are added with the
// engine locked, by a poll or a call that ends with one.
type peerDeath struct {
	log  *failures.Log
	peer int
}

func (d peerDeath) Met() bool { return d.log.Has(d.peer) }
func (peerDeath) Arm()        {}
