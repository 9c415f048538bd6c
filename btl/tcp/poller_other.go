//go:build !linux || portable

package tcp

import (
	"errors"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// A poller tells which sockets are ready, and wakes the rank when one becomes so.
// This one needs only poll(2), and a thread that sleeps in it.
type poller struct {
	sockets []unix.PollFd
	events  []readiness

	mu        sync.Mutex
	armed     []unix.PollFd // what the sleeper should watch
	interrupt *os.File      // a write makes it look at that again, and closing ends it
	sleeper   sync.WaitGroup
}

type readiness unix.PollFd

func (r readiness) socket() socket { return socket(r.Fd) }
func (r readiness) readable() bool { return r.Revents&^unix.POLLOUT != 0 }
func (r readiness) writable() bool { return r.Revents&unix.POLLOUT != 0 }

func newPoller(wake func()) (*poller, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &poller{interrupt: w}
	p.sleeper.Go(func() {
		p.sleep(int(r.Fd()), wake)
		_ = r.Close()
	})
	return p, nil
}

func (p *poller) sleep(interrupts int, wake func()) {
	watched, drained := []unix.PollFd{{Fd: int32(interrupts), Events: unix.POLLIN}}, make([]byte, 256)
	for {
		switch n, _ := unix.Poll(watched, -1); {
		case n <= 0: // a signal
		case watched[0].Revents == 0:
			watched = watched[:1]
			wake()
		default:
			if n, _ := unix.Read(interrupts, drained); n == 0 {
				return
			}
			p.mu.Lock()
			watched = append(watched[:1], p.armed...)
			p.mu.Unlock()
		}
	}
}

var nudge = []byte{0}

func (p *poller) watch(sockets []unix.PollFd) error {
	p.mu.Lock()
	p.armed = append(p.armed[:0], sockets...)
	p.mu.Unlock()
	_, err := p.interrupt.Write(nudge)
	return err
}

// ready's result is valid until its next call.
func (p *poller) ready() []readiness {
	p.events = p.events[:0]
	if n, _ := unix.Poll(p.sockets, 0); n > 0 {
		for _, s := range p.sockets {
			if s.Revents != 0 {
				p.events = append(p.events, readiness(s))
			}
		}
	}
	return p.events
}

// arm asks for one wake-up, as soon as a socket is ready, which may be now.
func (p *poller) arm() (armed bool) { return p.watch(p.sockets) == nil }

func (p *poller) add(s socket) error {
	p.sockets = append(p.sockets, unix.PollFd{Fd: int32(s), Events: unix.POLLIN})
	return nil
}

// remove does nothing if s is not in the set.
func (p *poller) remove(s socket) {
	p.sockets = slices.DeleteFunc(p.sockets, func(other unix.PollFd) bool { return other.Fd == int32(s) })
}

func (p *poller) watchRoom(s socket, watch bool) error {
	i := slices.IndexFunc(p.sockets, func(other unix.PollFd) bool { return other.Fd == int32(s) })
	if i < 0 {
		return errors.New("the socket is not being polled")
	}
	if p.sockets[i].Events = unix.POLLIN; watch {
		p.sockets[i].Events |= unix.POLLOUT
	}
	return nil
}

func (p *poller) close() error {
	err := p.interrupt.Close()
	p.sleeper.Wait()
	return err
}
