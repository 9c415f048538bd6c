package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// Ready tells gorun that this rank has finished Init. From then on gorun may send handler
// questions and deaths, and under --keep-going the job can outlive this rank. Ready returns the
// topics on which gorun wants reports. Another launcher wants none, and never causes a call to
// handler.
func (j *Job) Ready(ctx context.Context, handler pmi.NoticeHandler) (topics []string, err error) {
	if topics, err = j.client.Ready(ctx, handler); err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	return topics, nil
}

// Report sends gorun data on one of the topics that Ready returned.
func (j *Job) Report(ctx context.Context, topic string, data []byte) error {
	return j.client.Report(ctx, topic, data)
}

// Clock returns the time on gorun's host.
func (j *Job) Clock(ctx context.Context) (time.Time, error) { return j.client.Clock(ctx) }

// PeerFailed tells gorun that this rank saw peer die, so that gorun blames the right rank. It
// takes at most a second.
func (j *Job) PeerFailed(peer int) {
	ctx, cancel := context.WithTimeout(context.Background(), exitTimeout)
	defer cancel()
	_ = j.client.PeerFailed(ctx, peer) // only a hint
}

// PeerLate has gorun tell the user of a peer that holds up Shrink.
func (j *Job) PeerLate(peer int) {
	_ = j.client.PeerLate(context.Background(), peer) // OnLost reports a lost launcher
}

// PeerOverdue asks gorun to kill a peer that holds up Shrink. Other launchers cannot.
func (j *Job) PeerOverdue(peer int) {
	_ = j.client.PeerOverdue(context.Background(), peer) // OnLost reports a lost launcher
}

// PeerLeftOut tells gorun that a Shrink has ended without peer, so that Finalize
// need not wait for it.
func (j *Job) PeerLeftOut(peer int) {
	_ = j.client.PeerLeftOut(context.Background(), peer) // OnLost reports a lost launcher
}

// KillPeer asks gorun to kill a peer. Other launchers cannot, and the error then wraps
// [errors.ErrUnsupported].
func (j *Job) KillPeer(ctx context.Context, peer int) error {
	err := j.client.KillPeer(ctx, peer)
	if errors.Is(err, errors.ErrUnsupported) {
		return fmt.Errorf("%w: this job's launcher cannot end a single rank; start it with gorun --keep-going", err)
	}
	return err
}
