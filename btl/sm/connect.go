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

// connectTimeout is the mesh's time limit for reaching a peer. Its value hardly matters: the mesh
// waits without limit for a peer whose socket is open, and a peer whose socket is not open is dead.
const connectTimeout = time.Minute

// address returns the abstract socket on which a rank listens. The name is derived from the job's
// secret, so it need not be published, and no process outside the job can take it first.
func (t *transport) address(rank int) *net.UnixAddr {
	mac := hmac.New(sha256.New, t.config.Secret[:])
	_, _ = fmt.Fprintf(mac, "shared memory socket of rank %d", rank)
	return &net.UnixAddr{Net: "unix", Name: fmt.Sprintf("@gorun-%x", mac.Sum(nil)[:16])}
}

// A greeting is the one message that each rank of a pair sends while they connect. The descriptors
// of the sender's file and heap travel with it.
type greeting struct {
	Geometry                 [5]int64 // the sizes in the layout on which both ranks must agree
	Blocks                   int64    // in the sender's pool; depends on its cache, so may differ
	ProbeAddress, ProbeValue uint64   // of transport.probe, or zero without SingleCopy
}

// greeting returns this rank's greeting.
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

// ringOffset returns where the ring from writer lies in reader's file, given their indexes. A rank
// has no ring to itself, so the rings of higher indexes move down by one.
func ringOffset(layout mpool.Layout, writer, reader int) int {
	if writer > reader {
		writer--
	}
	return layout.RingOffset(writer)
}

// setUp exchanges descriptors with an authenticated peer, maps the peer's file, and returns the
// link. It runs on one of the mesh's goroutines, so it touches nothing that Send or Poll changes.
func (t *transport) setUp(peer int, c net.Conn, retry mesh.Retry) (*link, error) {
	conn := c.(*net.UnixConn)
	layout := t.config.Layout
	index := t.indexOf(peer)
	if index < 0 {
		return nil, errors.New("it is not on this host")
	}
	incoming := ringOffset(layout, index, t.index)
	if err := t.file.Reserve(incoming, layout.Ring); err != nil {
		return nil, err
	}
	socket, err := socketFd(conn)
	if err != nil {
		return nil, err
	}
	theirs, fileFd, heapFd, err := t.exchangeGreetings(conn, t.index < index, retry)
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
	l.conn = conn
	l.file = file
	l.heap = heap
	l.wakePeer = func() { sendWakeUp(socket) }
	if t.config.SingleCopy && theirs.ProbeAddress != 0 {
		l.pid = attachable(socket, theirs.ProbeAddress, theirs.ProbeValue)
	}
	return l, nil
}

// exchangeGreetings sends this rank's greeting and receives the peer's, in that order if first is
// set and otherwise in the opposite one. The caller must close the descriptors that it returns.
//
// The two sides take turns, so that a greeting always has a reader waiting for it. Linux limits the
// descriptors that a user has in transit: if every rank sent first, all could be left waiting for
// room that only their own reading would make.
func (t *transport) exchangeGreetings(conn *net.UnixConn, first bool, retry mesh.Retry) (theirs greeting, fileFd, heapFd int, err error) {
	ours := t.greeting()
	if first {
		if err := t.sendGreeting(conn, ours, retry); err != nil {
			return theirs, 0, 0, err
		}
	}
	theirs, fds, err := receiveGreeting(conn, retry)
	if err == nil && !first { // even if the geometries differ, so that both sides can say so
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

// sendGreeting sends ours, with the descriptors of this rank's file and heap.
func (t *transport) sendGreeting(conn *net.UnixConn, ours greeting, retry mesh.Retry) error {
	message, _ := binary.Append(nil, binary.LittleEndian, ours)
	return retry(func() error {
		_, _, err := conn.WriteMsgUnix(message, unix.UnixRights(t.file.Fd(), t.config.Heap.Fd()), nil)
		return err
	})
}

// receiveGreeting waits for the peer's greeting, and returns it with the descriptors that it
// carried. The caller must close them, even after an error.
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
