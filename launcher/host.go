package launcher

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/diag/ranges"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A host is gorun's side of one agent.
type host struct {
	site
	job    *job
	ctx    context.Context // ends when the agent is no longer wanted, or waited for
	cancel context.CancelCauseFunc

	mu   sync.Mutex
	conn *agentproto.Conn // nil until the agent has its plan

	peers   map[int]*peer // by rank
	serving sync.WaitGroup
	exited  atomic.Int64
}

// A peer is a rank's PMI connection.
type peer struct {
	requests *agentproto.Queue[[]byte]
	exit     *agentproto.Exit // set before requests is closed; nil if the link ended first
}

var errCalledOff = errors.New("the job was called off")

func newHost(j *job, s site) *host {
	h := &host{site: s, job: j, peers: map[int]*peer{}}
	h.ctx, h.cancel = context.WithCancelCause(context.Background())
	return h
}

func (h *host) connected() *agentproto.Conn {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.conn
}

// signal sends a Signal or Stop frame. An agent that is not there yet is called off by the latter.
func (h *host) signal(kind agentproto.Kind, sig syscall.Signal) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.conn != nil {
		h.conn.Send(kind, int(sig), nil)
	} else if kind == agentproto.Stop {
		h.cancel(errCalledOff)
	}
}

// giveUp stops waiting for an agent that has not reported its ranks dead. One
// that has is only waiting for its output to be read.
func (h *host) giveUp() {
	if h.route != direct && int(h.exited.Load()) < len(h.ranks) {
		h.cancel(errors.New("it does not answer"))
	}
}

// run sees the host through the job. It returns an error if the agent does not start.
func (h *host) run() error {
	defer h.cancel(nil)
	plan, err := h.plan()
	if err != nil {
		return err
	}
	encoded := make(chan []byte, 1)
	go func() { encoded <- plan.Encode() }() // while the agent starts
	a, err := h.startAgent(plan.InheritStdin)
	if err != nil {
		return fmt.Errorf("cannot start ranks on %s: %w", h.Name, limits.Explain(err, h.job.placement.descriptors()))
	}
	conn := agentproto.NewConn(a.reader, a.in)
	defer conn.Close()
	conn.Send(agentproto.Start, 0, <-encoded)
	h.mu.Lock()
	h.conn = conn
	h.mu.Unlock()
	h.startRelays(conn, plan)

	if err := h.listen(conn); err != nil {
		e := asError(h.lost(a, err))
		// Now, before the ranks elsewhere are blamed for what follows from it.
		h.job.post(func() { h.job.hostLost(h, e) })
	} else if h.job.build != nil {
		h.job.build.collect()
	}
	for _, p := range h.peers {
		p.requests.Close()
	}
	h.serving.Wait()
	_ = a.close() // the job's outcome is known by now
	return nil
}

func (h *host) lost(a *agentProcess, err error) error {
	if cause := context.Cause(h.ctx); cause != nil {
		err = cause
		a.hangUp()
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, syscall.ECONNRESET) {
		err = a.explainEnd()
	}
	return fmt.Errorf("lost %s, with %s: %w", h.Name, ranges.Ranks(h.ranks), err)
}

func (h *host) startRelays(conn *agentproto.Conn, plan agentproto.Plan) {
	for _, rank := range h.ranks {
		p := &peer{requests: agentproto.NewQueue[[]byte]()}
		h.peers[rank] = p
		h.serving.Go(func() { h.serve(conn, rank, p) })
	}
	if h.job.build != nil {
		conn.Send(agentproto.Stdin, 0, nil)
	} else if h.ranks[0] == 0 && !plan.InheritStdin {
		go sendStdin(conn)
	}
	if plan.Timeout > 0 {
		go func() {
			if conn.Watch(plan.Timeout) {
				h.cancel(fmt.Errorf("nothing has come from it for %v (--host-timeout)", plan.Timeout))
			}
		}()
	}
}

// serve answers a rank's PMI requests, and reports its exit after the last, so
// that the ledger always knows whether it finalized.
func (h *host) serve(conn *agentproto.Conn, rank int, p *peer) {
	j, requests := h.job, bufio.NewReader(agentproto.NewReader(p.requests))
	// A rank that ends without a word is not served. That would fail the others'
	// Init, and each would print an error above gorun's one line.
	if _, err := requests.Peek(1); err != nil {
		j.pmi.Depart(rank)
	} else if err := j.pmi.Serve(rank, duplex{requests, conn.Writer(agentproto.PMI, rank)}); err != nil {
		j.post(func() { j.ledger.fail(rank, codeFailure, "broke the PMI protocol: %v", errors.Unwrap(err)) })
	}
	_, _ = io.Copy(io.Discard, requests)
	if p.exit != nil {
		j.post(func() { j.exited(rank, *p.exit) })
	} else {
		j.post(func() { j.vanished(rank) })
	}
}

type duplex struct {
	io.Reader
	io.Writer
}

// listen handles the agent's frames up to Done. It waits for nothing else.
func (h *host) listen(conn *agentproto.Conn) error {
	for {
		f, err := conn.Receive()
		if err != nil || f.Kind == agentproto.Done {
			return err
		}
		if err := h.handle(conn, f); err != nil {
			return err
		}
	}
}

func (h *host) handle(conn *agentproto.Conn, f agentproto.Frame) error {
	j, p := h.job, h.peers[f.Index]
	switch {
	case f.Kind == agentproto.Failed:
		e := &Error{f.Index, string(f.Data)}
		if h.route != direct {
			e.Reason = h.Name + ": " + e.Reason
		}
		j.post(func() { j.fail(e) })
	case f.Kind == agentproto.Signaled:
		j.post(func() { j.agentSignaled(h.Name, syscall.Signal(f.Index)) })
	case f.Kind == agentproto.Want && f.Index < len(j.programs):
		go h.sendProgram(conn, f.Index)
	case p == nil || f.Kind == agentproto.Exited && p.exit != nil:
		return fmt.Errorf("its agent speaks of rank %d, which is not there", f.Index)
	case f.Kind == agentproto.Stdout || f.Kind == agentproto.Stderr:
		if j.console.print(f, conn); f.Kind == agentproto.Stderr {
			h.noteCrash(f)
		}
	case f.Kind == agentproto.PMI:
		p.requests.Put(f.Data)
	case f.Kind == agentproto.Exited:
		exit, err := agentproto.DecodeExit(f.Data)
		if err != nil {
			return err
		}
		p.exit = &exit
		p.requests.Close()
		h.exited.Add(1)
	default:
		return fmt.Errorf("its agent sent a frame of kind %d", f.Kind)
	}
	return nil
}

func (h *host) sendProgram(conn *agentproto.Conn, app int) {
	p := h.job.programs[app]
	if err := conn.SendStream(agentproto.File, app, p.contents()); err != nil && !errors.Is(err, agentproto.ErrClosed) {
		h.job.post(func() { h.job.fail(failf(codeFailure, "copying %s to %s: %v", p.Name, h.Name, err)) })
	}
}
