package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
)

// A door lets each rank in to the hub once. It stays open after the last, so that
// one more process hears that its rank is taken.
type door struct {
	rendezvous
	hub      *hub
	listener net.Listener
	deadline *time.Timer

	open    context.Context
	shut    context.CancelFunc
	callers sync.WaitGroup

	mu      sync.Mutex
	origins []string // by rank; empty until it arrives
	missing int
	trouble error // the last thing that may have kept a rank out
}

func (h *hub) openDoor(ctx context.Context, r rendezvous) error {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", r.listenAddress())
	if err != nil {
		return fmt.Errorf("rank 0 cannot listen for the other ranks (%w): check that only one process has %s=0, or choose another port in %s",
			err, rankVariable, addressVariable)
	}
	d := &door{rendezvous: r, hub: h, listener: listener, origins: make([]string, r.identity.Size), missing: r.identity.Size - 1}
	d.origins[0] = "here"
	d.open, d.shut = context.WithCancel(context.WithoutCancel(ctx))
	d.deadline = time.AfterFunc(r.timeout, d.giveUp)
	d.callers.Go(d.accept)
	h.door = d
	return nil
}

func (d *door) close() {
	d.deadline.Stop()
	d.shut()
	_ = d.listener.Close()
	d.callers.Wait()
}

func (d *door) accept() {
	for {
		conn, err := d.listener.Accept()
		switch {
		case err == nil:
			d.callers.Go(func() { d.receive(conn) })
		case d.open.Err() != nil:
			return
		default: // out of descriptors, until some silent caller's time is up
			d.note(err)
			time.Sleep(firstRetry)
		}
	}
}

// receive hands conn to the hub, or closes it.
func (d *door) receive(conn net.Conn) {
	ctx, cancel := context.WithTimeout(d.open, attemptTimeout)
	defer cancel()
	stop := context.AfterFunc(ctx, func() { _ = conn.Close() })
	rank, err := d.identify(conn)
	if err != nil {
		_ = conn.Close()
		return
	}
	stop() // if that is too late, the hub sees this rank end
	d.hub.ranks.Go(func() { d.hub.serve(rank, conn) })
}

func (d *door) identify(conn net.Conn) (rank int, err error) {
	origin, _, _ := net.SplitHostPort(conn.RemoteAddr().String())
	rank, err = d.identity.Respond(conn)
	if err == nil {
		err = d.watch(conn.(*net.TCPConn))
	}
	switch {
	case errors.Is(err, handshake.ErrMismatch):
		d.failStart(err)
	case errors.Is(err, handshake.ErrWrongJob):
		d.note(fmt.Errorf("a process on %s had another %s", origin, secretVariable))
	case errors.Is(err, handshake.ErrWrongRank):
		d.note(fmt.Errorf("a process on %s had another %s: %w", origin, sizeVariable, err))
	case err == nil:
		if err = d.claim(rank, origin); err != nil {
			_ = pmi.Refuse(conn, err.Error()) // a courtesy
			d.failStart(err)
		}
	}
	return rank, err
}

func (d *door) claim(rank int, origin string) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if first := d.origins[rank]; first != "" {
		return fmt.Errorf("two processes have %s=%d, on %s and on %s: give each its own, and restart the job as a whole", rankVariable, rank, first, origin)
	}
	d.origins[rank] = origin
	d.missing--
	return nil
}

func (d *door) note(trouble error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.trouble = trouble
}

// failStart ends a job that still lacks ranks. One that has them all runs on.
func (d *door) failStart(cause error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.missing > 0 {
		d.hub.server.End(cause.Error())
	}
}

func (d *door) giveUp() {
	d.mu.Lock()
	absent, trouble := listAbsent(d.origins, d.missing), d.trouble
	d.mu.Unlock()
	advice := fmt.Sprintf("check that every rank runs and can reach that address, or raise %s", timeoutVariable)
	if trouble != nil {
		advice = trouble.Error()
	}
	d.failStart(fmt.Errorf("%s did not reach rank 0 at %s within %v: %s", absent, d.address(), d.timeout, advice))
}

// listAbsent names the first few of the ranks that have no origin.
func listAbsent(origins []string, missing int) string {
	const most = 8
	var ranks []string
	for rank, origin := range origins {
		if origin == "" && len(ranks) < most {
			ranks = append(ranks, strconv.Itoa(rank))
		}
	}
	switch list := strings.Join(ranks, ", "); {
	case missing == 1:
		return "rank " + list
	case missing > most:
		return fmt.Sprintf("ranks %s and %d more", list, missing-most)
	default:
		return "ranks " + list
	}
}
