package onesided

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// A device is an endpoint whose registrations are checked by the transport, and
// so are safe to leave with a peer for the life of a segment.
type device interface {
	btl.RDMA
	btl.Atomics
}

// A transfer is part of an operation that a device is working on.
type transfer struct {
	operation
	peer     *peer
	device   device
	region   btl.Region // of its bytes, if it has any
	previous *uint64
}

const deviceDepth = 64

// startOnDevice reports whether the device takes care of op, or will.
func (n *Service) startOnDevice(p *peer, to btl.Endpoint, op *operation) (s step, taken bool) {
	d, ok := to.(device)
	switch {
	case !ok:
		return done, false
	case op.kind == fetchAdd || op.kind == compareAndSwap:
		// It must be atomic with the processor's, and come after earlier accumulations.
		if !op.handle.atomics || !d.Coherent() || op.flag != 8 || p.confirmed != p.written {
			return done, false
		}
	case op.kind != put && op.kind != get, len(op.bytes) == 0:
		return done, false
	}
	if p.inFlight >= deviceDepth {
		return waiting, true
	}
	number := n.newTransfer()
	t := &n.transfers[number]
	t.operation, t.peer, t.device = *op, p, d
	t.bytes = op.bytes[:min(len(op.bytes), to.Limits().RDMAChunk)]
	if err := t.start(pml.ServiceOp(number)); err != nil {
		n.endTransfer(number)
		return waiting, errors.Is(err, btl.ErrBusy) && p.inFlight > 0
	}
	p.inFlight++
	return op.advance(len(t.bytes)), true
}

func (t *transfer) start(name btl.Op) (err error) {
	key, access, move := t.handle.key, btl.LocalRead, btl.RDMA.Put
	switch t.kind {
	case fetchAdd:
		return t.device.FetchAdd(key, t.offset, t.a, t.previous, name)
	case compareAndSwap:
		return t.device.CompareAndSwap(key, t.offset, t.a, t.b, t.previous, name)
	case get:
		access, move = btl.LocalWrite, btl.RDMA.Get
	default:
	}
	if t.region, err = t.device.Register(t.bytes, access); err == nil {
		if err = move(t.device, t.bytes, t.region, key, t.offset, name); err != nil {
			t.device.Deregister(t.region)
		}
	}
	return err
}

func (n *Service) newTransfer() (number uint32) {
	if last := len(n.freeTransfer) - 1; last >= 0 {
		number, n.freeTransfer = n.freeTransfer[last], n.freeTransfer[:last]
		return number
	}
	n.transfers = append(n.transfers, transfer{previous: new(uint64)})
	return uint32(len(n.transfers) - 1)
}

func (n *Service) endTransfer(number uint32) {
	n.transfers[number] = transfer{previous: n.transfers[number].previous}
	n.freeTransfer = append(n.freeTransfer, number)
}

// Done implements pml.Service.
func (n *Service) Done(number uint32, err error) {
	t := &n.transfers[number]
	if len(t.bytes) > 0 {
		t.device.Deregister(t.region)
	}
	t.peer.inFlight--
	_ = n.pml.Activate(t.peer.rank)
	if err != nil { // messages take over, unless the peer turns out to have failed
		t.handle.device = false
		t.peer.requests.PushFront(t.operation)
	} else if t.ticket != 0 {
		n.fulfil(t.peer, t.ticket, *t.previous, nil)
	}
	n.endTransfer(number)
}
