package onesided

import (
	"errors"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// A device is an RDMA endpoint whose transport checks the key of every access. A registration is
// therefore safe to leave with a peer for the life of a segment.
type device interface {
	btl.RDMA
	btl.Atomics
}

// A transfer is a put, get or atomic that a device is working on. A long operation is divided into
// several transfers.
type transfer struct {
	operation // the part that this transfer covers
	peer      *peer
	device    device
	region    btl.Region // the registration of the operation's bytes, if it has any
	previous  *uint64    // where the device stores an atomic's result; stays put when transfers grows
}

// deviceDepth is the most transfers that may be in flight to one peer.
const deviceDepth = 64

// startOnDevice tries to start the next part of op on the device. If taken is true the device has
// that part, or will take it once a transfer has ended, and result says which. If taken is false,
// op must go as a message.
func (svc *Service) startOnDevice(p *peer, to btl.Endpoint, op *operation) (result sendResult, taken bool) {
	d, ok := to.(device)
	switch {
	case !ok:
		return sendDone, false
	case op.kind == frameFetchAdd || op.kind == frameCompareAndSwap:
		// The device's atomic must be coherent with the owner's processor, and must not overtake an
		// accumulation that went as a message.
		if !op.handle.deviceAtomics || !d.Coherent() || op.flag != 8 || p.writesConfirmed != p.writesSent {
			return sendDone, false
		}
	case op.kind != framePut && op.kind != frameGet, len(op.bytes) == 0:
		return sendDone, false
	}
	if p.deviceInFlight >= deviceDepth {
		return sendBlocked, true
	}
	number := svc.newTransfer()
	t := &svc.transfers[number]
	t.operation, t.peer, t.device = *op, p, d
	t.bytes = op.bytes[:min(len(op.bytes), to.Limits().RDMAChunk)]
	if err := t.start(pml.ServiceOp(number)); err != nil {
		svc.endTransfer(number)
		// A busy device is worth waiting for only if the end of some transfer will prompt a retry.
		return sendBlocked, errors.Is(err, btl.ErrBusy) && p.deviceInFlight > 0
	}
	p.deviceInFlight++
	return op.advance(len(t.bytes)), true
}

// start hands the transfer to the device, under the name op. For a put or get it registers the
// local buffer, which Done deregisters.
func (t *transfer) start(op btl.Op) (err error) {
	key, access, move := t.handle.key, btl.LocalRead, btl.RDMA.Put
	switch t.kind {
	case frameFetchAdd:
		return t.device.FetchAdd(key, t.offset, t.a, t.previous, op)
	case frameCompareAndSwap:
		return t.device.CompareAndSwap(key, t.offset, t.a, t.b, t.previous, op)
	case frameGet:
		access, move = btl.LocalWrite, btl.RDMA.Get
	default:
	}
	t.region, err = t.device.Register(t.bytes, access)
	if err == nil {
		err = move(t.device, t.bytes, t.region, key, t.offset, op)
		if err != nil {
			t.device.Deregister(t.region)
		}
	}
	return err
}

// newTransfer returns the index of an unused entry in svc.transfers.
func (svc *Service) newTransfer() (number uint32) {
	if last := len(svc.freeTransfers) - 1; last >= 0 {
		number, svc.freeTransfers = svc.freeTransfers[last], svc.freeTransfers[:last]
		return number
	}
	svc.transfers = append(svc.transfers, transfer{previous: new(uint64)})
	return uint32(len(svc.transfers) - 1)
}

// endTransfer clears an entry in svc.transfers, and keeps it for reuse.
func (svc *Service) endTransfer(number uint32) {
	svc.transfers[number] = transfer{previous: svc.transfers[number].previous}
	svc.freeTransfers = append(svc.freeTransfers, number)
}

// Done implements pml.Service. It ends a device transfer, and completes the promise of an atomic.
func (svc *Service) Done(number uint32, err error) {
	t := &svc.transfers[number]
	if len(t.bytes) > 0 {
		t.device.Deregister(t.region)
	}
	t.peer.deviceInFlight--
	_ = svc.pml.Activate(t.peer.rank)
	if err != nil {
		// Redo the transfer as messages, which this handle uses from now on. If the cause is that
		// the peer has failed, Failed follows and drops the queue.
		t.handle.useDevice = false
		t.peer.requests.PushFront(t.operation)
	} else if t.requestID != 0 {
		svc.fulfil(t.peer, t.requestID, *t.previous, nil)
	}
	svc.endTransfer(number)
}
