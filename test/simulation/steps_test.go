//go:build !race

package simulation

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

// consequences are the errors that a cancellation, a revocation or a death may lead to.
var consequences = []error{context.Canceled, mpi.ErrCancelled, mpi.ErrBroken, mpi.ErrRevoked, mpi.ErrPeerFailed, rma.ErrStale}

// A player is one rank in one step. Its random numbers are the same on every rank.
type player struct {
	ctx          context.Context
	cancel       func()
	c            *mpi.Comm
	t            *testing.T
	random       *rand.Rand
	faultless    bool
	sharedMemory bool

	me, size, left, right, root int
	n                           int   // elements in a block
	salt                        int64 // makes the step's data its own
}

// A step is something that all ranks do together. Whatever succeeds must be right.
type step func(p *player) error

func (p *player) play(s step) error {
	p.me, p.size = p.c.Rank(), p.c.Size()
	p.left, p.right, p.root = (p.me+p.size-1)%p.size, (p.me+1)%p.size, p.random.IntN(p.size)
	p.n, p.salt = pick(p.random, 1, 1, 5, 40, 1+1200/p.size), p.random.Int64N(1<<40)
	if p.sharedMemory && p.size < 6 && p.random.IntN(3) == 0 {
		p.n = 4500 // which goes through the board at once
	}
	return s(p)
}

// block is the data that a rank has for another.
func (p *player) block(from, to int) []int64 {
	b := make([]int64, p.n)
	for i := range b {
		b[i] = p.salt + int64(from)<<24 + int64(to)<<16 + int64(i)
	}
	return b
}

func (p *player) room(blocks int) []int64 { return make([]int64, blocks*p.n) }

func (p *player) counts() []int { return slices.Repeat([]int{p.n}, p.size) }

func (p *player) blocks(block func(rank int) []int64) (all []int64) {
	for rank := range p.size {
		all = append(all, block(rank)...)
	}
	return all
}

func (p *player) fromAll(to int) []int64 {
	return p.blocks(func(from int) []int64 { return p.block(from, to) })
}
func (p *player) toAll(from int) []int64 {
	return p.blocks(func(to int) []int64 { return p.block(from, to) })
}

// sum adds up the blocks that the first so many ranks have for another.
func (p *player) sum(ranks, to int) []int64 {
	total := p.room(1)
	for i, value := range p.fromAll(to)[:ranks*p.n] {
		total[i%p.n] += value
	}
	return total
}

// expect checks a call's result, unless the call failed.
func (p *player) expect(err error, got, want []int64) error {
	if p.t.Helper(); err == nil && !slices.Equal(got, want) {
		p.t.Errorf("rank %d of %d has a wrong result", p.me, p.size)
	}
	return err
}

// finish waits for requests, and leaves none behind if that fails.
func (p *player) finish(requests ...mpi.Request) error {
	var errs []error
	for _, r := range requests {
		if _, err := r.Wait(p.ctx); err != nil {
			errs = append(errs, err, p.c.Revoke())
			_, _ = r.Wait(context.Background()) // if it was the context that ended the first wait
		}
	}
	return errors.Join(errs...)
}

var steps = slices.Concat(messageSteps, collectiveSteps, communicatorSteps, windowSteps)

var messageSteps = []step{
	func(p *player) error {
		in := p.room(1)
		_, err := mpi.Sendrecv(p.ctx, p.c, p.block(p.me, p.right), p.right, 0, in, p.left, 0)
		return p.expect(err, in, p.block(p.left, p.me))
	},
	func(p *player) (err error) { // all to one, in any order
		if p.me != p.root {
			err = mpi.Send(p.ctx, p.c, p.block(p.me, p.root), p.root, 1)
		}
		for i := 1; i < p.size && p.me == p.root && err == nil; i++ {
			in, status, recvErr := mpi.RecvAlloc[int64](p.ctx, p.c, mpi.AnySource, 1)
			err = p.expect(recvErr, in, p.block(status.Source, p.root))
		}
		return p.thenBarrier(err)
	},
	func(p *player) (err error) { // more than the least limit holds, received last first
		var sends []mpi.Request
		in, count := p.room(1), 300/p.size
		p.n = min(p.n, 40)
		for i := range count {
			sends = append(sends, mpi.Isend(p.c, p.block(p.me, i), p.right, 2+i))
		}
		for i := count - 1; i >= 0 && err == nil; i-- {
			_, err = mpi.Recv(p.ctx, p.c, in, p.left, 2+i)
			err = p.expect(err, in[:p.n], p.block(p.left, i))
		}
		if err != nil {
			err = errors.Join(err, p.c.Revoke())
		}
		return errors.Join(err, p.finish(sends...))
	},
}

