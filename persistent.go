package mpi

import (
	"runtime"

	"github.com/gorun-mpi/mpi/pml"
)

// A Persistent is a send, receive or collective that can be started again and again, like a
// persistent request in MPI. [SendInit], [RecvInit] and calls such as [AllreduceInit] make one. It
// need not be freed. Over RDMA the long buffer of a send or receive stays registered from the first
// use until the Persistent is garbage, unless package syscall or C has allocated it.
type Persistent struct {
	comm      *Comm
	op        operation
	buffer    pml.Buffer
	err       error // what is wrong with the buffer; each request reports it
	peer, tag int
	retention *retention      // nil unless the buffer's registrations are cached
	call      *collectiveCall // nil unless this is a collective, which needs no other field but comm
}

// A retention is reachable for as long as a Persistent is. Its cleanup releases the buffer.
type retention struct{ _ *byte } // with a pointer, so that it shares its allocation with nothing

// minRetained is the shortest buffer, in bytes, that is worth a retention. A shorter one is copied.
const minRetained = 16 << 10

// newPersistent returns a Persistent, and has the registrations of a long, contiguous buffer cached for
// its lifetime. That is safe only for Go's own memory, which keeps its pages while anything refers to
// it. The program may unmap other memory at any time.
func newPersistent(c *Comm, op operation, b pml.Buffer, err error, peer, tag int) Persistent {
	p := Persistent{comm: c, op: op, buffer: b, err: err, peer: peer, tag: tag}
	if err != nil || len(b.Bytes) < minRetained || b.Type.Layout != nil || c.checkRuntime() != nil {
		return p
	}
	release := c.runtime.Heap.Retain(b.Bytes)
	if release == nil {
		return p
	}
	// A transport deregisters only with the engine locked.
	engine := c.engine
	releaseLocked := func(release func()) { engine.Locked(func(*pml.PML) { release() }) }
	if !isGoMemory(&b.Bytes[0]) {
		releaseLocked(release)
		return p
	}
	p.retention = new(retention)
	runtime.AddCleanup(p.retention, releaseLocked, release)
	return p
}

// isGoMemory reports whether p points into a Go variable. AddCleanup panics for any other address.
func isGoMemory(p *byte) (is bool) {
	defer func() { is = recover() == nil }()
	runtime.AddCleanup(p, func(struct{}) {}, struct{}{}).Stop()
	return true
}

// SendInit prepares an [Isend] without starting it. Each [Persistent.Start] sends what buf holds at
// that time.
func SendInit[T any](c *Comm, buf []T, dst, tag int) Persistent {
	b, err := bufferOf(buf)
	return newPersistent(c, opIsend, b, err, dst, tag)
}

// RecvInit prepares an [Irecv] without starting it. Each [Persistent.Start] receives one message
// into buf.
func RecvInit[T any](c *Comm, buf []T, src, tag int) Persistent {
	b, err := bufferOf(buf)
	return newPersistent(c, opIrecv, b, err, src, tag)
}

// Start starts the operation, and returns a new request for it. The zero Persistent does nothing,
// and returns the zero Request.
func (p Persistent) Start() Request {
	if p.call != nil {
		call := *p.call // the checks write to it
		return p.comm.startCollective(&call)
	}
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
		if c.isNil() || c.recorder != nil || ops[0].call != nil {
			reqs = append(reqs, ops[0].Start())
			ops = ops[1:]
			continue
		}
		// Consecutive operations on one communicator share one hold of the engine's lock.
		c.engine.Locked(func(p *pml.PML) {
			for ; len(ops) > 0 && ops[0].comm == c && ops[0].call == nil; ops = ops[1:] {
				op := &ops[0]
				reqs = append(reqs, c.startLocked(p, op.op, &op.buffer, op.err, op.peer, op.tag))
			}
		})
	}
	return reqs
}
