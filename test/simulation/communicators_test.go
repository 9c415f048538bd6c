//go:build !race

package simulation

import (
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
