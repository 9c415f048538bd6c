package sm

import (
	"errors"
	"net"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A link is the memory and the socket that two connected ranks share, as one of them sees it.
type link struct {
	in         reader     // the ring from the peer, in this rank's file
	out        writer     // the ring to the peer, in the peer's file
	header     fileHeader // the peer's
	peerBlocks blocks     // in the peer's file

	conn       *net.UnixConn
	wakePeer   func()      // sends a wake-up on conn
	peerClosed atomic.Bool // the socket has ended: the peer has died or hung up
	file       *mpool.File // the peer's
	heap       *mpool.PeerHeap
	pid        int // the peer's, or zero if cross-memory attach to it does not work
}

// newLink locates the two rings between this rank and the peer at index, and the peer's header and
// blocks. ours and theirs are the two ranks' files. layout is the peer's, which can differ from
// this rank's only in the number of blocks.
func (t *transport) newLink(index int, ours, theirs []byte, layout mpool.Layout) *link {
	return &link{
		in:     newReader(ringIn(ours[ringOffset(layout, index, t.index):], layout)),
		out:    newWriter(ringIn(theirs[ringOffset(layout, t.index, index):], layout), t.pool),
		header: headerIn(theirs, layout), peerBlocks: blocksIn(theirs, layout),
	}
}

// wakeUp is all that is ever sent on a socket once its pair has connected.
var wakeUp = []byte{0}

// sendWakeUp writes a wake-up to a socket, without blocking. It ignores errors: a full socket
// already holds wake-ups that the peer has yet to read, and readWakeUps detects a closed socket.
func sendWakeUp(socket int) { _ = unix.Send(socket, wakeUp, unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL) }

// readWakeUps calls wake whenever the peer has written to the socket. When the socket ends it sets
// peerClosed and returns. It runs on a goroutine of its own.
func (l *link) readWakeUps(wake func()) {
	var wakeUps [64]byte
	for {
		if _, err := l.conn.Read(wakeUps[:]); err != nil {
			l.peerClosed.Store(true)
			return
		}
		wake()
	}
}

// hangUp withdraws this rank's registered regions from the peer, and ends this side of the socket.
// The peer takes that as a promise that this rank will not touch the peer's blocks again.
func (l *link) hangUp() {
	l.out.control.writerClosed.Store(1)
	_ = l.conn.CloseWrite()
}

// checkRegionValid follows the copy of a Get. It returns an error if the peer has hung up, since
// the peer may then have put the region to other use before the copy ended.
func (l *link) checkRegionValid() error {
	cpu.Fence() // the copy's loads come before the flag's
	if l.in.control.writerClosed.Load() != 0 {
		return errPeerClosed
	}
	return nil
}

// putInProgress reports, after hangUp, whether the peer may still be writing to one of this rank's
// regions. A Put sets putting and then loads writerClosed; this rank has set writerClosed and now
// loads putting. So either the Put is seen here, or it sees the hang-up and writes nothing.
func (l *link) putInProgress() bool { return l.in.control.putting.Load() != 0 && !l.peerClosed.Load() }

// awaitPuts blocks, after hangUp, until the peer can no longer write to this rank's regions.
func (l *link) awaitPuts() {
	for l.putInProgress() {
		time.Sleep(100 * time.Microsecond)
	}
}

// close closes the socket and unmaps the peer's memory, except what Map has handed out.
func (l *link) close() error {
	_ = l.conn.Close() // closed already, if the mesh was closing as the link was set up
	return errors.Join(l.file.Close(), l.heap.Close())
}
