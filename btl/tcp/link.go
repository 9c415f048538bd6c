package tcp

import (
	"errors"
	"fmt"
	"io"

	"github.com/gorun-mpi/mpi/btl"
)

// A link is one connection to a peer.
type link struct {
	connection
	transport *transport
	endpoint  *endpoint
	in        inbox
	out       outbox
	pulse     pulse
	ended     bool // nothing more can be read
}

var errClosed = errors.New("was closed by the other side")

// fail gives up on the peer. The cause completes "the connection ...".
func (l *link) fail(cause error) {
	l.endpoint.Drop(fmt.Errorf("rank %d's TCP connection to rank %d at %v %w", l.transport.config.Rank, l.endpoint.rank, l.address, cause))
}

// receive reads once. Any bytes count as an event, so that a caller does not go
// to sleep in the middle of a long frame.
func (l *link) receive(h btl.Handler) (events int) {
	if l.ended {
		return 0
	}
	l.transport.buffers.take(&l.in.buf)
	n, err := l.socket.read(l.in.room())
	if n > 0 {
		events, err = l.in.advance(n, h)
		if events = max(events, 1); !l.in.betweenFrames() {
			l.transport.partialReads++
		}
	}
	if len(l.in.buf) == 0 {
		l.transport.buffers.give(&l.in.buf)
	}
	if err != nil {
		l.stopReading(err)
	}
	return events
}

// PartialReads counts those that ended within a frame. On a slow network they may be
// the only sign that a job has not stalled.
func (t *transport) PartialReads() uint64 { return t.partialReads }

// inBulk reports whether a long transfer is under way. Reading in vain would then
// only contend for the socket's lock, which epoll does not take.
func (l *link) inBulk() bool { return l.out.full || l.in.missing > 0 }

func (l *link) stopReading(err error) {
	l.ended = true
	l.transport.poller.remove(l.socket)
	switch {
	case !errors.Is(err, io.EOF):
		l.fail(err)
	case l == l.endpoint.links[0] || !l.in.betweenFrames():
		l.fail(errClosed)
	}
	// Otherwise the end of an extra link may have overtaken the peer's last frames
	// on the main one. Should that never end, the audit steps in.
}

func (l *link) close() {
	t := l.transport
	// A child between fork and exec holds the socket too, and would keep it in the set.
	t.poller.remove(l.socket)
	l.socket.close()
	delete(t.links, l.socket)
	t.buffers.give(&l.in.buf)
	t.buffers.give(&l.out.buf)
	l.ended, l.in, l.out = true, inbox{}, outbox{}
	if t.hot.link == l {
		t.hot = hotLink{}
	}
}
