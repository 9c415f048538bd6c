package simnet

import (
	"bytes"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// An endpoint leads from one rank to another, and holds the events that the first
// has to come about the second.
type endpoint struct {
	from, to  *Transport
	reverse   *endpoint
	frames    []frame             // in order
	unordered []func(btl.Handler) // in any order
	cause     error               // why the two are cut off
	failed    bool                // and that has been reported
	refused   bool                // a frame, so from is owed a wake-up once there is room
	listed    bool                // in from.eventful
}

type frame struct{ header, body []byte }

// spoil clears a frame that is no longer the receiver's to read.
func (f frame) invalidate() {
	clear(f.header)
	clear(f.body)
}

// notify makes sure that a poll will look at the endpoint.
func (e *endpoint) notify() {
	if !e.listed {
		e.listed, e.from.withEvents = true, append(e.from.withEvents, e)
	}
	e.from.wake()
}

func (e *endpoint) schedule(event func(btl.Handler)) {
	e.unordered = append(e.unordered, event)
	e.notify()
}

// handleNext hands h one of the events that may come next, if there is any.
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

// deliver takes over body.
func (e *endpoint) deliver(header, body []byte) {
	e.reverse.frames = append(e.reverse.frames, frame{bytes.Clone(header), body})
	e.reverse.notify()
}

// Stream reads body late, and may deliver it before or after it reports that.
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

func (e *endpoint) place(h btl.Handler, header, body []byte) {
	if dst, op := h.Place(e.to.rank, header, len(body)); dst != nil {
		e.schedule(func(h btl.Handler) {
			copy(dst, body)
			h.Done(op, nil)
		})
	}
}
