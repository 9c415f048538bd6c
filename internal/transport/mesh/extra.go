package mesh

import (
	"net"
	"slices"
	"sync/atomic"
)

// dialExtras adds links beside the main connection, which went to addrs[main].
// A link that cannot be made is done without.
func (m *Mesh[L]) dialExtras(p *pair, addrs []net.Addr, main int) {
	last := main
	for range m.config.ExtraLinks {
		first := (last + 1) % len(addrs)
		var taken atomic.Bool
		winner, _ := m.race(m.ctx, p.peer, slices.Concat(addrs[first:], addrs[:first]), func(c candidate) error {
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

func (m *Mesh[L]) openExtra(p *pair, c candidate) error {
	if err := c.say(wantExtra); err != nil {
		return err
	}
	if err := c.expect(keep); err != nil {
		return err
	}
	return m.handOver(p, c)
}

func (m *Mesh[L]) acceptExtra(p *pair, c candidate) error {
	if m.config.Extra == nil {
		return decline(c, failed)
	}
	select {
	case <-p.ready:
	case <-m.ctx.Done():
		return net.ErrClosed
	}
	if err := c.say(keep); err != nil {
		return err
	}
	return m.handOver(p, c)
}

func (m *Mesh[L]) handOver(p *pair, c candidate) error {
	if !c.detach() {
		return net.ErrClosed
	}
	m.config.Extra(p.peer, c.Conn, m.retrier(m.ctx))
	return nil
}
