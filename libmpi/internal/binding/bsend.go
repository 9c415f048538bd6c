package binding

import (
	"cmp"
	"context"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/buffered"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// An attachedBuffer stands for the program's buffer for MPI_Bsend. The copies are in Go's memory, so the
// buffer only says how much of that they may take.
type attachedBuffer struct {
	buffered.Sends
	address uintptr
	size    int
}

// A bufferSlot holds the buffer of the process or of a communicator, or nil.
type bufferSlot struct{ atomic.Pointer[attachedBuffer] }

var processBuffer bufferSlot

func (slot *bufferSlot) attach(address uintptr, size int) error {
	// Package buffered charges more for each message than MPI_BSEND_OVERHEAD.
	limit := size + size/abi.BSEND_OVERHEAD*(buffered.Overhead-abi.BSEND_OVERHEAD)
	if address == automatic {
		size, limit = 0, process.runtime.Buffered.Limit
	}
	if size < 0 {
		return errorf(abi.ERR_ARG, "the size is %d: it must be 0 or more", size)
	}
	if ok := slot.CompareAndSwap(nil, &attachedBuffer{buffered.Sends{Engine: process.engine, Limit: limit}, address, size}); !ok {
		return errorf(abi.ERR_BUFFER, "a buffer is attached already; detach it first")
	}
	return nil
}

func (slot *bufferSlot) detach(address, size out) error {
	b := cmp.Or(slot.Load(), new(attachedBuffer))
	err := slot.flush(ctx)
	slot.Store(nil)
	address.set(int(b.address))
	size.set(b.size)
	return err
}

func (slot *bufferSlot) flush(ctx context.Context) error { return slot.beginFlush()(ctx) }

// beginFlush returns a function that waits for the messages so far.
func (slot *bufferSlot) beginFlush() func(context.Context) error {
	if b := slot.Load(); b != nil {
		return b.BeginFlush()
	}
	return func(context.Context) error { return nil }
}

func (slot *bufferSlot) iflush(c *comm, result *handle) error {
	wait := slot.beginFlush()
	id := process.engine.Go("flush of buffered sends", func(ctx context.Context) pml.Result { return pml.Result{Err: wait(ctx)} })
	*result = newRequest(waiting, c, id).handle
	return nil
}

func bufferAttach(address uintptr, size int) error { return processBuffer.attach(address, size) }
func bufferDetach(address, size out) error         { return processBuffer.detach(address, size) }
func bufferFlush() error                           { return processBuffer.flush(ctx) }
func bufferIflush(result *handle) error {
	return processBuffer.iflush(comms.get(abi.COMM_SELF), result)
}

func commAttachBuffer(c *comm, address uintptr, size int) error {
	return c.buffer.attach(address, size)
}
func commDetachBuffer(c *comm, address, size out) error { return c.buffer.detach(address, size) }
func commFlushBuffer(c *comm) error                     { return c.buffer.flush(ctx) }
func commIflushBuffer(c *comm, result *handle) error    { return c.buffer.iflush(c, result) }

// sendBuffered sends a copy of a message whose arguments have been checked.
func (c *comm) sendBuffered(to pml.Envelope, b pml.Buffer) error {
	attached := cmp.Or(c.buffer.Load(), processBuffer.Load())
	if attached == nil {
		return errorf(abi.ERR_BUFFER, "no buffer is attached; call MPI_Buffer_attach first")
	}
	return sendError(attached.Send(to, b), c.rankOf(to.Peer), int(to.Tag))
}

func bsend(d data, dest, tag int, c *comm) error {
	to, b, err := c.outgoing(d, dest, tag)
	if err != nil || to.Peer == nobody {
		return err
	}
	return c.sendBuffered(to, b)
}

func ibsend(d data, dest, tag int, c *comm, result *handle) error {
	*result = finishedSend
	return bsend(d, dest, tag, c)
}

func bsendInit(d data, dest, tag int, c *comm, result *handle) error {
	return c.persistentSend(d, dest, tag, result, func(to pml.Envelope, b pml.Buffer) (pml.ID, error) {
		return 0, c.sendBuffered(to, b)
	})
}
