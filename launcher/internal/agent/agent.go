// Package agent starts one host's ranks for gorun, relays their input, output and PMI traffic, and
// makes sure that no process of the job outlives gorun. It plays the part of Open MPI's prted or
// MPICH's hydra_pmi_proxy. [Serve] is its only entry point, and package agentproto describes what
// it exchanges with gorun.
//
// An agent is a separate process even on gorun's own host. It is the parent of the ranks and adopts
// their orphans. When its connection to gorun ends, for whatever reason, it kills them all. So even
// a gorun that dies of SIGKILL leaves nothing behind.
//
// The files are:
//
//	agent.go        the connection to gorun, and the agent's life from start to end
//	program.go      finding an executable on this host, or fetching a copy from gorun
//	libmpi.go       the same for gorun's libmpi, and having the ranks preload it
//	spawn.go        a rank's binding and exec
//	environment.go  a rank's variables, such as GOMAXPROCS
//	timerslack.go   timer slack for oversubscribed hosts
//	supervise.go    the loop that starts, signals and reaps processes
//	rank.go         a rank's descriptors, and the relay for its PMI
//	input.go        the relay for standard input
//	output.go       the relay for output, which assembles whole lines
//	terminal.go     the ranks' pseudo-terminals: their size, and pagers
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
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
	"github.com/gorun-mpi/mpi/launcher/internal/topology"
)

// An agent is the state of the agent process.
type agent struct {
	conn *agentproto.Conn
	plan agentproto.Plan

	// receiveFrames sorts gorun's frames into these.
	control     *agentproto.Queue[agentproto.Frame] // Signal, Stop and Kill
	programData *agentproto.Queue[agentproto.Frame] // ProgramData; closed to cancel a copy
	pmiReplies  map[int]*agentproto.Queue[[]byte]   // PMI, by rank
	stdin       *inputRelay                         // Stdin
	windows     map[agentproto.Kind]*window         // Resize, by stream

	disconnected  chan struct{}  // closed when the connection has ended
	disconnect    func()         // ends the connection; may be called more than once
	scratch       []string       // directories to remove at the end
	relays        sync.WaitGroup // goroutines that must finish before Done is sent
	outputs       []*os.File     // the ranks' stdout and stderr: pipes or pseudo-terminals
	processesGone atomic.Bool    // supervise has returned, so the job writes no more output
}

// An exitError is an error together with the code that gorun should exit with.
type exitError struct {
	code int
	error
}

// Serve is the whole life of an agent. It speaks agentproto over r and w, runs the ranks that gorun
// asks for, and returns when the connection has ended and the ranks are gone. Serve takes over the
// process: it handles signals, and reaps every child.
func Serve(r io.Reader, w io.Writer) error {
	a := &agent{
		control:      agentproto.NewQueue[agentproto.Frame](),
		programData:  agentproto.NewQueue[agentproto.Frame](),
		pmiReplies:   map[int]*agentproto.Queue[[]byte]{},
		disconnected: make(chan struct{}),
	}
	// Signals are caught rather than ignored, because the ranks would inherit an ignored one.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2)
	_, _ = io.WriteString(w, agentproto.Greeting) // a broken connection shows in the next read
	a.conn = agentproto.NewConn(r, w)
	a.disconnect = sync.OnceFunc(func() {
		a.conn.Close()
		a.programData.Close()
		close(a.disconnected)
	})
	if err := a.readPlan(); errors.Is(err, io.EOF) || errors.Is(err, syscall.ECONNRESET) {
		return nil // gorun canceled the job before it began
	} else if err != nil {
		return fmt.Errorf("reading the plan: %w", err)
	}
	a.stdin, a.windows = newInputRelay(a.conn, a.plan), newWindows(a.plan.Stdio)
	go a.receiveFrames()
	go a.handleSignals(signals)
	if a.plan.Timeout > 0 {
		go func() {
			a.conn.Heartbeat(a.plan.Timeout)
			a.disconnect() // a silent connection counts as a closed one
		}()
	}

	if err := a.run(); err != nil {
		a.sendFailure(limits.Explain(err, a.descriptorsNeeded()))
	}
	a.conn.Send(agentproto.Done, 0, nil)
	// The scratch directories must stay until gorun disconnects: a build leaves its result in one.
	<-a.disconnected
	var err error
	for _, dir := range a.scratch {
		err = errors.Join(err, os.RemoveAll(dir))
	}
	return err
}

