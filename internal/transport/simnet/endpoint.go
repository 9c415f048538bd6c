package simnet

import (
	"bytes"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// An endpoint sends from one rank to another. It also holds the events about the second rank that
// the first has yet to poll, so the frames that it sends are queued in its reverse.
type endpoint struct {
	from, to  *Transport
	reverse   *endpoint           // from the second rank to the first
	frames    []frame             // received from the peer, and delivered in order
	unordered []func(btl.Handler) // other events, delivered in any order
	cause     error               // why the two ranks are disconnected, or nil
	failed    bool                // Handler.Failed has been called
	refused   bool                // it refused a frame, so its rank is owed a wake-up once there is room
	listed    bool                // in from.withEvents
}

type frame struct{ header, body []byte }

// invalidate clears a delivered frame, so that a receiver that kept its slices reads wrong data.
func (f frame) invalidate() {
	clear(f.header)
	clear(f.body)
}

// notify makes sure that a poll will visit the endpoint, and wakes its rank.
func (e *endpoint) notify() {
	if !e.listed {
		e.listed = true
		e.from.withEvents = append(e.from.withEvents, e)
	}
	e.from.wake()
}

// schedule adds an event that some later Poll of this rank will run.
func (e *endpoint) schedule(event func(btl.Handler)) {
	e.unordered = append(e.unordered, event)
	e.notify()
}

// handleNext delivers one of the events that may come next, and reports whether there was any. A
// failure comes only after all other events.
func (e *endpoint) handleNext(h btl.Handler) bool {
	switch random := e.from.network.random; {
	case len(e.unordered) > 0 && (len(e.frames) == 0 || random.IntN(2) == 0):
		removeAt(&e.unordered, random.IntN(len(e.unordered)))(h)
		e.wakeRefusedSender()
	case len(e.frames) > 0:
		h.Frame(e.to.rank, e.frames[0].header, e.frames[0].body)
		e.dropFrame()
	case e.cause != nil && !e.failed:
		e.failed = true
		h.Failed(e.to.rank, e.cause)
	default:
		return false
	}
	return true
}

func (e *endpoint) dropFrame() {
	e.frames[0].invalidate()
	e.frames = e.frames[1:]
	e.wakeRefusedSender()
}

// wakeRefusedSender wakes the peer if one of its frames was refused, since there is room again.
func (e *endpoint) wakeRefusedSender() {
	if e.reverse.refused {
		e.reverse.refused = false
		e.reverse.notify()
	}
}

func (e *endpoint) Limits() btl.Limits { return e.from.network.Limits }

func (e *endpoint) Drop(cause error) {
	if e.cause == nil {
		e.reverse.cause, e.cause = errGone, cause
		e.notify()
		e.reverse.notify()
	}
}

// tryAccept counts a frame as accepted if there is room for it, and otherwise records the refusal.
// It panics if the frame is outside btl's limits.
func (e *endpoint) tryAccept(header, body []byte, limit int) bool {
	if len(header) == 0 || len(header) > btl.MaxHeader || len(body) > limit {
		panic(fmt.Sprintf("a frame with a header of %d bytes and a body of %d", len(header), len(body)))
	}
	if e.cause != nil || len(e.reverse.frames)+len(e.reverse.unordered) >= e.from.network.Room {
		e.refused = true
		return false
	}
	e.from.network.Frames++
	return true
}

func (e *endpoint) Send(header, body []byte) bool {
	if !e.tryAccept(header, body, e.Limits().Eager) {
		return false
	}
	e.deliver(header, bytes.Clone(body))
	return true
}

// deliver queues a frame at the peer. It copies header and keeps body.
func (e *endpoint) deliver(header, body []byte) {
	e.reverse.frames = append(e.reverse.frames, frame{bytes.Clone(header), body})
	e.reverse.notify()
}

// Stream implements btl.Endpoint. It reads body in a later poll, and the peer may get the frame
// before or after Done is called here.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if !e.tryAccept(header, body, e.Limits().Fragment) {
		return false
	}
	header = bytes.Clone(header)
	e.schedule(func(btl.Handler) {
		sent := bytes.Clone(body)
		if e.cause == nil {
			e.reverse.schedule(func(h btl.Handler) { e.reverse.place(h, header, sent) })
		}
		e.schedule(func(h btl.Handler) {
			if !bytes.Equal(body, sent) {
				panic("a body that changed while it was borrowed")
			}
			h.Done(op, e.cause)
		})
	})
	return true
}

// place asks the receiver where a streamed body belongs, and stores it there in a later poll.
func (e *endpoint) place(h btl.Handler, header, body []byte) {
	if dst, op := h.Place(e.to.rank, header, len(body)); dst != nil {
		e.schedule(func(h btl.Handler) {
			copy(dst, body)
			h.Done(op, nil)
		})
	}
}
