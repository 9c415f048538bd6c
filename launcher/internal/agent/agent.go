// Package agent runs one host's ranks for gorun, and sees that none outlives it.
//
// An agent is a process of its own even on gorun's host. It is the parent of the
// ranks and adopts their orphans, and the end of its link, however that comes, is
// the order to kill them all. So it is the watchdog too.
package agent

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

type agent struct {
	conn *agentproto.Conn
	plan agentproto.Plan

	// Filled by listen.
	orders  *agentproto.Queue[agentproto.Frame] // Signal, Stop and Kill
	files   *agentproto.Queue[agentproto.Frame] // closed to call the job off
	stdin   *agentproto.Queue[agentproto.Frame] // for rank 0
	replies map[int]*agentproto.Queue[[]byte]   // PMI, by rank

	ended     chan struct{} // closed when the link is gone
	end       func()
	scratch   string         // a directory to remove at the end
	relays    sync.WaitGroup // goroutines with something still to send
	outputs   []*os.File
	childless atomic.Bool // the last descendant has gone
}

// A failure is an error with the code that gorun should exit with.
type failure struct {
	code int
	error
}

// Serve runs the ranks that gorun asks for over r and w, and returns when the
// link has ended and they are gone. It takes over the process: its signals and
// its children.
func Serve(r io.Reader, w io.Writer) error {
	a := &agent{
		orders:  agentproto.NewQueue[agentproto.Frame](),
		files:   agentproto.NewQueue[agentproto.Frame](),
		stdin:   agentproto.NewQueue[agentproto.Frame](),
		replies: map[int]*agentproto.Queue[[]byte]{},
		ended:   make(chan struct{}),
	}
	// Caught rather than ignored, because ranks would inherit that.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	_, _ = io.WriteString(w, agentproto.Greeting) // a broken link shows in the next read
	a.conn = agentproto.NewConn(r, w)
	a.end = sync.OnceFunc(func() {
		a.conn.Close()
		a.files.Close()
		close(a.ended)
	})
	if err := a.readPlan(); errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
		return nil // the job was called off
	} else if err != nil {
		return fmt.Errorf("reading the plan: %w", err)
	}
	go a.listen()
	go a.watch()

	if err := a.run(); err != nil {
		a.report(limits.Explain(err, a.descriptors()))
	}
	a.conn.Send(agentproto.Done, 0, nil)
	<-a.ended
	return os.RemoveAll(a.scratch)
}

func (a *agent) readPlan() error {
	f, err := a.conn.Receive()
	if err != nil {
		return err
	}
	if a.plan, err = agentproto.DecodePlan(f.Data); err != nil {
		return err
	}
	for _, r := range a.plan.Ranks {
		a.replies[r.Rank] = agentproto.NewQueue[[]byte]()
	}
	return nil
}

func (a *agent) listen() {
	defer a.end()
	for {
		f, err := a.conn.Receive()
		switch {
		case err != nil:
			return
		case f.Kind == agentproto.PMI && a.replies[f.Index] != nil:
			a.replies[f.Index].Put(f.Data)
		case f.Kind == agentproto.Stdin:
			a.stdin.Put(f)
		case f.Kind == agentproto.File:
			a.files.Put(f)
		case f.Kind == agentproto.Signal || f.Kind == agentproto.Kill:
			a.orders.Put(f)
		case f.Kind == agentproto.Stop:
			a.files.Close()
			a.orders.Put(f)
		default:
			return
		}
	}
}

// watch treats a silent link like a closed one. It leaves the answer to a signal
// to gorun, since a scheduler signals every process and then waits for checkpoints.
func (a *agent) watch() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM)
	if a.plan.Timeout > 0 {
		go func() {
			a.conn.Watch(a.plan.Timeout)
			a.end()
		}()
	}
	for sig := range signals {
		a.conn.Send(agentproto.Signaled, int(sig.(syscall.Signal)), nil)
	}
}

func (a *agent) run() error {
	if err := proc.AdoptOrphans(); err != nil {
		return fmt.Errorf("becoming a subreaper: %w", err)
	}
	if a.plan.Scratch != "" {
		if err := os.Mkdir(a.plan.Scratch, 0o700); err != nil {
			return fmt.Errorf("%w: set TMPDIR to a directory that you can write to", err)
		}
		a.scratch = a.plan.Scratch
	}
	s, err := a.newSpawner()
	if err != nil {
		return err
	}
	// Ranks inherit that thread's CPUs, and die with it.
	proc.OnOwnThread(func() { a.supervise(s) })
	a.finishOutput()
	return nil
}

func (a *agent) report(err error) {
	f := failure{code: 1}
	errors.As(err, &f)
	a.conn.Send(agentproto.Failed, f.code, []byte(err.Error()))
}
