// Package coll implements the collective operations, on bytes.
package coll

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// ErrBroken ends every collective after one that did not finish.
var ErrBroken = errors.New("the communicator is broken")

// A Team is one rank's view of the collectives on one communicator.
type Team struct {
	engine     *progress.Engine
	context    uint64
	rank, size int

	mu       sync.Mutex // held for a whole collective
	sequence int32
	broken   error
	scratch  []byte
}

// NewTeam takes an odd context that nothing else uses.
func NewTeam(engine *progress.Engine, context uint64, rank, size int) *Team {
	return &Team{engine: engine, context: context, rank: rank, size: size}
}

// run performs one collective. If it fails midway the ranks are out of step for
// good, so no further one is attempted.
func (t *Team) run(steps func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.broken != nil {
		return t.broken
	}
	t.sequence = (t.sequence + 1) & math.MaxInt32
	err := steps()
	if err != nil {
		t.broken = fmt.Errorf("%w: an earlier collective did not finish (%s)", ErrBroken, err.Error())
	}
	return err
}

func (t *Team) envelope(peer int) pml.Envelope {
	return pml.Envelope{Context: t.context, Peer: int32(peer), Tag: t.sequence}
}

func (t *Team) send(ctx context.Context, to int, b pml.Buffer) error {
	return t.engine.Send(ctx, t.envelope(to), b, false)
}

func (t *Team) receive(ctx context.Context, from int, b pml.Buffer) error {
	return filled(t.engine.Receive(ctx, t.envelope(from), b), b)
}

func (t *Team) exchange(ctx context.Context, to int, out pml.Buffer, from int, in pml.Buffer) error {
	received, err := t.engine.Exchange(ctx, t.envelope(to), out, t.envelope(from), in)
	if err != nil {
		return err
	}
	return filled(received, in)
}

func filled(r pml.Result, b pml.Buffer) error {
	if want := len(b.Bytes) / b.Type.Size; r.Err == nil && r.Count != want {
		return fmt.Errorf("%w: rank %d sent %d elements and this rank expects %d", pml.ErrTruncated, r.Peer, r.Count, want)
	}
	return r.Err
}

// Barrier uses dissemination.
func (t *Team) Barrier(ctx context.Context) error {
	nothing := pml.Buffer{Type: &pml.Type{Size: 1}}
	return t.run(func() (err error) {
		for step := 1; step < t.size && err == nil; step *= 2 {
			err = t.exchange(ctx, (t.rank+step)%t.size, nothing, (t.rank-step+t.size)%t.size, nothing)
		}
		return err
	})
}

// Bcast uses a binomial tree.
func (t *Team) Bcast(ctx context.Context, b pml.Buffer, root int) error {
	return t.run(func() (err error) {
		place, step := (t.rank-root+t.size)%t.size, 1
		for step < t.size && place&step == 0 {
			step *= 2
		}
		if place != 0 {
			err = t.receive(ctx, (t.rank-step+t.size)%t.size, b)
		}
		for step /= 2; step > 0 && err == nil; step /= 2 {
			if place+step < t.size {
				err = t.send(ctx, (t.rank+step)%t.size, b)
			}
		}
		return err
	})
}

// Gather has the root receive from each rank in turn.
func (t *Team) Gather(ctx context.Context, mine pml.Buffer, all []byte, root int) error {
	return t.run(func() (err error) {
		if t.rank != root {
			return t.send(ctx, root, mine)
		}
		for rank := 0; rank < t.size && err == nil; rank++ {
			block := all[rank*len(mine.Bytes):][:len(mine.Bytes)]
			if rank == root {
				copy(block, mine.Bytes)
			} else {
				err = t.receive(ctx, rank, pml.Buffer{Bytes: block, Type: mine.Type})
			}
		}
		return err
	})
}

// Allreduce works in place, by recursive doubling. combine stores low op high
// in dst; both partners give it the same operands, so all get the same bits.
func (t *Team) Allreduce(ctx context.Context, b pml.Buffer, combine func(dst, low, high []byte)) error {
	return t.run(func() error {
		if cap(t.scratch) < len(b.Bytes) {
			t.scratch = make([]byte, max(len(b.Bytes), 64))
		}
		theirs := pml.Buffer{Bytes: t.scratch[:len(b.Bytes)], Type: b.Type}
		power := 1
		for 2*power <= t.size {
			power *= 2
		}
		if t.rank >= power { // the ranks beyond a power of two work through a proxy
			if err := t.send(ctx, t.rank-power, b); err != nil {
				return err
			}
			return t.receive(ctx, t.rank-power, b)
		}
		proxy := t.rank+power < t.size
		if proxy {
			if err := t.receive(ctx, t.rank+power, theirs); err != nil {
				return err
			}
			combine(b.Bytes, b.Bytes, theirs.Bytes)
		}
		for step := 1; step < power; step *= 2 {
			if err := t.exchange(ctx, t.rank^step, b, t.rank^step, theirs); err != nil {
				return err
			}
			if t.rank&step == 0 {
				combine(b.Bytes, b.Bytes, theirs.Bytes)
			} else {
				combine(b.Bytes, theirs.Bytes, b.Bytes)
			}
		}
		if proxy {
			return t.send(ctx, t.rank+power, b)
		}
		return nil
	})
}
