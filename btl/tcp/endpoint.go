package tcp

import "github.com/gorun-mpi/mpi/btl"

type endpoint struct {
	transport *transport
	rank      int
	links     []*link // the main one first
	turn      int     // the link that had the last stream
	cause     error   // why the peer has failed, or is about to
}

func (e *endpoint) Limits() btl.Limits { return e.transport.limits }

func (e *endpoint) Send(header, body []byte) bool {
	if len(e.links) == 0 || !e.links[0].hasRoom() {
		return false
	}
	e.links[0].send(header, body)
	return true
}

// Stream takes the links in turn and passes over those that are full, so each
// carries a share that matches its speed.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	for range e.links {
		e.turn = (e.turn + 1) % len(e.links)
		if l := e.links[e.turn]; l.hasRoom() {
			l.stream(header, body, op)
			return true
		}
	}
	return false
}

func (e *endpoint) Drop(cause error) {
	if e.cause == nil {
		e.cause = cause
		e.transport.ending = append(e.transport.ending, e)
		e.transport.wake()
	}
}

func (e *endpoint) addLink(c connection) {
	t := e.transport
	l := &link{transport: t, endpoint: e, connection: c, in: inbox{peer: e.rank, limits: t.limits}}
	e.links = append(e.links, l)
	t.links[c.socket] = l
	l.watch()
	t.scheduleAudit()
}

// lastReads bounds the reading of a failed peer's backlog, in case it lives and
// keeps sending. It is enough to empty the largest of socket buffers.
const lastReads = 4096

// end delivers what has arrived, finishes what never will, and reports the failure.
func (e *endpoint) end(h btl.Handler) (events int) {
	for _, l := range e.links {
		for range lastReads {
			if l.receive(h) == 0 {
				break
			}
			events++
		}
		if l.out.streaming {
			h.Done(l.out.op, e.cause)
		}
		if l.in.dst != nil {
			h.Done(l.in.op, e.cause)
		}
		l.close()
	}
	e.links = nil
	h.Failed(e.rank, e.cause)
	return events + 1
}
