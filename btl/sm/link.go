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

// A link is what two connected ranks share, as one of them sees it.
type link struct {
	in     reader
	out    writer
	header fileHeader // the peer's
	theirs blocks

	conn     *net.UnixConn
	wakePeer func()
	gone     atomic.Bool // the peer has died or hung up
	file     *mpool.File
	heap     *mpool.PeerHeap
	pid      int // zero if we cannot attach to it
}

// newLink finds the rings between this rank's memory and that of the peer at index, which
// has the layout given. Only the number of blocks can differ from ours.
func (t *transport) newLink(index int, ours, theirs []byte, layout mpool.Layout) *link {
	return &link{
		in:     newReader(ringIn(ours[ringOffset(layout, index, t.index):], layout)),
		out:    newWriter(ringIn(theirs[ringOffset(layout, t.index, index):], layout), t.pool),
		header: headerIn(theirs, layout), theirs: blocksIn(theirs, layout),
	}
}

// rouse wakes the peer if it is asleep.
func (l *link) rouse() { l.wakeIf(&l.header.asleep) }

// wakeIf clears one of the peer's flags, and wakes it if that was set.
func (l *link) wakeIf(flag *cpu.Word) {
	if flag.Load() != 0 && flag.Swap(0) != 0 {
		l.wakePeer()
	}
}

var wakeUp = []byte{0}

// sendWakeUp ignores errors: a full socket has wake-ups enough in it, and listen reports
// a closed one.
func sendWakeUp(socket int) { _ = unix.Send(socket, wakeUp, unix.MSG_DONTWAIT|unix.MSG_NOSIGNAL) }

// listen passes on wake-ups until the socket ends.
func (l *link) listen(wake func()) {
	var wakeUps [64]byte
	for {
		if _, err := l.conn.Read(wakeUps[:]); err != nil {
			l.gone.Store(true)
			return
		}
		wake()
	}
}

// hangUp withdraws our regions from the peer, and tells it that we will not touch
// its blocks again.
func (l *link) hangUp() {
	l.out.control.writerGone.Store(1)
	_ = l.conn.CloseWrite()
}

// stillLent checks that the peer's region that was just read was ours to read
// until the end: a rank that hangs up may put it to other use.
func (l *link) stillLent() error {
	cpu.Fence()
	if l.in.control.writerGone.Load() != 0 {
		return errGone
	}
	return nil
}

// putInProgress reports, after hangUp, whether the peer may still be writing to
// one of our regions. It will start no further put.
func (l *link) putInProgress() bool { return l.in.control.putting.Load() != 0 && !l.gone.Load() }

func (l *link) awaitPuts() {
	for l.putInProgress() {
		time.Sleep(100 * time.Microsecond)
	}
}

func (l *link) close() error {
	_ = l.conn.Close() // closed already, if the mesh was closing as the link was set up
	return errors.Join(l.file.Close(), l.heap.Close())
}
