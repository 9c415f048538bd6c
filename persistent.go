package mpi

import "github.com/gorun-mpi/mpi/pml"

// A Persistent is a send or receive that can be started again and again, like a persistent request
// in MPI. [SendInit] and [RecvInit] make one. It holds nothing but its arguments, so it need not be
// freed.
type Persistent struct {
	comm      *Comm
	op        operation
	buffer    pml.Buffer
	err       error // what is wrong with the buffer; each request reports it
	peer, tag int
}

// SendInit prepares an [Isend] without starting it. Each [Persistent.Start] sends what buf holds at
// that time.
func SendInit[T any](c *Comm, buf []T, dst, tag int) Persistent {
	b, err := bufferOf(buf)
	return Persistent{c, opIsend, b, err, dst, tag}
}

// RecvInit prepares an [Irecv] without starting it. Each [Persistent.Start] receives one message
// into buf.
func RecvInit[T any](c *Comm, buf []T, src, tag int) Persistent {
	b, err := bufferOf(buf)
	return Persistent{c, opIrecv, b, err, src, tag}
}

// Start starts the send or receive, and returns a new request for it. The zero Persistent does
// nothing, and returns the zero Request.
func (p Persistent) Start() Request {
	if p.comm == nil && p.buffer.Type == nil && p.err == nil {
		return Request{}
	}
	return p.comm.start(p.op, &p.buffer, p.err, p.peer, p.tag)
}

// StartAll starts the operations in order, appends their requests to reqs, and returns the extended
// slice.
func StartAll(reqs []Request, ops ...Persistent) []Request {
	for len(ops) > 0 {
		c := ops[0].comm
		if c.isNil() || c.recorder != nil {
			reqs = append(reqs, ops[0].Start())
			ops = ops[1:]
			continue
		}
		// Consecutive operations on one communicator share one hold of the engine's lock.
		c.engine.Locked(func(p *pml.PML) {
			for ; len(ops) > 0 && ops[0].comm == c; ops = ops[1:] {
				op := &ops[0]
				reqs = append(reqs, c.startLocked(p, op.op, &op.buffer, op.err, op.peer, op.tag))
			}
		})
	}
	return reqs
}
