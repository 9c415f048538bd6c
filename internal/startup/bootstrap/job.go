// Package bootstrap lets the ranks of a job find each other, whatever started them.
//
// Every kind of start ends in a PMI connection: to the launcher, on the descriptor
// that it left; or, where there is no launcher, to a server inside rank 0.
package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// noticeTimeout bounds the calls that a failing rank makes on its way out.
const noticeTimeout = time.Second

// A Job is one rank's membership of a job. Its methods are safe from any goroutine.
type Job struct {
	Rank, Size int
	// Secret is random, and known to the job's ranks.
	Secret [32]byte
	// Hosts gives each rank's host, numbered by first appearance. Ranks on one host
	// can reach each other's abstract Unix sockets.
	Hosts []int
	// LauncherPID is the launcher's process on this host, or 0 if it is not known.
	LauncherPID int

	client *pmi.Client
	hub    *hub      // the server, if this rank holds it
	stderr io.Writer // for what the launcher will not print
	silent bool      // the server does not print the reason for an abort
	// sharedKey is what the user gave every rank of a job with no launcher.
	sharedKey []byte
	// leaving is set once the end of the connection is no news.
	leaving atomic.Bool
}

// Barrier waits until every rank has called it. Afterwards each can look up what
// the others had published.
func (j *Job) Barrier(ctx context.Context) error {
	if err := j.client.Barrier(ctx); err != nil {
		return fmt.Errorf("waiting for the other ranks: %w", err)
	}
	return nil
}

// OnLost calls f, on a goroutine of its own, if the job ends without this rank
// being killed: the launcher vanished or, with no launcher, another rank died or
// aborted. f must fail whatever the rank waits for.
func (j *Job) OnLost(f func(cause error)) {
	life := j.client.Context()
	context.AfterFunc(life, func() {
		if !j.leaving.Load() {
			f(context.Cause(life))
		}
	})
}

// PeerFailed tells the launcher that this rank saw peer die, so that it blames the
// right rank. It takes at most a second.
func (j *Job) PeerFailed(peer int) {
	ctx, cancel := context.WithTimeout(context.Background(), noticeTimeout)
	defer cancel()
	_ = j.client.PeerFailed(ctx, peer) // only a hint
}

// PeerLate has gorun tell the user of a peer that holds up Shrink.
func (j *Job) PeerLate(peer int) {
	_ = j.client.PeerLate(context.Background(), peer) // OnLost tells of a launcher that has gone
}

// PeerOverdue asks gorun to kill a peer that holds up Shrink. Other launchers cannot.
func (j *Job) PeerOverdue(peer int) {
	_ = j.client.PeerOverdue(context.Background(), peer) // OnLost tells of a launcher that has gone
}

// PeerLeftOut tells gorun that a Shrink has ended without peer, so that Finalize
// need not wait for it.
func (j *Job) PeerLeftOut(peer int) {
	_ = j.client.PeerLeftOut(context.Background(), peer) // OnLost tells of a launcher that has gone
}

// Abort asks for the end of the job, and sees that the user gets the reason. The
// caller then exits with code.
func (j *Job) Abort(code int, reason string) {
	j.leaving.Store(true)
	if j.silent {
		j.printAbort(code, reason) // first, since the launcher may kill this rank at once
	}
	if !j.client.Extended() {
		awaitOutputRead()
	}
	ctx, cancel := context.WithTimeout(context.Background(), noticeTimeout)
	defer cancel()
	if err := j.client.Abort(ctx, code, reason); err != nil && !j.silent {
		j.printAbort(code, reason)
	}
	if j.hub != nil {
		j.hub.end(describeAbort(j.Rank, code, reason))
	}
}

func (j *Job) printAbort(code int, reason string) {
	_, _ = fmt.Fprintln(j.stderr, describeAbort(j.Rank, code, reason))
}

func describeAbort(rank, code int, reason string) string {
	text := fmt.Sprintf("rank %d aborted the job with code %d", rank, code)
	if reason != "" {
		text += ": " + strings.TrimRight(reason, "\n")
	}
	return text
}

// Finalize tells the launcher that this rank ends properly. It is no barrier, but
// with no launcher rank 0 stays until the others have no more need of its server.
func (j *Job) Finalize() error {
	j.leaving.Store(true)
	err := j.client.Finalize(context.Background())
	j.client.Close()
	if j.hub != nil {
		j.hub.close()
	}
	if err != nil && !errors.Is(err, pmi.ErrClosed) {
		return fmt.Errorf("leaving the job: %w", err)
	}
	return nil
}
