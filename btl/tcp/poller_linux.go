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

// A poller tells which sockets are ready, and wakes the rank when one becomes so.
//
// It nests two epoll sets. The inner holds the sockets. The outer holds only the
// inner, as a one-shot that arm renews, and is all that Go's runtime watches. So
// traffic disturbs no thread while the rank polls, and none is kept blocked
// while it sleeps.
type poller struct {
	inner, outer int
	outerFile    *os.File
	sleeper      sync.WaitGroup
	events       [64]readiness
}

type readiness unix.EpollEvent

func (r readiness) socket() socket { return socket(r.Fd) }
func (r readiness) readable() bool { return r.Events&^unix.EPOLLOUT != 0 }
func (r readiness) writable() bool { return r.Events&unix.EPOLLOUT != 0 }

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
	p.sleeper.Go(func() {
		var fired [1]readiness
		_ = raw.Read(func(uintptr) (done bool) { // until the file is closed
			if len(readyIn(outer, fired[:])) > 0 {
				wake()
			}
			return false
		})
	})
	return p, nil
}

func readyIn(set int, events []readiness) []readiness {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(set), uintptr(unsafe.Pointer(&events[0])), uintptr(len(events)), 0, 0, 0)
	if errno != 0 {
		return nil
	}
	return events[:n]
}

// ready's result is valid until its next call.
func (p *poller) ready() []readiness { return readyIn(p.inner, p.events[:]) }

// arm asks for one wake-up, as soon as a socket is ready, which may be now.
func (p *poller) arm() (armed bool) {
	return unix.EpollCtl(p.outer, unix.EPOLL_CTL_MOD, p.inner, &unix.EpollEvent{Events: unix.EPOLLIN | unix.EPOLLONESHOT}) == nil
}

func (p *poller) add(s socket) error { return p.control(unix.EPOLL_CTL_ADD, s, unix.EPOLLIN) }

// remove does nothing if s is not in the set.
func (p *poller) remove(s socket) { _ = p.control(unix.EPOLL_CTL_DEL, s, 0) }

func (p *poller) watchRoom(s socket, watch bool) error {
	if watch {
		return p.control(unix.EPOLL_CTL_MOD, s, unix.EPOLLIN|unix.EPOLLOUT)
	}
	return p.control(unix.EPOLL_CTL_MOD, s, unix.EPOLLIN)
}

func (p *poller) control(op int, s socket, events uint32) error {
	return unix.EpollCtl(p.inner, op, int(s), &unix.EpollEvent{Events: events, Fd: int32(s)})
}

func (p *poller) close() error {
	err := p.outerFile.Close()
	p.sleeper.Wait()
	return errors.Join(err, unix.Close(p.inner))
}
