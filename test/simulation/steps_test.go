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

// faultErrors are the errors that a cancellation, a revocation or a death may lead to.
var faultErrors = []error{context.Canceled, mpi.ErrCancelled, mpi.ErrBroken, mpi.ErrRevoked, mpi.ErrPeerFailed, rma.ErrStale}

// A stepState is what one rank needs for one step. Its random numbers are the same on every rank.
type stepState struct {
	ctx          context.Context
	cancel       func()
	c            *mpi.Comm
	t            *testing.T
	random       *rand.Rand
	faultless    bool // the job has no cancellations, revocations or deaths
	sharedMemory bool

	me, size, left, right, root int
	n                           int   // elements in a block
	salt                        int64 // makes this step's data differ from other steps'
}

// A step is something that all ranks do together. A call in it may fail because of a fault, but a
// call that succeeds must give the right result.
type step func(p *stepState) error

// run draws a root, a block length and a salt, and runs the step with them.
func (p *stepState) run(s step) error {
	p.me, p.size = p.c.Rank(), p.c.Size()
	p.left, p.right, p.root = (p.me+p.size-1)%p.size, (p.me+1)%p.size, p.random.IntN(p.size)
	p.n, p.salt = pick(p.random, 1, 1, 5, 40, 1+1200/p.size), p.random.Int64N(1<<40)
	if p.sharedMemory && p.size < 6 && p.random.IntN(3) == 0 {
		p.n = 4500 // long enough to get a shared area at once
	}
	return s(p)
}

// block returns the data that rank from has for rank to.
func (p *stepState) block(from, to int) []int64 {
	b := make([]int64, p.n)
	for i := range b {
		b[i] = p.salt + int64(from)<<24 + int64(to)<<16 + int64(i)
	}
	return b
}

func (p *stepState) newBuffer(blocks int) []int64 { return make([]int64, blocks*p.n) }

func (p *stepState) counts() []int { return slices.Repeat([]int{p.n}, p.size) }

// blocks concatenates a block for each rank.
func (p *stepState) blocks(block func(rank int) []int64) (all []int64) {
	for rank := range p.size {
		all = append(all, block(rank)...)
	}
	return all
}

func (p *stepState) fromAll(to int) []int64 {
	return p.blocks(func(from int) []int64 { return p.block(from, to) })
}
func (p *stepState) toAll(from int) []int64 {
	return p.blocks(func(to int) []int64 { return p.block(from, to) })
}

// sum adds up the blocks that ranks 0 to ranks-1 have for rank to.
func (p *stepState) sum(ranks, to int) []int64 {
	total := p.newBuffer(1)
	for i, value := range p.fromAll(to)[:ranks*p.n] {
		total[i%p.n] += value
	}
	return total
}

// check compares a call's result with want, unless the call failed. It returns err.
func (p *stepState) check(err error, got, want []int64) error {
	p.t.Helper()
	if err == nil && !slices.Equal(got, want) {
		p.t.Errorf("rank %d of %d has a wrong result", p.me, p.size)
	}
	return err
}

// waitAll waits for the requests. If a wait fails, it revokes the communicator, so that no request
// is left unfinished.
func (p *stepState) waitAll(requests ...mpi.Request) error {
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
	func(p *stepState) error {
		in := p.newBuffer(1)
		_, err := mpi.Sendrecv(p.ctx, p.c, p.block(p.me, p.right), p.right, 0, in, p.left, 0)
		return p.check(err, in, p.block(p.left, p.me))
	},
	func(p *stepState) (err error) { // all to one, in any order
		if p.me != p.root {
			err = mpi.Send(p.ctx, p.c, p.block(p.me, p.root), p.root, 1)
		}
		for i := 1; i < p.size && p.me == p.root && err == nil; i++ {
			in, status, recvErr := mpi.RecvAlloc[int64](p.ctx, p.c, mpi.AnySource, 1)
			err = p.check(recvErr, in, p.block(status.Source, p.root))
		}
		return p.thenBarrier(err)
	},
	func(p *stepState) (err error) { // more than the smallest pml_unexpected_limit holds, received in reverse order
		var sends []mpi.Request
		in, count := p.newBuffer(1), 300/p.size
		p.n = min(p.n, 40)
		for i := range count {
			sends = append(sends, mpi.Isend(p.c, p.block(p.me, i), p.right, 2+i))
		}
		for i := count - 1; i >= 0 && err == nil; i-- {
			_, err = mpi.Recv(p.ctx, p.c, in, p.left, 2+i)
			err = p.check(err, in[:p.n], p.block(p.left, i))
		}
		if err != nil {
			err = errors.Join(err, p.c.Revoke())
		}
		return errors.Join(err, p.waitAll(sends...))
	},
	func(p *stepState) error { // partitions that become ready on either side of a barrier
		in := p.newBuffer(2)
		send := mpi.PsendInit(p.c, slices.Concat(p.block(p.me, 0), p.block(p.me, 1)), 2, p.right, 0)
		sent, received := send.Start(), mpi.PrecvInit(p.c, in, 1, p.left, 0).Start()
		err := p.thenBarrier(send.Ready(1))
		if err == nil {
			err = send.Ready(0)
		}
		if err != nil {
			err = errors.Join(err, p.c.Revoke())
		}
		return p.check(errors.Join(err, p.waitAll(sent, received)), in, slices.Concat(p.block(p.left, 0), p.block(p.left, 1)))
	},
}

