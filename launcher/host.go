package launcher

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/diag/ranges"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A host is gorun's side of one agent. Its goroutine, in run, receives the
// agent's frames. Each rank on the host has one more goroutine, in servePMI.
type host struct {
	placedHost
	job *job

	mu   sync.Mutex
	conn *agentproto.Conn // nil until the plan has been queued for the agent

	pmiStreams map[int]*pmiStream // by rank; used only by the host's goroutine
	pmiServers sync.WaitGroup     // the servePMI goroutines
	exited     atomic.Int64       // how many ranks the agent has reported as exited
}

// A pmiStream carries a rank's PMI requests, and then its exit, from the host's goroutine to
// servePMI.
type pmiStream struct {
	requests *agentproto.Queue[[]byte]
	exit     *agentproto.Exit // set before requests is closed; nil if no Exited frame came
}

// errCanceled is the cause with which a host is canceled if the job ends before its agent is up.
var errCanceled = errors.New("the job was called off")

func newHost(j *job, placed placedHost) *host {
	return &host{placedHost: placed, job: j, pmiStreams: map[int]*pmiStream{}}
}

// connection returns the connection to the agent, or nil if the agent is not up yet.
func (h *host) connection() *agentproto.Conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.conn
}

// signal sends the agent a Signal or Stop frame. If the agent is not up yet, a Stop cancels its
// start and a Signal is dropped.
func (h *host) signal(kind agentproto.Kind, sig syscall.Signal) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.conn != nil {
		h.conn.Send(kind, int(sig), nil)
	} else if kind == agentproto.Stop {
		h.agent.Cancel(errCanceled)
	}
}

// dropIfUnresponsive disconnects from a remote agent that has not reported the exit of all its
// ranks. An agent that has reported them is left alone: it is only waiting for its output to be
// read.
func (h *host) dropIfUnresponsive() {
	if h.shell != nil && int(h.exited.Load()) < len(h.ranks) {
		h.agent.Cancel(errors.New("it does not answer"))
	}
}

// run waits for the host's agent, sends it the plan, and serves it until it is done or lost. run
// returns an error only if the agent does not start. Later failures are posted to the event loop.
func (h *host) run() error {
	defer h.agent.Close()
	plan, err := h.plan()
	if err != nil {
		h.agent.Cancel(errCanceled)
		return err
	}
	encoded := plan.Encode() // while the agent starts
	conn, err := h.agent.Conn()
	if err != nil {
		hosts := h.job.placement.hosts
		return explainStartFailure(h.Name, err, descriptorsNeeded(len(hosts), len(hosts[0].ranks)))
	}
	<-h.job.signalsCaught // or Ctrl-Z could stop gorun, and leave the ranks running
	h.mu.Lock()
	conn.Send(agentproto.Start, 0, encoded) // under the lock, so that no later signal is dropped
	h.conn = conn
	h.mu.Unlock()
	h.startRelays(conn, plan)

	if err := h.receiveFrames(conn); err != nil {
		e := newError(codeFailure, "lost %s, with %s: %v", h.Name, ranges.Ranks(h.ranks), h.agent.ExplainLoss(err))
		// This is posted at once, before ranks elsewhere can be blamed for what follows from it.
		h.job.post(func() { h.job.hostLost(h, e) })
	} else if h.job.build != nil {
		h.job.build.collect()
	}
	for _, stream := range h.pmiStreams {
		stream.requests.Close()
	}
	h.pmiServers.Wait()
	return nil
}

// startRelays starts the goroutines that serve the connection: a PMI server for each rank, the
// sender of rank 0's input if that is needed, and the heartbeat for a remote host.
func (h *host) startRelays(conn *agentproto.Conn, plan agentproto.Plan) {
	for _, rank := range h.ranks {
		stream := &pmiStream{requests: agentproto.NewQueue[[]byte]()}
		h.pmiStreams[rank] = stream
		h.pmiServers.Go(func() { h.servePMI(conn, rank, stream) })
	}
	h.relayStdin(conn, plan.Stdio)
	if plan.Timeout > 0 {
		go func() {
			silent := conn.Heartbeat(plan.Timeout)
			if silent {
				h.agent.Cancel(fmt.Errorf("nothing has come from it for %v (--host-timeout)", plan.Timeout))
			}
		}()
	}
}

