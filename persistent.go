package mpi

import "github.com/gorun-mpi/mpi/pml"

// A Persistent is a send or receive that can be started again and again. It holds
// nothing but its arguments, so it need not be freed.
type Persistent struct {
	comm      *Comm
	op        operation
	buffer    pml.Buffer
	err       error
	peer, tag int
}

// SendInit prepares an [Isend]. Each Start sends what buf holds then.
func SendInit[T any](c *Comm, buf []T, dst, tag int) Persistent {
	b, err := bufferOf(buf)
	return Persistent{c, opIsend, b, err, dst, tag}
}

// RecvInit prepares an [Irecv].
func RecvInit[T any](c *Comm, buf []T, src, tag int) Persistent {
	b, err := bufferOf(buf)
	return Persistent{c, opIrecv, b, err, src, tag}
}

// Start starts the operation. That of the zero Persistent does nothing.
func (p Persistent) Start() Request {
	if p.comm == nil && p.buffer.Type == nil && p.err == nil {
		return Request{}
	}
	return p.comm.start(p.op, &p.buffer, p.err, p.peer, p.tag)
}

// StartAll starts the operations in order, and appends their requests to reqs.
func StartAll(reqs []Request, ops ...Persistent) []Request {
	for len(ops) > 0 {
		c := ops[0].comm
		if c.missing() || c.recorder != nil {
			reqs, ops = append(reqs, ops[0].Start()), ops[1:]
			continue
		}
		c.engine.Locked(func(p *pml.PML) { // once for each run on one communicator
			for ; len(ops) > 0 && ops[0].comm == c; ops = ops[1:] {
				op := &ops[0]
				reqs = append(reqs, c.startIn(p, op.op, &op.buffer, op.err, op.peer, op.tag))
			}
		})
	}
	return reqs
}
