//go:build !portable

package tcp

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A poller reports which sockets are ready and, once armed, wakes the rank when one becomes ready.
//
// It nests two epoll sets. The inner set holds the sockets. The outer set holds only the inner set,
// as a one-shot event that arm renews, and Go's network poller watches only the outer set. So
// traffic disturbs no thread while the rank polls, and no thread is kept blocked while the rank
// sleeps.
type poller struct {
	inner, outer int            // epoll descriptors
	outerFile    *os.File       // owns outer, and registers it with Go's network poller
	waiter       sync.WaitGroup // the goroutine that waits on outerFile and calls wake
	events       [64]readiness  // backs the result of ready
}

// A readiness says what one socket is ready for. An error or a hang-up counts as readable, so that
// the next read reports it.
type readiness unix.EpollEvent

func (r readiness) socket() socket { return socket(r.Fd) }
func (r readiness) readable() bool { return r.Events&^unix.EPOLLOUT != 0 }
func (r readiness) writable() bool { return r.Events&unix.EPOLLOUT != 0 }

// newPoller returns a poller that has no sockets and is not armed, and starts its goroutine.
func newPoller(wake func()) (*poller, error) {
	inner, innerErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	outer, outerErr := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	err := errors.Join(innerErr, outerErr)
	if err == nil {
		err = errors.Join(
			unix.EpollCtl(outer, unix.EPOLL_CTL_ADD, inner, &unix.EpollEvent{Events: unix.EPOLLONESHOT}),
			unix.SetNonblock(outer, true), // or os.NewFile would not watch it
		)
	}
	if err != nil {
		_, _ = unix.Close(inner), unix.Close(outer)
		return nil, fmt.Errorf("create an epoll set: %w", err)
	}
	p := &poller{inner: inner, outer: outer, outerFile: os.NewFile(uintptr(outer), "epoll")}
	raw, err := p.outerFile.SyscallConn()
	if err != nil {
		return nil, errors.Join(err, p.close())
	}
	p.waiter.Go(func() {
		var fired [1]readiness
		_ = raw.Read(func(uintptr) (done bool) { // until the file is closed
			if len(readyEvents(outer, fired[:])) > 0 {
				wake()
			}
			return false
		})
	})
	return p, nil
}

// readyEvents fills events from an epoll set, without blocking, and returns the filled part.
func readyEvents(set int, events []readiness) []readiness {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(set), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return nil
	}
	return events[:n]
}

// ready returns the sockets that are ready now. The result is valid until the next call.
func (p *poller) ready() []readiness { return readyEvents(p.inner, p.events[:]) }

// arm asks for one call of wake as soon as a socket is ready, which may be at once.
func (p *poller) arm() (armed bool) {
	return unix.EpollCtl(p.outer, unix.EPOLL_CTL_MOD, p.inner, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT}) == nil
}

// add starts to watch s for input.
func (p *poller) add(s socket) error { return p.control(unix.EPOLL_CTL_ADD, s, unix.EPOLLIN) }

// remove stops watching s. It does nothing if s is not in the set.
func (p *poller) remove(s socket) { _ = p.control(unix.EPOLL_CTL_DEL, s, 0) }

// watchWritable sets whether s, which must be in the set, is also watched for room to write.
func (p *poller) watchWritable(s socket, watch bool) error {
	if watch {
		return p.control(unix.EPOLL_CTL_MOD, s, unix.EPOLLIN|unix.EPOLLOUT)
	}
	return p.control(unix.EPOLL_CTL_MOD, s, unix.EPOLLIN)
}

func (p *poller) control(op int, s socket, events uint32) error {
	return unix.EpollCtl(p.inner, op, int(s), &unix.EpollEvent{Events: events, Fd: int32(s)})
}

// close releases both sets, and waits for the goroutine to end.
func (p *poller) close() error {
	err := p.outerFile.Close()
	p.waiter.Wait()
	return errors.Join(err, unix.Close(p.inner))
}
