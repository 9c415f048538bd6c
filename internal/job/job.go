// Package job assembles a rank from its parts: the bootstrap, the parameters,
// the transports and the progress engine.
package job

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/bootstrap"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/mpool"
	"github.com/gorun-mpi/mpi/pml"
)

// ErrFinalized ends whatever a rank attempts after Finalize.
var ErrFinalized = errors.New("this rank has finalized")

// A Member is one rank of a running job.
type Member struct {
	Rank, Size int
	Hosts      []int // each rank's, numbered from 0
	Settings   params.Settings
	Engine     *progress.Engine
	Heap       *mpool.Heap

	overseer overseer
	leaving  atomic.Bool
}

// An overseer stands outside the ranks: the launcher, or a test.
type overseer interface {
	Barrier(ctx context.Context) error
	Finalize() error
	// Abort ends the job, and does not return.
	Abort(code int, reason string)
}

// launched is the overseer of a rank that has a process to itself.
type launched struct{ *bootstrap.Job }

func (l launched) Abort(code int, reason string) {
	l.Job.Abort(code, reason)
	os.Exit(code)
}

var started atomic.Bool

// Start joins the job that this process was started in, or the one in ctx; see
// [WithMember]. Even with an error it returns a Member that can Abort.
func Start(ctx context.Context) (*Member, error) {
	if m, ok := ctx.Value(memberKey{}).(*Member); ok {
		return m, nil
	}
	m := &Member{}
	if started.Swap(true) {
		return m, errors.New("this process has joined its job already: call Init or Main once")
	}
	boot, err := bootstrap.Join(ctx)
	if err != nil {
		return m, err
	}
	m.Rank, m.Size, m.Hosts, m.overseer = boot.Rank, boot.Size, boot.Hosts, launched{boot}
	if m.Settings, err = params.FromEnv(os.Environ()); err != nil {
		return m, err
	}
	if m.Heap, err = mpool.NewHeap(); err != nil {
		return m, err
	}
	if err := m.connect(ctx, boot); err != nil {
		return m, errors.Join(err, m.Heap.Close())
	}
	return m, nil
}

func (m *Member) connect(ctx context.Context, boot *bootstrap.Job) error {
	bell := progress.NewBell()
	site := &site{Job: boot, settings: m.Settings, heap: m.Heap, wake: bell.Ring}
	routes, err := openRoutes(site)
	if err != nil {
		return err
	}
	// Past this barrier every rank is listening, and has published where.
	if err := boot.Barrier(ctx); err != nil {
		return errors.Join(err, routes.close())
	}
	if params.BTLVerbose.In(m.Settings) {
		m.note(routes.String())
	}

	layer := pmlConfig(m.Size, m.Settings)
	layer.Transports, layer.Route = routes.transports(), routes.endpoint
	layer.PeerFailed = func(peer int) {
		if !m.leaving.Load() {
			boot.PeerFailed(peer)
		}
	}
	m.Engine = progress.Start(site.pace(), layer, bell)
	boot.OnLost(func(cause error) { _ = m.Engine.Close(fmt.Errorf("%w: %w", pml.ErrPeerFailed, cause)) })
	return nil
}

// Finalize waits for every rank to call it, and releases all that this one holds.
// The engine runs on meanwhile, since a peer may still need its answers.
func (m *Member) Finalize(ctx context.Context) error {
	if m.leaving.Swap(true) {
		return ErrFinalized
	}
	err := m.overseer.Barrier(ctx)
	if params.PMLVerbose.In(m.Settings) {
		m.note(describeCounters(m.Engine.Counters()))
	}
	closeErr := errors.Join(m.Engine.Close(ErrFinalized), m.Heap.Close())
	if err == nil {
		err = m.overseer.Finalize()
	}
	return errors.Join(err, closeErr)
}

// Abort ends the whole job, and does not return.
func (m *Member) Abort(code int, reason string) {
	if m.overseer == nil {
		fmt.Fprintln(os.Stderr, reason)
		os.Exit(code)
	}
	m.overseer.Abort(code, reason)
}

func (m *Member) note(text string) { fmt.Fprintf(os.Stderr, "gorun: rank %d: %s\n", m.Rank, text) }
