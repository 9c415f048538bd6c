// Segments shows how a library can use one-sided memory when it cannot know in advance how much it
// needs. An allocator adds and registers a segment whenever its last segment is full. The ranks
// write into each other's blocks, and check what they received:
//
//	gorun -n 4 ./examples/segments
package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

// An allocator hands out blocks that one other rank can write.
type allocator struct {
	c        *mpi.Comm
	writer   int // the rank that each segment is registered with
	segments []*rma.Segment[int64]
	used     int // elements allocated from the last segment
}

// alloc returns the segment and offset of a new block of n elements. No other rank has to make a
// call, even when alloc adds a segment.
func (a *allocator) alloc(ctx context.Context, n int) (s *rma.Segment[int64], offset int, err error) {
	if len(a.segments) == 0 || a.used+n > len(a.segments[len(a.segments)-1].Data()) {
		s, err := rma.Bind(a.c, rma.FreeID(a.c), make([]int64, max(n, 1024<<len(a.segments))))
		if err != nil {
			return nil, 0, err
		}
		a.segments, a.used = append(a.segments, s), 0
		if err := s.Register(ctx, a.writer); err != nil {
			return nil, 0, err
		}
	}
	a.used += n
	return a.segments[len(a.segments)-1], a.used - n, nil
}

// release unbinds all the segments, which frees their ids for the next round.
func (a *allocator) release(ctx context.Context) (err error) {
	for _, s := range a.segments {
		err = errors.Join(err, s.Unbind(ctx))
	}
	a.segments = nil
	return err
}

// blockLength returns the number of elements in one of a rank's blocks. It differs from rank to
// rank, so that the ranks add segments at different times.
func blockLength(rank, block int) int { return 100 + 37*block*(rank+1) }

// exchangeBlock allocates a block on every rank. Each rank fills the next rank's block, and checks
// what the previous rank wrote to its own. It returns the handle to the next rank's segment.
func exchangeBlock(ctx context.Context, a *allocator, block int) (*rma.Remote[int64], error) {
	me, next := a.c.Rank(), (a.c.Rank()+1)%a.c.Size()
	own, offset, err := a.alloc(ctx, blockLength(me, block))
	if err != nil {
		return nil, err
	}
	// Tell every rank the segment id and the offset of each new block.
	locations := make([]int, 2*a.c.Size())
	locations[2*me], locations[2*me+1] = int(own.ID()), offset
	if err := mpi.Allreduce(ctx, a.c, locations, locations, mpi.Sum); err != nil {
		return nil, err
	}

	theirs, err := rma.Open[int64](a.c, next, rma.ID(locations[2*next]))
	if err != nil {
		return nil, err
	}
	words := slices.Repeat([]int64{int64(1000*block + me)}, blockLength(next, block))
	if err := errors.Join(rma.PutNotify(theirs, words, locations[2*next+1], 0, 1), theirs.Flush(ctx)); err != nil {
		return nil, err
	}
	if _, _, err := own.WaitNotify(ctx, 0, 1); err != nil {
		return nil, err
	}
	if got := own.Data()[offset:][:blockLength(me, block)]; !slices.Equal(got, slices.Repeat([]int64{int64(1000*block + a.writer)}, len(got))) {
		return nil, fmt.Errorf("block %d holds the wrong data", block)
	}
	return theirs, nil
}

func run(ctx context.Context, c *mpi.Comm) error {
	a := &allocator{c: c, writer: (c.Rank() + c.Size() - 1) % c.Size()}
	var stale *rma.Remote[int64]
	for round := range 3 {
		var last *rma.Remote[int64]
		for block := range 20 {
			var err error
			if last, err = exchangeBlock(ctx, a, block); err != nil {
				return err
			}
		}
		// The last round's handle must be refused, although a new segment has the same id by now.
		if stale != nil && !errors.Is(errors.Join(rma.Put(stale, []int64{-1}, 0), stale.Flush(ctx)), rma.ErrStale) {
			return errors.New("a stale handle was not refused")
		}
		stale = last
		if c.Rank() == 0 {
			fmt.Printf("ok: round %d grew to segments 0 to %d\n", round, a.segments[len(a.segments)-1].ID())
		}
		if err := a.release(ctx); err != nil {
			return err
		}
	}
	return nil
}

func main() { mpi.Main(run) }