// readPlan receives the Start frame, and makes a queue of PMI replies for each rank in the plan.
// If gorun first asks for the topology, readPlan sends it.
func (a *agent) readPlan() error {
	f, err := a.conn.Receive()
	if err == nil && f.Kind == agentproto.RequestTopology {
		a.conn.Send(agentproto.Topology, 0, agentproto.EncodeTopology(topology.Current()))
		f, err = a.conn.Receive()
	}
	if err != nil {
		return err
	}
	if a.plan, err = agentproto.DecodePlan(f.Data); err != nil {
		return err
	}
	for _, r := range a.plan.Ranks {
		a.pmiReplies[r.Rank] = agentproto.NewQueue[[]byte]()
	}
	return nil
}

// receiveFrames puts each frame from gorun in the queue of the goroutine that handles it. It ends
// the connection after a read error or an unexpected frame.
func (a *agent) receiveFrames() {
	defer a.disconnect()
	for {
		f, err := a.conn.Receive()
		switch {
		case err != nil:
			return
		case f.Kind == agentproto.PMI && a.pmiReplies[f.Index] != nil:
			a.pmiReplies[f.Index].Put(f.Data)
		case f.Kind == agentproto.Stdin:
			a.stdin.put(f)
		case f.Kind == agentproto.Resize:
			if err := a.handleResize(f); err != nil {
				return
			}
		case f.Kind == agentproto.ProgramData:
			a.programData.Put(f)
		case f.Kind == agentproto.Signal || f.Kind == agentproto.Kill:
			a.control.Put(f)
		case f.Kind == agentproto.Stop:
			a.programData.Close()
			a.control.Put(f)
		default:
			return
		}
	}
}

// duplicateSignalWindow is the time in which a repeated signal counts as the same. One that is sent to
// every process of a job comes twice, since the shell above the agent passes its own on.
const duplicateSignalWindow = 100 * time.Millisecond

// handleSignals passes SIGUSR1 and SIGUSR2 to this host's ranks. It tells gorun of any other signal,
// and lets gorun decide what to do. The agent must not die of them: a scheduler signals a job on
// every host, and then gives the ranks time to write checkpoints.
func (a *agent) handleSignals(signals <-chan os.Signal) {
	passedOn := map[syscall.Signal]time.Time{}
	for received := range signals {
		switch sig := received.(syscall.Signal); sig {
		case syscall.SIGUSR1, syscall.SIGUSR2:
			if time.Since(passedOn[sig]) > duplicateSignalWindow {
				passedOn[sig] = time.Now()
				a.control.Put(agentproto.Frame{Kind: agentproto.Signal, Index: int(sig)})
			}
		default:
			a.conn.Send(agentproto.Signaled, int(sig), nil)
		}
	}
}

// run starts the ranks, and returns when their processes are gone and their output is sent. An
// error means that no rank was started.
func (a *agent) run() error {
	if err := proc.AdoptOrphans(); err != nil {
		return fmt.Errorf("becoming a subreaper: %w", err)
	}
	if a.plan.Scratch != "" {
		if err := os.Mkdir(a.plan.Scratch, 0o700); err != nil {
			return fmt.Errorf("%w: set TMPDIR to a directory that you can write to", err)
		}
		a.scratch = append(a.scratch, a.plan.Scratch)
	}
	s, err := a.newSpawner()
	if err != nil {
		return err
	}
	// The ranks inherit the CPU affinity of the thread that starts them, and are killed when that
	// thread exits. So supervise needs one thread from start to end.
	proc.OnOwnThread(func() { a.supervise(s) })
	a.finishOutput()
	return nil
}

// sendFailure sends err to gorun in a Failed frame. The exit code is 1 unless err is an exitError.
func (a *agent) sendFailure(err error) {
	f := exitError{code: 1}
	errors.As(err, &f)
	a.conn.Send(agentproto.Failed, f.code, []byte(err.Error()))
}
