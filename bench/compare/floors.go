package main

import (
	"bytes"
	"errors"
	"net"
	"runtime"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// floor stands among a point's contenders for the bare machine.
const floor = "floor"

// floors are what the machine takes with no library at all.
var floors = []struct {
	name, series string
	size         int
	measure      func(size int) (time.Duration, error)
}{
	{"a cache line between two cores", "sm/latency", 8, cacheLineFloor},
	{"one copy, on one core", "sm/latency", 64 * k, copyFloor},
	{"one copy, on one core", "sm/latency", m, copyFloor},
	{"one copy, on one core", "sm/latency", 16 * m, copyFloor},
	{"a polled loopback socket", "tcp/latency", 8, socketFloor},
}

// Each floor returns the time of so many repeats, which has digits enough.
const repeats = 1000

func (r *results) measureFloors() error {
	for _, f := range floors {
		if p := r.find(f.series, f.size); p != nil && runtime.NumCPU() > 1 {
			total, err := f.measure(f.size)
			if err != nil {
				return err
			}
			p.Micros[floor] = append(p.Micros[floor], total.Seconds()*1e6/repeats)
		}
	}
	return nil
}

// pingPong runs two sides in turns, and returns the time of that many repeats one way.
func pingPong(thousands int, send, receive func(side, turn int)) time.Duration {
	var both sync.WaitGroup
	var start time.Time
	for side := range 2 {
		both.Go(func() {
			for turn := range (thousands + 1) * repeats {
				if side == 0 && turn == repeats {
					start = time.Now()
				}
				if turn%2 == side {
					send(side, turn)
				} else {
					receive(side, turn)
				}
			}
		})
	}
	both.Wait()
	return time.Since(start) / time.Duration(thousands)
}

func cacheLineFloor(int) (time.Duration, error) {
	lines := new([2][16]atomic.Uint64)
	return pingPong(500,
		func(side, turn int) { cpu.Release(&lines[side][0], uint64(turn+1)) },
		func(side, turn int) {
			for lines[1-side][0].Load() != uint64(turn+1) {
				cpu.Pause()
			}
		}), nil
}

func copyFloor(size int) (time.Duration, error) {
	dst, src, copies := make([]byte, size), bytes.Repeat([]byte{1}, size), 512*m/size
	copy(dst, src)
	start := time.Now()
	for range copies {
		cpu.CopyQuiet(dst, src)
	}
	return time.Since(start) * repeats / time.Duration(copies), nil
}

func socketFloor(size int) (time.Duration, error) {
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return 0, err
	}
	defer func() { _ = listener.Close() }()
	dialled, err := net.DialTCP("tcp", nil, listener.Addr().(*net.TCPAddr))
	if err != nil {
		return 0, err
	}
	accepted, err := listener.AcceptTCP()
	if err != nil {
		return 0, errors.Join(err, dialled.Close())
	}
	var sockets [2]int
	for side, conn := range []*net.TCPConn{dialled, accepted} {
		if sockets[side], err = detach(conn); err != nil {
			return 0, err
		}
		defer func() { _ = syscall.Close(sockets[side]) }()
	}
	buffers := [2][]byte{make([]byte, size), make([]byte, size)}
	until := func(call uintptr) func(side, turn int) {
		return func(side, _ int) {
			for errno := syscall.EAGAIN; errno == syscall.EAGAIN; {
				_, _, errno = syscall.RawSyscall(call, uintptr(sockets[side]), uintptr(unsafe.Pointer(&buffers[side][0])), uintptr(size))
			}
		}
	}
	return pingPong(10, until(syscall.SYS_WRITE), until(syscall.SYS_READ)), nil
}

// detach takes a socket from Go's poller, which would wake a thread for each message.
func detach(conn *net.TCPConn) (socket int, err error) {
	raw, err := conn.SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { socket, err = syscall.Dup(int(fd)) })
	}
	return socket, errors.Join(err, conn.Close())
}