func (p *player) thenBarrier(err error) error {
	if err != nil {
		return err
	}
	return p.c.Barrier(p.ctx)
}

// atRoot is expect, for a result that only the root gets.
func (p *player) atRoot(err error, got, want []int64) error {
	if p.t.Helper(); p.me != p.root {
		return err
	}
	return p.expect(err, got, want)
}

var collectiveSteps = []step{
	func(p *player) error { return p.c.Barrier(p.ctx) },
	func(p *player) error {
		buf := p.block(p.me, 0)
		return p.expect(mpi.Bcast(p.ctx, p.c, buf, p.root), buf, p.block(p.root, 0))
	},
	func(p *player) error {
		in := p.room(p.size)
		return p.atRoot(mpi.Gather(p.ctx, p.c, p.block(p.me, 0), in, p.root), in, p.fromAll(0))
	},
	func(p *player) error {
		in := p.room(1)
		return p.expect(mpi.Scatter(p.ctx, p.c, p.toAll(p.me), in, p.root), in, p.block(p.root, p.me))
	},
	func(p *player) error {
		in := p.room(p.size)
		return p.expect(mpi.Allgather(p.ctx, p.c, p.block(p.me, 0), in), in, p.fromAll(0))
	},
	func(p *player) error {
		in := p.room(p.size)
		return p.expect(mpi.Alltoall(p.ctx, p.c, p.toAll(p.me), in), in, p.fromAll(p.me))
	},
	func(p *player) error {
		in, _, err := mpi.AlltoallvAlloc(p.ctx, p.c, p.toAll(p.me), p.counts())
		return p.expect(err, in, p.fromAll(p.me))
	},
	func(p *player) error {
		in := p.room(1)
		return p.atRoot(mpi.Reduce(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum, p.root), in, p.sum(p.size, 0))
	},
	allreduce,
	func(p *player) error {
		in := p.room(1)
		return p.expect(mpi.ReduceScatter(p.ctx, p.c, p.toAll(p.me), in, mpi.Sum), in, p.sum(p.size, p.me))
	},
	func(p *player) error {
		in := p.room(1)
		return p.expect(mpi.Scan(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.me+1, 0))
	},
	func(p *player) error {
		in := p.room(1)
		return p.expect(mpi.Exscan(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.me, 0))
	},
	func(p *player) error {
		in, _, err := mpi.GathervAlloc(p.ctx, p.c, p.block(p.me, 0), p.root)
		return p.atRoot(err, in, p.fromAll(0))
	},
	func(p *player) error {
		in, err := mpi.ScattervAlloc(p.ctx, p.c, p.toAll(p.me), p.counts(), p.root)
		return p.expect(err, in, p.block(p.root, p.me))
	},
	func(p *player) error {
		in, displs := p.room(p.size), pick(p.random, nil, make([]int, p.size))
		for rank := range displs {
			displs[rank] = rank * p.n
		}
		return p.expect(mpi.Allgatherv(p.ctx, p.c, p.block(p.me, 0), in, p.counts(), displs), in, p.fromAll(0))
	},
	func(p *player) error {
		in := p.room(1)
		return p.expect(mpi.ReduceScatterv(p.ctx, p.c, p.toAll(p.me), in, p.counts(), mpi.Sum), in, p.sum(p.size, p.me))
	},
	func(p *player) error { // the same mistake on every rank
		if err := mpi.Allreduce(p.ctx, p.c, p.block(p.me, 1), nil, mpi.Sum); !errors.Is(err, mpi.ErrInvalidArgument) {
			p.t.Errorf("no room for the result gave %v", err)
		}
		return allreduce(p)
	},
	func(p *player) error { // a blocking one behind a nonblocking one
		first := p.c.Ibarrier()
		return errors.Join(allreduce(p), p.finish(first))
	},
	func(p *player) error { // nonblocking, beside a message
		sum, all, in := p.room(1), p.room(p.size), p.room(1)
		err := p.finish(mpi.Iallreduce(p.c, p.block(p.me, 0), sum, mpi.Sum), mpi.Iallgather(p.c, p.block(p.me, 1), all),
			mpi.Irecv(p.c, in, p.left, 0), mpi.Isend(p.c, p.block(p.me, 2), p.right, 0))
		return p.expect(err, slices.Concat(sum, all, in), slices.Concat(p.sum(p.size, 0), p.fromAll(1), p.block(p.left, 2)))
	},
}

func allreduce(p *player) error {
	in := p.room(1)
	return p.expect(mpi.Allreduce(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.size, 0))
}
