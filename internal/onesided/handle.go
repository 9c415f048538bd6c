package onesided

import (
	"context"
	"encoding/binary"
	"errors"
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A Handle is the way to a segment that has been registered with this rank. The
// callers of its operations have checked their ranges, and lend their buffers
// until a flush has returned.
type Handle struct {
	memory        // if access is direct
	grant  *grant // nil unless it is

	Bytes      int
	Signature  uint64
	owner      int
	id         uint32
	generation uint64
	ended      atomic.Pointer[error]

	// The engine's lock guards these.
	device  bool
	key     btl.Key
	refusal error // since the last flush
}

// Open returns the handle to a peer's segment.
func (n *Node) Open(rank, id int) (h *Handle, err error) {
	err = n.locked(func() error {
		if h = n.peer(rank).handles[uint32(id)]; h == nil {
			return ErrNotRegistered
		}
		return h.check()
	})
	return h, err
}

func (n *Node) onRegister(from *peer, f *frame, body []byte) error {
	var d descriptor
	if _, err := binary.Decode(body, wire, &d); err != nil || int(d.Bytes) < 0 {
		return errors.New("a malformed description of a segment")
	}
	h := from.handles[f.id]
	if h == nil || h.generation != f.generation {
		h = &Handle{
			memory: memory{node: n}, Bytes: int(d.Bytes), Signature: d.Signature,
			owner: from.rank, id: f.id, generation: f.generation, device: d.Device, key: d.Key,
		}
		h.attach(&d)
		from.handles[f.id] = h
	}
	n.answer(from.rank, operation{frame: frame{kind: reply, ticket: f.ticket}})
	return nil
}

// attach makes access direct, if it can.
func (h *Handle) attach(d *descriptor) {
	n := h.node
	if s := n.segments[h.id]; h.owner == n.Rank && s != nil && s.generation == h.generation {
		h.memory, h.grant = s.memory, &s.own
	}
	mapper, ok := n.pml.Endpoint(h.owner).(btl.Mapper)
	if !ok || !d.Direct || h.Bytes == 0 {
		return
	}
	cell, grantErr := mapper.Map(d.Grant, int(unsafe.Sizeof(grant{})))
	block, controlErr := mapper.Map(d.Control, int(unsafe.Sizeof(control{})))
	data, dataErr := mapper.Map(d.Data, h.Bytes)
	if errors.Join(grantErr, controlErr, dataErr) == nil {
		h.grant, h.control, h.data = overlay[grant](cell), overlay[control](block), data
	}
}

// Nowhere returns a handle whose every operation gives err.
func Nowhere(err error) *Handle {
	h := &Handle{grant: new(grant)}
	h.ended.Store(&err)
	return h
}

func (h *Handle) check() error {
	if err := h.ended.Load(); err != nil {
		return *err
	}
	return nil
}

// enter begins a direct access, which grant.leave ends.
func (h *Handle) enter() error {
	if err := h.check(); err != nil || h.grant.enter(h.generation) {
		return err
	}
	return ErrStale
}

func (h *Handle) operation(f frame, bytes []byte) operation {
	f.id, f.generation = h.id, h.generation
	return operation{f, h, bytes}
}

func (h *Handle) request(f frame, bytes []byte) error {
	if err := h.check(); err != nil {
		return err
	}
	return h.node.locked(func() error { return h.node.request(h.owner, h.operation(f, bytes)) })
}

func (h *Handle) ask(ctx context.Context, f frame) (ticket pml.ID, result pml.Result) {
	n := h.node
	if result.Err = n.Engine.Do(func(*pml.PML) { ticket = n.ask(h.owner, h.operation(f, nil)) }); result.Err != nil {
		return 0, result
	}
	return ticket, n.Engine.Redeem(ctx, ticket)
}

// Put writes src at offset.
func (h *Handle) Put(src []byte, offset int) error {
	if h.grant == nil {
		return h.request(frame{kind: put, offset: offset}, src)
	}
	err := h.enter()
	if err == nil {
		h.copy(h.data[offset:], src)
		h.grant.leave()
	}
	return err
}

// Get fills dst from offset.
func (h *Handle) Get(dst []byte, offset int) error {
	if h.grant == nil {
		return h.request(frame{kind: get, offset: offset}, dst)
	}
	err := h.enter()
	if err == nil {
		h.copy(dst, h.data[offset:][:len(dst)])
		h.grant.leave()
	}
	return err
}

func (h *Handle) copy(dst, src []byte) {
	if h.owner == h.node.Rank { // the two may overlap
		copy(dst, src)
	} else {
		cpu.Copy(dst, src)
	}
}

// Accumulate combines src, which is of type t, with what is at offset.
func (h *Handle) Accumulate(src []byte, offset int, op reduce.Op, t *pml.Type) error {
	if h.grant == nil {
		return h.request(frame{kind: accumulate, flag: uint8(op.ID), offset: offset, a: t.Signature, b: uint64(t.Size)}, src)
	}
	err := h.enter()
	if err == nil {
		h.accumulate(src, offset, op, t.Size)
		h.grant.leave()
	}
	return err
}

// Notify sets a notification, after all that this rank has written before.
func (h *Handle) Notify(index int, value uint64) error {
	if h.grant == nil {
		return h.request(frame{kind: notify, offset: index, a: value}, nil)
	}
	if err := h.enter(); err != nil {
		return err
	}
	wake := h.notify(index, value)
	if h.grant.leave(); wake {
		return h.node.Engine.Do(func(p *pml.PML) { p.Note(h.owner, nil) })
	}
	return nil
}

// FetchAdd adds to an integer of width bytes, and returns what it held.
func (h *Handle) FetchAdd(ctx context.Context, offset, width int, delta uint64) (uint64, error) {
	return h.fetch(ctx, &frame{kind: fetchAdd, flag: uint8(width), offset: offset, a: delta})
}

// CompareAndSwap returns what the integer held.
func (h *Handle) CompareAndSwap(ctx context.Context, offset, width int, expected, value uint64) (uint64, error) {
	return h.fetch(ctx, &frame{kind: compareAndSwap, flag: uint8(width), offset: offset, a: expected << (64 - 8*width) >> (64 - 8*width), b: value})
}

// fetch cannot be withdrawn once it has begun, so it runs to its end.
func (h *Handle) fetch(ctx context.Context, f *frame) (uint64, error) {
	if ctx.Err() != nil {
		return 0, progress.Withdrawn(ctx)
	}
	if h.grant == nil {
		_, result := h.ask(context.Background(), *f)
		return uint64(result.Count), result.Err
	}
	if err := h.enter(); err != nil {
		return 0, err
	}
	previous, r := h.update(f)
	h.grant.leave()
	return previous, errorOf(r)
}

// Settled reports whether a Flush would return nil at once.
func (h *Handle) Settled() bool { return h.grant != nil && h.ended.Load() == nil }

// Flush waits until this rank's operations on the owner's segments have let go
// of their buffers and, unless local is set, have taken effect there.
func (h *Handle) Flush(ctx context.Context, local bool) error {
	if h.grant != nil {
		if ended := h.ended.Load(); ended != nil && ended != &ErrStale {
			return *ended
		}
		return nil // each operation ended with a fence, and reported its own error
	}
	f := frame{kind: flush}
	if local {
		f.kind = flushLocal
	}
	_, result := h.ask(ctx, f)
	if result.Err == nil {
		h.node.Engine.Look(func(*pml.PML) { result.Err, h.refusal = h.refusal, nil })
	}
	return result.Err
}

// Lock waits for the segment's lock, and returns the ticket that holds it.
func (h *Handle) Lock(ctx context.Context, exclusive bool) (pml.ID, error) {
	if err := h.check(); err != nil {
		return 0, err
	}
	f := frame{kind: lock}
	if exclusive {
		f.flag = 1
	}
	ticket, result := h.ask(ctx, f)
	if result.Err != nil {
		_ = h.Unlock(ticket) // it may be granted yet
	}
	return ticket, result.Err
}

// Unlock gives up the lock, or the wait for it.
func (h *Handle) Unlock(ticket pml.ID) error {
	return h.request(frame{kind: unlock, ticket: ticket}, nil)
}
