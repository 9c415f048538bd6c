//go:build !linux || portable

package tcp

import (
	"errors"
	"os"
	"slices"
	"sync"

	"golang.org/x/sys/unix"
)

// A poller reports which sockets are ready and, once armed, wakes the rank when one becomes ready.
// This portable version needs only poll(2), at the cost of a goroutine that keeps a thread blocked
// in that call.
type poller struct {
	sockets []unix.PollFd // the set that is watched
	events  []readiness   // backs the result of ready

	mu        sync.Mutex     // guards armed
	armed     []unix.PollFd  // a copy of sockets, as of the last arm, for the goroutine
	interrupt *os.File       // a pipe: a write makes the goroutine reload armed, and closing ends it
	waiter    sync.WaitGroup // the goroutine, which runs waitForSockets
}

// A readiness says what one socket is ready for. An error or a hang-up counts as readable, so that
// the next read reports it.
type readiness unix.PollFd

func (r readiness) socket() socket { return socket(r.Fd) }
func (r readiness) readable() bool { return r.Revents&^unix.POLLOUT != 0 }
func (r readiness) writable() bool { return r.Revents&unix.POLLOUT != 0 }

// newPoller returns a poller that has no sockets and is not armed, and starts its goroutine.
func newPoller(wake func()) (*poller, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &poller{interrupt: w}
	p.waiter.Go(func() {
		p.waitForSockets(int(r.Fd()), wake)
		_ = r.Close()
	})
	return p, nil
}

// waitForSockets blocks in poll(2) on the armed sockets and on interrupts, the pipe's read end.
// When a socket is ready it calls wake, and watches only the pipe until the next arm. It returns
// when the pipe is closed.
func (p *poller) waitForSockets(interrupts int, wake func()) {
	watched, drained := []unix.PollFd{{Fd: int32(interrupts), Events: unix.POLLIN}}, make([]byte, 256)
	for {
		switch n, _ := unix.Poll(watched, -1); {
		case n <= 0: // a signal
		case watched[0].Revents == 0: // a socket is ready
			watched = watched[:1]
			wake()
		default: // the pipe was written to, or closed
			if n, _ := unix.Read(interrupts, drained); n == 0 {
				return
			}
			p.mu.Lock()
			watched = append(watched[:1], p.armed...)
			p.mu.Unlock()
		}
	}
}

var interruptByte = []byte{0}

// setArmed hands the goroutine a copy of sockets to watch.
func (p *poller) setArmed(sockets []unix.PollFd) error {
	p.mu.Lock()
	p.armed = append(p.armed[:0], sockets...)
	p.mu.Unlock()
	_, err := p.interrupt.Write(interruptByte)
	return err
}

// ready returns the sockets that are ready now. The result is valid until the next call.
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

// arm asks for one call of wake as soon as a socket is ready, which may be at once.
func (p *poller) arm() (armed bool) { return p.setArmed(p.sockets) == nil }

// add starts to watch s for input.
func (p *poller) add(s socket) error {
	p.sockets = append(p.sockets, unix.PollFd{Fd: int32(s), Events: unix.POLLIN})
	return nil
}

// remove stops watching s. It does nothing if s is not in the set.
func (p *poller) remove(s socket) {
	p.sockets = slices.DeleteFunc(p.sockets, func(other unix.PollFd) bool { return other.Fd == int32(s) })
}

// watchWritable sets whether s, which must be in the set, is also watched for room to write.
func (p *poller) watchWritable(s socket, watch bool) error {
	i := slices.IndexFunc(p.sockets, func(other unix.PollFd) bool { return other.Fd == int32(s) })
	if i < 0 {
		return errors.New("the socket is not being polled")
	}
	p.sockets[i].Events = unix.POLLIN
	if watch {
		p.sockets[i].Events |= unix.POLLOUT
	}
	return nil
}

// close ends the goroutine and waits for it.
func (p *poller) close() error {
	err := p.interrupt.Close()
	p.waiter.Wait()
	return err
}