// servePMI answers a rank's PMI requests, and posts the rank's exit after the last of them. Because
// of that order, the status table always knows at the exit whether the rank finalized or aborted.
func (h *host) servePMI(conn *agentproto.Conn, rank int, stream *pmiStream) {
	j := h.job
	requests := bufio.NewReader(agentproto.NewReader(stream.requests))
	// pmi.Serve is not called for a rank that exits without any request. Its return would fail the
	// other ranks' Init, and each of them would print an error above gorun's one line.
	if _, err := requests.Peek(1); err != nil {
		j.pmi.RankLost(rank)
	} else if err := j.pmi.Serve(rank, readWriter{requests, conn.Writer(agentproto.PMI, rank)}); err != nil {
		j.post(func() { j.status.recordFailure(rank, codeFailure, "broke the PMI protocol: %v", errors.Unwrap(err)) })
	}
	// Wait for the queue to close: only then may stream.exit be read.
	_, _ = io.Copy(io.Discard, requests)
	if stream.exit != nil {
		j.post(func() { j.rankExited(rank, *stream.exit) })
	} else {
		j.post(func() { j.rankLost(rank) })
	}
}

// A readWriter joins the two directions of a rank's PMI connection.
type readWriter struct {
	io.Reader
	io.Writer
}

// receiveFrames handles the agent's frames, and returns nil after Done. It never waits for output
// to be written or for a PMI request to be answered, so neither can delay the report of a rank's
// exit.
func (h *host) receiveFrames(conn *agentproto.Conn) error {
	for {
		f, err := conn.Receive()
		if err != nil || f.Kind == agentproto.Done {
			return err
		}
		if err := h.handleFrame(conn, f); err != nil {
			return err
		}
	}
}

// handleFrame acts on one frame from the agent. It returns an error if the frame breaks the
// protocol.
func (h *host) handleFrame(conn *agentproto.Conn, f agentproto.Frame) error {
	j, stream := h.job, h.pmiStreams[f.Index]
	switch {
	case f.Kind == agentproto.Failed:
		e := &Error{f.Index, string(f.Data)}
		if h.shell != nil {
			e.Reason = h.Name + ": " + e.Reason
		}
		j.post(func() { j.fail(e) })
	case f.Kind == agentproto.Signaled:
		j.post(func() { j.agentSignaled(h.Name, syscall.Signal(f.Index)) })
	case f.Kind == agentproto.RequestProgram && f.Index < len(j.programs):
		go h.sendProgram(conn, f.Index)
	case stream == nil || f.Kind == agentproto.Exited && stream.exit != nil:
		return fmt.Errorf("its agent speaks of rank %d, which is not there", f.Index)
	case f.Kind == agentproto.Stdout || f.Kind == agentproto.Stderr:
		j.console.print(f, conn)
		if f.Kind == agentproto.Stderr {
			h.scanForHint(f)
		}
	case f.Kind == agentproto.PMI:
		stream.requests.Put(f.Data)
	case f.Kind == agentproto.Exited:
		exit, err := agentproto.DecodeExit(f.Data)
		if err != nil {
			return err
		}
		stream.exit = &exit
		stream.requests.Close()
		h.exited.Add(1)
	default:
		return fmt.Errorf("its agent sent a frame of kind %d", f.Kind)
	}
	return nil
}

// scanForHint checks a Stderr frame for a message whose cause gorun can explain, and records the hint
// for the rank's failure. Such are those of Go's runtime at a resource limit, and of Open MPI.
func (h *host) scanForHint(f agentproto.Frame) {
	if hint := cmp.Or(limits.ExplainCrash(f.Data), pmi.ExplainOpenMPI(f.Data)); hint != "" {
		h.job.post(func() { h.job.status.recordHint(f.Index, hint) })
	}
}

// sendProgram sends one of the job's programs to an agent that has asked for it.
func (h *host) sendProgram(conn *agentproto.Conn, number int) {
	p := h.job.programs[number]
	if err := conn.SendStream(agentproto.ProgramData, number, p.contents()); err != nil && !errors.Is(err, agentproto.ErrClosed) {
		h.job.post(func() { h.job.fail(newError(codeFailure, "copying %s to %s: %v", p.Name, h.Name, err)) })
	}
}