func (p *stepState) thenBarrier(err error) error {
	if err != nil {
		return err
	}
	return p.c.Barrier(p.ctx)
}

// checkAtRoot is check, for a result that only the root gets.
func (p *stepState) checkAtRoot(err error, got, want []int64) error {
	p.t.Helper()
	if p.me != p.root {
		return err
	}
	return p.check(err, got, want)
}

var collectiveSteps = []step{
	func(p *stepState) error { return p.c.Barrier(p.ctx) },
	func(p *stepState) error {
		buf := p.block(p.me, 0)
		return p.check(mpi.Bcast(p.ctx, p.c, buf, p.root), buf, p.block(p.root, 0))
	},
	func(p *stepState) error {
		in := p.newBuffer(p.size)
		return p.checkAtRoot(mpi.Gather(p.ctx, p.c, p.block(p.me, 0), in, p.root), in, p.fromAll(0))
	},
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.check(mpi.Scatter(p.ctx, p.c, p.toAll(p.me), in, p.root), in, p.block(p.root, p.me))
	},
	func(p *stepState) error {
		in := p.newBuffer(p.size)
		return p.check(mpi.Allgather(p.ctx, p.c, p.block(p.me, 0), in), in, p.fromAll(0))
	},
	func(p *stepState) error {
		in := p.newBuffer(p.size)
		return p.check(mpi.Alltoall(p.ctx, p.c, p.toAll(p.me), in), in, p.fromAll(p.me))
	},
	func(p *stepState) error {
		inPlace := p.toAll(p.me)
		return p.check(mpi.Alltoall(p.ctx, p.c, inPlace, inPlace), inPlace, p.fromAll(p.me))
	},
	func(p *stepState) error {
		in, err := mpi.SparseExchange(p.ctx, p.c, map[int][]int64{p.right: p.block(p.me, 0)})
		return p.check(err, slices.Concat(in[p.left], []int64{int64(len(in))}), append(p.block(p.left, 0), 1))
	},
	func(p *stepState) error {
		in, _, err := mpi.AlltoallvAlloc(p.ctx, p.c, p.toAll(p.me), p.counts())
		return p.check(err, in, p.fromAll(p.me))
	},
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.checkAtRoot(mpi.Reduce(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum, p.root), in, p.sum(p.size, 0))
	},
	allreduce,
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.check(mpi.ReduceScatter(p.ctx, p.c, p.toAll(p.me), in, mpi.Sum), in, p.sum(p.size, p.me))
	},
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.check(mpi.Scan(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.me+1, 0))
	},
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.check(mpi.Exscan(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.me, 0))
	},
	func(p *stepState) error {
		in, _, err := mpi.GathervAlloc(p.ctx, p.c, p.block(p.me, 0), p.root)
		return p.checkAtRoot(err, in, p.fromAll(0))
	},
	func(p *stepState) error {
		in, err := mpi.ScattervAlloc(p.ctx, p.c, p.toAll(p.me), p.counts(), p.root)
		return p.check(err, in, p.block(p.root, p.me))
	},
	func(p *stepState) error {
		in, displs := p.newBuffer(p.size), pick(p.random, nil, make([]int, p.size))
		for rank := range displs {
			displs[rank] = rank * p.n
		}
		return p.check(mpi.Allgatherv(p.ctx, p.c, p.block(p.me, 0), in, p.counts(), displs), in, p.fromAll(0))
	},
	func(p *stepState) error {
		in := p.newBuffer(1)
		return p.check(mpi.ReduceScatterv(p.ctx, p.c, p.toAll(p.me), in, p.counts(), mpi.Sum), in, p.sum(p.size, p.me))
	},
	func(p *stepState) error { // the same mistake on every rank
		if err := mpi.Allreduce(p.ctx, p.c, p.block(p.me, 1), nil, mpi.Sum); !errors.Is(err, mpi.ErrInvalidArgument) {
			p.t.Errorf("no room for the result gave %v", err)
		}
		return allreduce(p)
	},
	func(p *stepState) error { // a blocking collective behind a nonblocking one
		first := p.c.Ibarrier()
		return errors.Join(allreduce(p), p.waitAll(first))
	},
	func(p *stepState) error { // nonblocking, beside a message
		sum, all, in := p.newBuffer(1), p.newBuffer(p.size), p.newBuffer(1)
		err := p.waitAll(mpi.Iallreduce(p.c, p.block(p.me, 0), sum, mpi.Sum), mpi.Iallgather(p.c, p.block(p.me, 1), all),
			mpi.Irecv(p.c, in, p.left, 0), mpi.Isend(p.c, p.block(p.me, 2), p.right, 0))
		return p.check(err, slices.Concat(sum, all, in), slices.Concat(p.sum(p.size, 0), p.fromAll(1), p.block(p.left, 2)))
	},
}

func allreduce(p *stepState) error {
	in := p.newBuffer(1)
	return p.check(mpi.Allreduce(p.ctx, p.c, p.block(p.me, 0), in, mpi.Sum), in, p.sum(p.size, 0))
}
