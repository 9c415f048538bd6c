package mesh

import (
	"net"
	"slices"
	"sync/atomic"
)

// dialExtras adds Config.ExtraLinks connections beside the main one, which went to addrs[main].
// Each race starts at the address after the previous winner. dialExtras stops at the first
// connection that cannot be made, and the pair does without the rest.
func (m *Mesh[L]) dialExtras(p *pair, addrs []net.Addr, main int) {
	last := main
	for range m.config.ExtraLinks {
		first := (last + 1) % len(addrs)
		var taken atomic.Bool // lets only one candidate of the race call openExtra at a time
		winner, _ := m.raceAddresses(m.ctx, p.peer, slices.Concat(addrs[first:], addrs[:first]), func(c candidate) error {
			if taken.Swap(true) {
				return errDuplicate
			}
			err := m.openExtra(p, c)
			taken.Store(err == nil)
			return err
		})
		if winner < 0 {
			return
		}
		last = (first + winner) % len(addrs)
	}
}

// openExtra asks the peer to keep c as an extra connection, and hands c over if the peer agrees.
func (m *Mesh[L]) openExtra(p *pair, c candidate) error {
	if err := c.send(msgWantExtra); err != nil {
		return err
	}
	if err := c.expect(msgKeep); err != nil {
		return err
	}
	return m.handOverExtra(p, c)
}

// acceptExtra answers a peer's msgWantExtra. It first waits until Config.Ready has been called for
// the peer, so that the transport always gets the main connection before any extra one.
func (m *Mesh[L]) acceptExtra(p *pair, c candidate) error {
	if m.config.Extra == nil {
		return decline(c, failed)
	}
	select {
	case <-p.ready:
	case <-m.ctx.Done():
		return net.ErrClosed
	}
	if err := c.send(msgKeep); err != nil {
		return err
	}
	return m.handOverExtra(p, c)
}

// handOverExtra passes c to Config.Extra, unless the end of c's context has closed it.
func (m *Mesh[L]) handOverExtra(p *pair, c candidate) error {
	if !c.detach() {
		return net.ErrClosed
	}
	m.config.Extra(p.peer, c.Conn, m.retrier(m.ctx))
	return nil
}
