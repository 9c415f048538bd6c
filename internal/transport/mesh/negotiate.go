package mesh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/gorun-mpi/mpi/internal/uptime"
)

// After the handshake the two sides exchange signals of one byte:
//
//	dialler:      wantMain
//	higher rank:  offer                  (it will not hang up while undecided)
//	lower rank:   keep, or duplicate     (another candidate came first)
//
// A side that has given up on the other says refuse instead. For an extra link
// the dialler says wantExtra and the other side keep.
type signal byte

const (
	wantMain signal = iota + 1
	wantExtra
	offer
	keep
	duplicate
	refuse
)

var (
	errDuplicate = errors.New("the peer chose another connection, which never arrived")
	errRefused   = errors.New("the peer has given up on this rank")
)

// A candidate is a connection that is closed when a context ends, until it is
// detached.
type candidate struct {
	net.Conn
	detach func() (stillOpen bool)
}

func tie(ctx context.Context, conn net.Conn) candidate {
	return candidate{conn, context.AfterFunc(ctx, func() { _ = conn.Close() })}
}

func (c candidate) drop() {
	c.detach()
	_ = c.Close()
}

func (c candidate) say(s signal) error {
	_, err := c.Write([]byte{byte(s)})
	return err
}

func (c candidate) hear() (signal, error) {
	var b [1]byte
	_, err := io.ReadFull(c, b[:])
	return signal(b[0]), err
}

func (c candidate) expect(want signal) error {
	switch got, err := c.hear(); {
	case err != nil || got == want:
		return err
	case got == duplicate:
		return errDuplicate
	case got == refuse:
		return errRefused
	default:
		return fmt.Errorf("the peer sent signal %d instead of %d", got, want)
	}
}

// settle agrees with the peer whether c is the pair's connection. If it is, the
// result is nil, Ready has been called, and c is no longer the caller's.
func (m *Mesh[L]) settle(p *pair, c candidate) error {
	lower := m.config.Identity.Rank < p.peer
	awaited := offer
	if !lower {
		if before := m.decide(p, undecided); before != undecided {
			return decline(c, before)
		}
		if err := c.say(offer); err != nil {
			return err
		}
		awaited = keep
	}
	if err := c.expect(awaited); err != nil {
		return err
	}
	if !c.detach() {
		return net.ErrClosed
	}
	if before := m.decide(p, connected); before != undecided {
		return decline(c, before)
	}
	link, err := m.setUp(p.peer, c.Conn, lower)
	if err == nil {
		m.finish(p, link, nil)
		return nil
	}
	m.finish(p, link, fmt.Errorf("rank %d could not set up its connection to rank %d: %w", m.config.Identity.Rank, p.peer, err))
	m.linger(err)
	_ = c.Close()
	return nil
}

func decline(c candidate, because outcome) error {
	answer := refuse
	if because == connected {
		answer = duplicate
	}
	return errors.Join(errDuplicate, c.say(answer))
}

func (m *Mesh[L]) setUp(peer int, conn net.Conn, lower bool) (link L, err error) {
	c := tie(m.ctx, conn)
	defer c.detach()
	if !isUnix(conn.LocalAddr()) {
		defer uptime.AfterFunc(m.config.Timeout, func() { _ = conn.Close() })()
	}
	if lower {
		if err := c.say(keep); err != nil {
			return link, err
		}
	}
	return m.config.Setup(peer, conn, m.retrier(m.ctx))
}

func isUnix(addr net.Addr) bool { return addr.Network() == "unix" }
