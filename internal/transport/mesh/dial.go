package mesh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/internal/transport/handshake"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

const (
	// An address has a head start on the next. It is longer once something there
	// has accepted the call, since that is most likely the peer, and busy.
	headStart         = 150 * time.Millisecond
	acceptedHeadStart = 2 * time.Second

	firstRetry = 5 * time.Millisecond
	lastRetry  = time.Second
)

var (
	errNoAnswer = errors.New("no answer (a firewall, or a host that is down)")
	errSilent   = errors.New("connected, but nothing answered (another program, or the rank is stopped)")
	errHungUp   = errors.New("the other end hung up")
)

// dial searches for the pair's connection until either side has found one.
func (m *Mesh[L]) dial(p *pair) {
	self := m.config.Identity.Rank
	addrs, err := m.config.Addresses(p.peer)
	if err == nil && len(addrs) == 0 {
		err = errors.New("it has no address")
	}
	if err != nil {
		m.fail(p, fmt.Errorf("rank %d cannot reach rank %d: %w", self, p.peer, err))
		return
	}
	winner, causes := m.race(p.search, p.peer, addrs, func(c candidate) error {
		if err := c.say(wantMain); err != nil {
			return err
		}
		return m.settle(p, c)
	})
	if winner >= 0 {
		m.dialExtras(p, addrs, winner)
		return
	}
	m.fail(p, &unreachableError{self, p.peer, addrs, causes})
}

// race tries addrs, each a little after the one before, and gives use every
// connection on which peer answers. It returns the index of the address whose
// connection use took over by returning nil, or else -1 and a cause for each.
func (m *Mesh[L]) race(ctx context.Context, peer int, addrs []net.Addr, use func(candidate) error) (winner int, causes []error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if !all(addrs, isUnix) {
		defer uptime.AfterFunc(m.config.Timeout, cancel)()
	}
	winner, causes = -1, make([]error, len(addrs))
	share := m.config.Timeout / time.Duration(2*len(addrs))
	var attempts sync.WaitGroup
	for i, addr := range addrs {
		next := time.NewTimer(min(headStart, share))
		putOffNext := func(d time.Duration) { next.Reset(min(d, share)) }
		attempts.Go(func() {
			causes[i] = m.persist(ctx, peer, addr, use, putOffNext)
			if causes[i] == nil {
				winner = i
			}
			if causes[i] == nil || isVerdict(causes[i]) {
				cancel()
			}
		})
		if i < len(addrs)-1 {
			select {
			case <-next.C:
			case <-ctx.Done():
			}
		}
	}
	attempts.Wait()
	if !all(addrs, isLocal) {
		<-ctx.Done() // a firewall may yet let the peer's own call through
	}
	return winner, causes
}

// persist calls one address until that works, cannot work, or ctx ends.
func (m *Mesh[L]) persist(ctx context.Context, peer int, addr net.Addr, use func(candidate) error, putOffNext func(time.Duration)) (cause error) {
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		err := m.call(ctx, peer, addr, use, putOffNext)
		if cutShort := errors.Is(err, errNoAnswer); !cutShort || cause == nil {
			cause = err
		}
		if err == nil {
			return nil
		}
		putOffNext(0)
		putOffNext = func(time.Duration) {} // a retry earns no new head start
		if isFinal(addr, err) || !sleep(ctx, pause/2+rand.N(pause/2)) {
			return cause
		}
	}
}

func (m *Mesh[L]) call(ctx context.Context, peer int, addr net.Addr, use func(candidate) error, putOffNext func(time.Duration)) error {
	var conn net.Conn
	err := m.retrier(ctx)(func() (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, addr.Network(), addr.String())
		return err
	})
	if err != nil {
		return explain(ctx, err, errNoAnswer)
	}
	putOffNext(acceptedHeadStart)
	c := tie(ctx, conn)
	if err = m.config.Identity.Initiate(c, peer); err == nil {
		err = use(c)
	}
	if err != nil {
		c.drop()
		return explain(ctx, err, errSilent)
	}
	return nil
}

// explain reduces err to its cause. If that is the end of ctx, it is waiting.
func explain(ctx context.Context, err, waiting error) error {
	var errno syscall.Errno
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, syscall.ECONNRESET), errors.Is(err, syscall.EPIPE):
		return errHungUp
	case errors.As(err, &errno):
		return errno
	case ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, net.ErrClosed)):
		return waiting
	}
	return err
}

// isVerdict reports whether err holds at every address: it is the peer's own no, or
// this rank's shortage.
func isVerdict(err error) bool {
	return errors.Is(err, handshake.ErrMismatch) || errors.Is(err, errRefused) || limits.Reached(err)
}

// isFinal reports whether calling addr again is pointless.
func isFinal(addr net.Addr, err error) bool {
	switch {
	case isVerdict(err), errors.Is(err, handshake.ErrForeign), errors.Is(err, handshake.ErrWrongJob), errors.Is(err, handshake.ErrWrongRank):
		return true
	case isUnix(addr): // EAGAIN is a full backlog
		return !errors.Is(err, syscall.EAGAIN) && !errors.Is(err, errHungUp) && !errors.Is(err, errDuplicate)
	default: // a rank listens before its address is known, so on this host a refusal is its end
		return isLocal(addr) && errors.Is(err, syscall.ECONNREFUSED)
	}
}

func isLocal(addr net.Addr) bool {
	tcp, ok := addr.(*net.TCPAddr)
	return isUnix(addr) || ok && tcp.IP.IsLoopback()
}

func all(addrs []net.Addr, test func(net.Addr) bool) bool {
	return !slices.ContainsFunc(addrs, func(addr net.Addr) bool { return !test(addr) })
}

type unreachableError struct {
	self, peer int
	addrs      []net.Addr
	causes     []error // by address
}

func (e *unreachableError) Error() string {
	tried := make([]string, len(e.addrs))
	for i, addr := range e.addrs {
		tried[i] = fmt.Sprintf("%v: %v", addr, e.causes[i])
		if isLocal(addr) && errors.Is(e.causes[i], syscall.ECONNREFUSED) {
			tried[i] += " (the rank has ended)"
		}
	}
	return fmt.Sprintf("rank %d cannot reach rank %d: tried %s", e.self, e.peer, strings.Join(tried, "; "))
}

func (e *unreachableError) Unwrap() []error { return e.causes }
