package sm

import (
	"github.com/gorun-mpi/mpi/btl"
)

type state uint8

const (
	connecting state = iota
	connected
	ending // frames may remain to be read, but nothing is sent
	failed
)

type endpoint struct {
	transport *transport
	rank      int
	state     state
	link      *link // nil unless connected or ending
	cause     error // of its end
	dropped   bool  // by us, so its remaining frames are of no interest

	watched bool // in transport.watched
	heard   bool // since the last sweep

	blocked   bool   // in transport.blocked
	blockedAt uint64 // what the peer had consumed then
}

func (e *endpoint) Limits() btl.Limits {
	layout := &e.transport.config.Layout
	return btl.Limits{
		Eager: layout.EagerLimit, Fragment: layout.FragmentSize, StreamDepth: 8,
		// Get and Put copy before they return, so depth hides only the round
		// trip for a put, and a chunk is as long as the caller should be held.
		RDMAMin: 1, RDMAChunk: 1 << 20, RDMADepth: 2,
	}
}

func (e *endpoint) Send(header, body []byte) bool {
	if e.state != connected {
		return false
	}
	l := e.link
	if len(header)+len(body) > slotCapacity || l.out.full() {
		return e.sendLong(header, body, 0)
	}
	l.out.writeInline(header, body, 0)
	if l.out.control.unwatched.Load()|l.header.asleep.Load() != 0 {
		e.alert()
	}
	return true
}

func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if e.state != connected || !e.sendLong(header, body, streamedBit) {
		return false
	}
	e.transport.finished = append(e.transport.finished, completion{op: op})
	return true
}

func (e *endpoint) sendLong(header, body []byte, flags stamp) bool {
	if len(body) <= max(e.transport.config.Layout.LongestInRing(), slotCapacity) {
		return e.write(header, body, noFragment, flags)
	}
	return e.writeFragment(header, body, flags)
}

func (e *endpoint) write(header, body []byte, fragment int, flags stamp) bool {
	if !e.link.out.write(header, body, fragment, flags) {
		e.block()
		return false
	}
	e.alert()
	return true
}

// alert sees to it that the peer notices the frame just written.
func (e *endpoint) alert() {
	l := e.link
	if unwatched := &l.out.control.unwatched; unwatched.Load() != 0 && unwatched.Swap(0) != 0 {
		l.header.ring(e.transport.index)
	}
	l.rouse()
}

func (e *endpoint) writeFragment(header, body []byte, flags stamp) bool {
	out, pool := &e.link.out, e.transport.pool
	if out.fragments >= pool.quota || out.full() {
		if out.reclaim(); out.fragments >= pool.quota || out.full() {
			e.block()
			return false
		}
	}
	if len(pool.free) == 0 && !e.transport.reclaimFragments() {
		return false
	}
	fragment := pool.take()
	if flags&streamedBit == 0 {
		out.fillWithPreviews(fragment, body)
	} else {
		out.copier.copy(pool.at(fragment), body) // the stream is a pipeline already
	}
	out.fragments++
	if !e.write(header, body, fragment, flags) {
		out.fragments--
		pool.put(fragment)
		return false
	}
	return true
}

// reclaimFragments looks for a free fragment in every ring. If there is none,
// any of their readers may be the one to make room.
func (t *transport) reclaimFragments() bool {
	for _, e := range t.endpoints {
		if e != nil && e.link != nil && e.link.out.fragments > 0 {
			e.link.out.reclaim()
			e.block()
		}
	}
	return len(t.pool.free) > 0
}

// block notes that we may have to wait for the peer to consume more than it had
// at the last reclaim.
func (e *endpoint) block() {
	if !e.blocked {
		e.blocked, e.blockedAt = true, e.link.out.reclaimed
		e.transport.blocked = append(e.transport.blocked, e)
	}
}

func (e *endpoint) Drop(cause error) {
	if e.state < ending {
		e.dropped = true
		e.end(cause)
	}
}

func (e *endpoint) end(cause error) {
	if e.state >= ending {
		return
	}
	e.state, e.cause = ending, cause
	e.transport.ending = append(e.transport.ending, e)
	if e.link != nil {
		e.link.hangUp()
	}
}
