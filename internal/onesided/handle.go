package onesided

import (
	"context"
	"encoding/binary"
	"errors"
	"sync/atomic"
	"time"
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

	// Direct access is diverted when an accumulation cannot get the atomic lock.
	// That and whatever must not overtake it go as messages, until a flush.
	diverted atomic.Bool

	// The engine's lock guards these.
	device     bool
	atomics    bool // the device may do them
	key        btl.Key
	refusal    error       // since the last flush
	diversions uint64      // operations diverted so far
	paused     bool        // the owner has some of our frames in its backlog
	held       []operation // until it has none
}

// Open returns the handle to a peer's segment.
func (n *Service) Open(rank, id int) (h *Handle, err error) {
	err = n.locked(func() error {
		if h = n.peer(rank).handles[uint32(id)]; h == nil {
			return ErrNotRegistered
		}
		return h.check()
	})
	return h, err
}

func (n *Service) onRegister(from *peer, f *frame, body []byte) error {
	var d descriptor
	if _, err := binary.Decode(body, wire, &d); err != nil || int(d.Bytes) < 0 {
		return errors.New("a malformed description of a segment")
	}
	if from.handle(f) == nil {
		h := &Handle{
			memory: memory{node: n}, Bytes: int(d.Bytes), Signature: d.Signature,
			owner: from.rank, id: f.id, generation: f.generation, device: d.Device, atomics: d.Atomics, key: d.Key,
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
	block, controlErr := mapper.Map(d.Control, controlBytes(h.id >= firstPrivateID))
	data, dataErr := mapper.Map(d.Data, h.Bytes)
	if errors.Join(grantErr, controlErr, dataErr) == nil {
		h.grant, h.data = overlay[grant](cell), data
		h.setControl(block)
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
	return h.node.locked(func() error {
		if h.grant != nil && f.kind != unlock {
			h.diversions++
			h.diverted.Store(true)
		}
		return h.node.request(h.owner, h.operation(f, bytes))
	})
}

// direct reports whether an operation that must keep its order can use the memory.
func (h *Handle) direct() bool { return h.grant != nil && !h.diverted.Load() }

func (h *Handle) ask(ctx context.Context, f frame) (ticket pml.ID, result pml.Result) {
	n := h.node
	if result.Err = n.Engine.Do(func(*pml.PML) { ticket = n.ask(h.owner, h.operation(f, nil)) }); result.Err != nil {
		return 0, result
	}
	return ticket, n.Engine.WaitPromise(ctx, ticket)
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

// copyStep is how much is copied between signs of progress.
const copyStep = 16 << 20

func (h *Handle) copy(dst, src []byte) {
	engine := h.node.Engine
	if engine.RecordActivity(); h.owner == h.node.Rank { // the two may overlap
		copy(dst, src)
		return
	}
	for ; len(src) > copyStep; dst, src = dst[copyStep:], src[copyStep:] {
		cpu.Copy(dst, src[:copyStep])
		engine.RecordActivity()
	}
	cpu.Copy(dst, src)
}

// Accumulate combines src, which is of type t, with what is at offset.
func (h *Handle) Accumulate(src []byte, offset int, op reduce.Op, t *pml.Type) error {
	if h.direct() {
		if err := h.enter(); err != nil {
			return err
		}
		rest, v := h.accumulate(src, offset, op, t.Size, callerPatience)
		if h.grant.leave(); v.refusal != isBusy {
			return v.err()
		}
		src, offset = rest, offset+len(src)-len(rest)
	}
	return h.request(frame{kind: accumulate, flag: uint8(op.ID), offset: offset, a: t.Signature, b: uint64(t.Size)}, src)
}

// Notify sets a notification, after all that this rank has written before.
func (h *Handle) Notify(index int, value uint64) error {
	if !h.direct() {
		return h.request(frame{kind: notify, offset: index, a: value}, nil)
	}
	err := h.enter()
	if err != nil {
		return err
	}
	h.node.Engine.RecordActivity()
	if sleep := h.notify(index, value); sleep != 0 {
		err = h.node.Engine.Do(func(p *pml.PML) { p.Note(h.owner, nil) })
		h.woken(sleep)
	}
	h.grant.leave()
	return err
}

// FetchAdd adds to an integer of width bytes, and returns what it held.
func (h *Handle) FetchAdd(ctx context.Context, offset, width int, delta uint64) (uint64, error) {
	return h.fetch(ctx, &frame{kind: fetchAdd, flag: uint8(width), offset: offset, a: delta})
}

// CompareAndSwap returns what the integer held.
func (h *Handle) CompareAndSwap(ctx context.Context, offset, width int, expected, value uint64) (uint64, error) {
	return h.fetch(ctx, &frame{kind: compareAndSwap, flag: uint8(width), offset: offset, a: expected << (64 - 8*width) >> (64 - 8*width), b: value})
}

// fetch tries until it gets the atomic lock. If ctx ends first, it has had no effect.
func (h *Handle) fetch(ctx context.Context, f *frame) (uint64, error) {
	for delay := nextPause(0); ctx.Err() == nil; delay = nextPause(delay) {
		if previous, err := h.tryFetch(ctx, f); err == nil || !errors.Is(err, errBusy) {
			return previous, err
		}
		time.Sleep(delay)
	}
	return 0, progress.CancelError(ctx)
}

func (h *Handle) tryFetch(ctx context.Context, f *frame) (uint64, error) {
	if h.grant == nil {
		_, result := h.ask(context.Background(), *f) // a request that has left cannot be withdrawn
		return uint64(result.Count), result.Err
	}
	if h.diverted.Load() { // the accumulations come first
		if err := h.awaitDiverted(ctx); err != nil {
			if ctx.Err() != nil {
				err = progress.CancelError(ctx)
			}
			return 0, err
		}
	}
	if err := h.enter(); err != nil {
		return 0, err
	}
	previous, v := h.update(f, callerPatience)
	if h.grant.leave(); v.refusal == accepted {
		h.node.Engine.RecordActivity()
	}
	return previous, v.err()
}

// awaitDiverted waits until the owner has dealt with the diverted operations. Access
// is then direct again, unless more were diverted meanwhile.
func (h *Handle) awaitDiverted(ctx context.Context) error {
	var before uint64
	h.node.Engine.Locked(func(*pml.PML) { before = h.diversions })
	if _, result := h.ask(ctx, frame{kind: flush}); result.Err != nil {
		return result.Err
	}
	// A refusal stays for Flush to report, and later notifications for the owner to refuse.
	h.node.Engine.Locked(func(*pml.PML) { h.diverted.Store(h.diversions != before || h.refusal != nil) })
	return nil
}

// Settled reports whether a Flush would return nil at once.
func (h *Handle) Settled() bool { return h.direct() && h.ended.Load() == nil }

// Flush waits until this rank's operations on the owner's segments have let go
// of their buffers and, unless local is set, have taken effect there.
func (h *Handle) Flush(ctx context.Context, local bool) error {
	var err error
	switch {
	case h.direct():
		if ended := h.ended.Load(); ended != nil && ended != &ErrStale {
			return *ended
		}
		return nil // each operation ended with a fence, and reported its own error
	case h.grant != nil:
		err = h.awaitDiverted(ctx)
	default:
		f := frame{kind: flush}
		if local {
			f.kind = flushLocal
		}
		_, result := h.ask(ctx, f)
		err = result.Err
	}
	if err == nil {
		h.node.Engine.Locked(func(*pml.PML) { err, h.refusal = h.refusal, nil })
	}
	return err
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
