//go:build !race

package simulation

import (
	"context"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi"
)

var communicatorSteps = []step{
	func(p *stepState) error {
		half, err := p.c.Split(p.ctx, p.me%2, -p.me)
		if err != nil {
			return err
		}
		inHalf := *p
		inHalf.c = half
		return p.useAndFree(half, func() error { return inHalf.run(allreduce) })
	},
	func(p *stepState) error {
		ring, err := p.c.CartCreate(p.ctx, []int{p.size}, []bool{true})
		if err != nil {
			return err
		}
		return p.useAndFree(ring.Comm, func() error {
			each, same := p.newBuffer(2), p.newBuffer(2)
			err := mpi.NeighborAlltoall(p.ctx, ring, slices.Concat(p.block(p.me, 0), p.block(p.me, 1)), each)
			if err == nil {
				err = mpi.NeighborAllgather(p.ctx, ring, p.block(p.me, 2), same)
			}
			return p.check(err, slices.Concat(each, same), slices.Concat(p.block(p.left, 1), p.block(p.right, 0), p.block(p.left, 2), p.block(p.right, 2)))
		})
	},
	func(p *stepState) error { // a line, whose ends have no neighbor
		line, err := p.c.CartCreate(p.ctx, []int{p.size}, []bool{false})
		if err != nil {
			return err
		}
		return p.useAndFree(line.Comm, func() error {
			in, want := p.newBuffer(2), p.newBuffer(2)
			for i, rank := range []int{p.me - 1, p.me + 1} {
				if 0 <= rank && rank < p.size {
					copy(want[i*p.n:], p.block(rank, 0))
				}
			}
			return p.check(mpi.NeighborAllgather(p.ctx, line, p.block(p.me, 0), in), in, want)
		})
	},
	func(p *stepState) error { // the last rank and the rest, as two groups
		if p.size == 1 {
			return nil
		}
		color, want := 0, p.block(p.size-1, 0)
		if p.me == p.size-1 {
			color, want = 1, p.sum(p.size-1, 0)
		}
		inter, err := p.c.SplitInter(p.ctx, color, 1-color)
		if err != nil {
			return err
		}
		return p.useAndFree(inter, func() error {
			in := p.newBuffer(1)
			return p.check(mpi.Allreduce(p.ctx, inter, p.block(p.me, 0), in, mpi.Sum), in, want)
		})
	},
	func(p *stepState) error { // a partitioned send that is revoked before it is ready
		c, err := p.c.Dup(p.ctx)
		if err != nil {
			return err
		}
		sent := mpi.PsendInit(c, p.block(p.me, 0), 1, p.right, 0).Start()
		err = c.Revoke()
		if _, sendErr := sent.Wait(context.Background()); sendErr == nil {
			p.t.Error("a send succeeded that was never ready")
		}
		return errors.Join(err, c.Free())
	},
	func(p *stepState) error { // so many communicators that the first are forgotten, each revoked with a message in flight
		for range 400 / p.size / p.size {
			c, err := p.c.Dup(p.ctx)
			if err != nil {
				return err
			}
			send := mpi.Isend(c, p.block(p.me, 0), p.right, 0)
			if err := errors.Join(send.Free(), c.Revoke(), c.Free()); err != nil {
				return err
			}
		}
		return nil
	},
}

// useAndFree runs work on the new communicator c, revokes c if that fails, and frees c.
func (p *stepState) useAndFree(c *mpi.Comm, work func() error) error {
	err := p.c.Barrier(p.ctx) // so every rank has it, and will revoke it if it fails
	if err == nil {
		err = work()
	}
	if err != nil {
		err = errors.Join(err, c.Revoke())
	}
	return errors.Join(err, c.Free())
}
