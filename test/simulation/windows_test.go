//go:build !race

package simulation

import (
	"context"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

type window = rma.Window[int64]

var windowSteps = []step{inWindow(putAndGet), inWindow(accumulate), inWindow(swap), inWindow(countAtomically), inWindow(countUnderALock), notify, useWhileDeleted}

// inWindow returns a step that runs use on a new window, in which each rank has one block.
func inWindow(use func(*stepState, *window) error) step {
	return func(p *stepState) (err error) {
		var w *window
		if p.random.IntN(2) == 0 {
			w, err = rma.AllocWindow[int64](p.ctx, p.c, p.n)
		} else {
			w, err = rma.BindWindow(p.ctx, p.c, p.newBuffer(1))
		}
		if err != nil {
			return err
		}
		if err = use(p, w); err != nil {
			p.cancel() // so that Free does not match the Fence that the others are in
		}
		return errors.Join(err, w.Free(p.ctx))
	}
}

// thenFence ends a round of access that has gone well so far.
func (p *stepState) thenFence(err error, w *window) error {
	if err != nil {
		return err
	}
	return w.Fence(p.ctx)
}

func putAndGet(p *stepState, w *window) error {
	err := p.thenFence(rma.Put(w.At(p.right), p.block(p.me, p.right), 0), w)
	if err := p.check(err, w.Data(), p.block(p.left, p.me)); err != nil {
		return err
	}
	in, right := p.newBuffer(1), w.At(p.right)
	for i := 0; i < min(p.n, 200) && err == nil; i++ { // many at once
		err = rma.Get(right, in[i:i+1], i)
	}
	if err == nil {
		rest := min(p.n, 200)
		err = errors.Join(rma.Get(right, in[rest:], rest), right.FlushLocal(p.ctx))
	}
	return p.check(err, in, p.block(p.me, p.right))
}

func accumulate(p *stepState, w *window) error {
	return p.checkAtRoot(p.thenFence(rma.Accumulate(w.At(p.root), p.block(p.me, 0), 0, mpi.Sum), w), w.Data(), p.sum(p.size, 0))
}

// swap replaces the block on the right twice, so that the second time fetches what the first left.
func swap(p *stepState, w *window) error {
	right, zeros, first := w.At(p.right), p.block(p.me, 2), p.newBuffer(1)
	err := rma.GetAccumulate(right, p.block(p.me, 0), zeros, 0, mpi.Replace)
	err = errors.Join(err, p.waitAll(rma.RgetAccumulate(right, p.block(p.me, 1), first, 0, mpi.Replace)))
	return p.check(p.thenFence(err, w), slices.Concat(zeros, first, w.Data()), slices.Concat(p.newBuffer(1), p.block(p.me, 0), p.block(p.left, 1)))
}

func countAtomically(p *stepState, w *window) error {
	if p.me%2 == 1 { // a device's atomic update must not overtake this Accumulate
		if err := rma.Accumulate(w.At(p.root), []int64{1}, 0, mpi.Sum); err != nil {
			return err
		}
	}
	seen, err := rma.FetchAdd(p.ctx, w.At(p.root), 1, 0)
	for expected := int64(-1); err == nil && seen != expected; {
		expected = seen
		seen, err = rma.CompareAndSwap(p.ctx, w.At(p.root), expected, expected+1, 0)
	}
	return p.checkAtRoot(p.thenFence(err, w), w.Data()[:1], []int64{int64(2*p.size + p.size/2)})
}

func countUnderALock(p *stepState, w *window) error {
	lock, err := w.Lock(p.ctx, rma.Exclusive, p.root)
	if err != nil {
		return err
	}
	count, root := []int64{0}, w.At(p.root)
	if err = errors.Join(rma.Get(root, count, 0), root.Flush(p.ctx)); err == nil {
		err = rma.Put(root, []int64{count[0] + 1}, 0)
	}
	err = errors.Join(err, lock.Unlock(context.Background()))
	return p.checkAtRoot(p.thenFence(err, w), w.Data()[:1], []int64{int64(p.size)})
}

// notify passes a block to the right with PutNotify, so that the notification alone, and no
// collective, tells the receiver that the data is there.
func notify(p *stepState) error {
	if !p.faultless || p.size == 1 { // nothing would end the wait for a rank that has given up
		return nil
	}
	segment, err := rma.Alloc[int64](p.c, 7, p.n)
	if err = errors.Join(err, segment.RegisterAll(p.ctx)); err != nil {
		return err
	}
	right, err := rma.Open[int64](p.c, p.right, 7)
	if err = errors.Join(err, rma.PutNotify(right, p.block(p.me, p.right), 0, 3, 1)); err != nil {
		return err
	}
	_, _, err = segment.WaitNotify(p.ctx, 0, rma.Notifications)
	err = p.check(err, segment.Data(), p.block(p.left, p.me))
	return errors.Join(p.thenBarrier(errors.Join(err, right.Flush(p.ctx))), segment.Delete(p.ctx), p.c.Barrier(p.ctx))
}

// useWhileDeleted reads and writes a segment that its owner is deleting. The operations may fail,
// but they must finish, and must never touch the next segment with the same id.
func useWhileDeleted(p *stepState) error {
	if !p.faultless {
		return nil
	}
	first, err := rma.Bind(p.c, 7, p.newBuffer(1))
	if err = errors.Join(err, first.RegisterAll(p.ctx)); err != nil {
		return err
	}
	right, err := rma.Open[int64](p.c, p.right, 7)
	if err = p.thenBarrier(err); err != nil {
		return err
	}
	var outcomes []error
	for range 3 {
		outcomes = append(outcomes, rma.Put(right, p.block(p.me, 0), 0), rma.Get(right, p.newBuffer(1), 0),
			rma.GetAccumulate(right, p.block(p.me, 0), p.newBuffer(1), 0, mpi.Sum))
	}
	err = first.Unbind(p.ctx)
	second, bindErr := rma.Bind(p.c, 7, p.newBuffer(1))
	if err = errors.Join(err, bindErr, second.RegisterAll(p.ctx)); err != nil {
		return err
	}
	_, addErr := rma.FetchAdd(p.ctx, right, 1, 0)
	for _, outcome := range append(outcomes, addErr, right.Flush(p.ctx)) {
		if outcome != nil && !errors.Is(outcome, rma.ErrStale) {
			return outcome
		}
	}
	return errors.Join(p.check(p.c.Barrier(p.ctx), second.Data(), p.newBuffer(1)), second.Unbind(p.ctx), p.c.Barrier(p.ctx))
}
