package simnet

import (
	"bytes"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// An endpoint leads from one rank to another, and holds the events that the first
// has to come about the second.
type endpoint struct {
	from, to *Transport
	back     *endpoint
	frames   []frame             // in order
	loose    []func(btl.Handler) // in any order
	cause    error               // why the two are cut off
	failed   bool                // and that has been reported
	refused  bool                // a frame, so from is owed a wake-up once there is room
	listed   bool                // in from.eventful
}

type frame struct{ header, body []byte }

// spoil clears a frame that is no longer the receiver's to read.
func (f frame) spoil() {
	clear(f.header)
	clear(f.body)
}

// notify makes sure that a poll will look at the endpoint.
func (e *endpoint) notify() {
	if !e.listed {
		e.listed, e.from.eventful = true, append(e.from.eventful, e)
	}
	e.from.wake()
}

func (e *endpoint) later(event func(btl.Handler)) {
	e.loose = append(e.loose, event)
	e.notify()
}

// handleNext hands h one of the events that may come next, if there is any.
func (e *endpoint) handleNext(h btl.Handler) bool {
	switch random := e.from.network.random; {
	case len(e.loose) > 0 && (len(e.frames) == 0 || random.IntN(2) == 0):
		takeAt(&e.loose, random.IntN(len(e.loose)))(h)
		e.madeRoom()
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
	e.frames[0].spoil()
	e.frames = e.frames[1:]
	e.madeRoom()
}

func (e *endpoint) madeRoom() {
	if e.back.refused {
		e.back.refused = false
		e.back.notify()
	}
}

func (e *endpoint) Limits() btl.Limits { return e.from.network.Limits }

func (e *endpoint) Drop(cause error) {
	if e.cause == nil {
		e.back.cause, e.cause = errGone, cause
		e.notify()
		e.back.notify()
	}
}

func (e *endpoint) accepts(header, body []byte, limit int) bool {
	if len(header) == 0 || len(header) > btl.MaxHeader || len(body) > limit {
		panic(fmt.Sprintf("a frame with a header of %d bytes and a body of %d", len(header), len(body)))
	}
	if e.cause != nil || len(e.back.frames)+len(e.back.loose) >= e.from.network.Room {
		e.refused = true
		return false
	}
	e.from.network.Frames++
	return true
}

func (e *endpoint) Send(header, body []byte) bool {
	if !e.accepts(header, body, e.Limits().Eager) {
		return false
	}
	e.deliver(header, bytes.Clone(body))
	return true
}

// deliver takes over body.
func (e *endpoint) deliver(header, body []byte) {
	e.back.frames = append(e.back.frames, frame{bytes.Clone(header), body})
	e.back.notify()
}

// Stream reads body late, and may deliver it before or after it reports that.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if !e.accepts(header, body, e.Limits().Fragment) {
		return false
	}
	header = bytes.Clone(header)
	e.later(func(btl.Handler) {
		sent := bytes.Clone(body)
		if e.cause == nil {
			e.back.later(func(h btl.Handler) { e.back.place(h, header, sent) })
		}
		e.later(func(h btl.Handler) {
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
		e.later(func(h btl.Handler) {
			copy(dst, body)
			h.Done(op, nil)
		})
	}
}
