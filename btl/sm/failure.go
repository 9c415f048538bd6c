package sm

// How a connection ends, and how a dead peer's blocks come back.
//
// An endpoint starts failing for one of two reasons:
//
//   - The peer went first. Its socket has ended, because the kernel closed it when the process
//     died, or because the peer hung up. readWakeUps sets peerClosed, and its goroutine posts an
//     event that Poll reads. Frames that the peer had published are still delivered, since this
//     rank's mapping keeps the peer's blocks alive. A failure to connect takes the same path.
//   - This rank drops the peer: in Drop, or on finding a malformed frame. It hangs up at once, and
//     ignores the frames that remain. The peer then sees the first case.
//
// reportFailures tells the handler once the last frame is delivered and no Put by the peer is in
// progress. The endpoint has then failed.
//
// closeLink takes the blocks back when two things are both true, whichever comes last: the
// endpoint has failed, so this rank will read no frame that returns a block; and the peer's socket
// has ended, so the peer will touch no block. It needs nothing from the peer, because the owner
// records in its private memory every block that it hands out: the lent ones in writer.lentBlocks,
// and the given ones in pool.holders. A block never passes from one peer to another, so no third
// rank is involved.
//
// The dead rank's own blocks need no accounting. Its file vanishes when the last peer unmaps it.

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
)

// errPeerClosed is the cause of failure of a peer whose socket has ended.
var errPeerClosed = errors.New("its process has ended or left the job")

// Drop implements btl.Endpoint.
func (e *endpoint) Drop(cause error) {
	if e.state < failing {
		e.dropped = true
		e.startFailure(cause)
	}
}

// startFailure stops all sending to the peer, and queues the endpoint for reportFailures. Only the
// first cause counts.
func (e *endpoint) startFailure(cause error) {
	if e.state >= failing {
		return
	}
	e.state = failing
	e.cause = cause
	e.transport.failing = append(e.transport.failing, e)

	// A peer that hung up first reuses its blocks as soon as this rank's side of the socket ends.
	// So hang up now only if the peer's frames are to be ignored. Otherwise closeLink ends the
	// socket, once they have been read.
	if e.link != nil && e.dropped {
		e.link.hangUp()
	}
}

// reportFailures calls h.Failed for each failing peer that has no frame left to deliver and no Put
// in progress, and returns how many it reported. The others stay queued for the next Poll.
func (t *transport) reportFailures(h btl.Handler) (events int) {
	t.failing = slices.DeleteFunc(t.failing, func(e *endpoint) bool {
		if l := e.link; l != nil {
			if _, arrived := l.in.peek(); arrived && !e.dropped {
				t.startPolling(e)
				return false
			}
			if l.putInProgress() {
				return false
			}
			t.polled = slices.DeleteFunc(t.polled, func(other *endpoint) bool { return other == e })
		}
		e.state = failed
		t.closeLink(e)
		h.Failed(e.rank, e.cause)
		events++
		return true
	})
	return events
}

// closeLink frees every block that a failed peer held, and closes the link to it. It does nothing
// until the endpoint has failed and the peer's socket has ended, and is called after each of those
// events. A dropped peer that has not noticed yet may still be reading or writing this rank's
// blocks.
func (t *transport) closeLink(e *endpoint) {
	l := e.link
	if l == nil || e.state != failed || !l.peerClosed.Load() {
		return
	}
	t.awaitingRoom = slices.DeleteFunc(t.awaitingRoom, func(other *endpoint) bool { return other == e })
	l.out.reclaimUpTo(l.out.written)    // the lent blocks, read or not
	for block := range t.pool.holders { // the given blocks, wherever they had got to
		if t.pool.isGivenTo(&l.out, block) {
			t.pool.free(&l.out, block)
		}
	}
	_ = l.close()
	e.link = nil
}
