package sm

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/transport/mesh"
	"github.com/gorun-mpi/mpi/mpool"
)

// connectTimeout hardly matters: a peer whose socket is open is waited for, and
// one whose socket is not is dead.
const connectTimeout = time.Minute

// address derives a socket's name from the secret, so that it need not be
// published and no stranger can take it first.
func (t *transport) address(rank int) *net.UnixAddr {
	mac := hmac.New(sha256.New, t.config.Secret[:])
	_, _ = fmt.Fprintf(mac, "shared memory socket of rank %d", rank)
	return &net.UnixAddr{Net: "unix", Name: fmt.Sprintf("@gorun-%x", mac.Sum(nil)[:16])}
}

// A greeting goes with the descriptors of a rank's file and heap.
type greeting struct {
	Geometry                 [5]int64
	Blocks                   int64 // follows from the size of a core's cache, which may differ
	ProbeAddress, ProbeValue uint64
}

func (t *transport) greeting() greeting {
	l := t.config.Layout
	g := greeting{Blocks: int64(l.Fragments), Geometry: [...]int64{
		int64(l.Peers), int64(l.EagerLimit), int64(l.FragmentSize), int64(l.QueueDepth), int64(l.RingMessages),
	}}
	if t.config.SingleCopy {
		g.ProbeAddress, g.ProbeValue = uint64(uintptr(unsafe.Pointer(t.probe))), *t.probe
	}
	return g
}

// ringOffset returns where the ring from writer lies in reader's file, given
// their indexes. A rank has no ring to itself.
func ringOffset(layout mpool.Layout, writer, reader int) int {
	if writer > reader {
		writer--
	}
	return layout.RingOffset(writer)
}

// setUp trades memory with an authenticated peer. It runs in the background.
func (t *transport) setUp(peer int, c net.Conn, retry mesh.Retry) (*link, error) {
	conn, layout, index := c.(*net.UnixConn), t.config.Layout, t.indexOf(peer)
	if index < 0 {
		return nil, errors.New("it is not on this host")
	}
	incoming := ringOffset(layout, index, t.index)
	if err := t.file.Reserve(incoming, layout.Ring); err != nil {
		return nil, err
	}
	socket, err := descriptor(conn)
	if err != nil {
		return nil, err
	}
	theirs, fileFd, heapFd, err := t.greet(conn, t.index < index, retry)
	if err != nil {
		return nil, err
	}
	heap := mpool.OpenHeap(heapFd)
	layout.Fragments = int(min(max(theirs.Blocks, 0), maxBlocks))
	file, err := mpool.Open(fileFd, layout.FragmentOffset(layout.Fragments))
	if err != nil {
		return nil, errors.Join(err, heap.Close())
	}
	l := t.newLink(index, t.file.Bytes(), file.Bytes(), layout)
	l.conn, l.file, l.heap = conn, file, heap
	l.wakePeer = func() { sendWakeUp(socket) }
	if t.config.SingleCopy && theirs.ProbeAddress != 0 {
		l.pid = attachable(socket, theirs.ProbeAddress, theirs.ProbeValue)
	}
	return l, nil
}

// greet trades greetings, and returns descriptors that the caller must close.
//
// The two sides take turns, so that a greeting always has a reader waiting for it. Linux
// limits the descriptors that a user has in transit: if every rank sent first, all could
// be left waiting for room that only their own reading would make.
func (t *transport) greet(conn *net.UnixConn, first bool, retry mesh.Retry) (theirs greeting, fileFd, heapFd int, err error) {
	ours := t.greeting()
	if first {
		if err := t.sendGreeting(conn, ours, retry); err != nil {
			return theirs, 0, 0, err
		}
	}
	theirs, fds, err := receiveGreeting(conn, retry)
	if err == nil && !first { // even if the two differ, so that both sides can say so
		err = t.sendGreeting(conn, ours, retry)
	}
	switch {
	case err != nil:
	case len(fds) != 2:
		err = errors.New("its shared memory did not arrive")
	case theirs.Geometry != ours.Geometry:
		err = errors.New("its btl_sm_* or mpool_sm_* parameters differ from this rank's; give all ranks the same")
	default:
		return theirs, fds[0], fds[1], nil
	}
	closeAll(fds)
	return theirs, 0, 0, err
}

func (t *transport) sendGreeting(conn *net.UnixConn, ours greeting, retry mesh.Retry) error {
	message, _ := binary.Append(nil, binary.LittleEndian, ours)
	return retry(func() error {
		_, _, err := conn.WriteMsgUnix(message, unix.UnixRights(t.file.Fd(), t.config.Heap.Fd()), nil)
		return err
	})
}

// receiveGreeting returns descriptors that the caller must close, even after an error.
func receiveGreeting(conn *net.UnixConn, retry mesh.Retry) (theirs greeting, fds []int, err error) {
	err = retry(func() (err error) {
		fds, err = peekDescriptors(conn, 2)
		return err
	})
	if err == nil {
		err = binary.Read(conn, binary.LittleEndian, &theirs)
	}
	return theirs, fds, err
}
