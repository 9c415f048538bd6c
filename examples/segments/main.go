// Segments is a library's view of one-sided memory: an allocator that cannot know
// its footprint in advance, and so adds and registers a segment whenever the last
// is full. Ranks write into each other's blocks, and check them.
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
	writer   int
	segments []*rma.Segment[int64]
	used     int // of the last
}

// alloc involves no call by any other rank, even when it grows.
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

// release frees the ids for the next round.
func (a *allocator) release(ctx context.Context) (err error) {
	for _, s := range a.segments {
		err = errors.Join(err, s.Unbind(ctx))
	}
	a.segments = nil
	return err
}

// length differs from rank to rank, so they grow at different times.
func length(rank, block int) int { return 100 + 37*block*(rank+1) }

// trade has each rank fill a new block of the next, and returns the handle that it used.
func trade(ctx context.Context, a *allocator, block int) (*rma.Remote[int64], error) {
	me, next := a.c.Rank(), (a.c.Rank()+1)%a.c.Size()
	own, offset, err := a.alloc(ctx, length(me, block))
	if err != nil {
		return nil, err
	}
	places := make([]int, 2*a.c.Size())
	places[2*me], places[2*me+1] = int(own.ID()), offset
	if err := mpi.Allreduce(ctx, a.c, places, places, mpi.Sum); err != nil {
		return nil, err
	}

	theirs, err := rma.Open[int64](a.c, next, rma.ID(places[2*next]))
	if err != nil {
		return nil, err
	}
	words := slices.Repeat([]int64{int64(1000*block + me)}, length(next, block))
	if err := errors.Join(rma.PutNotify(theirs, words, places[2*next+1], 0, 1), theirs.Flush(ctx)); err != nil {
		return nil, err
	}
	if _, _, err := own.WaitNotify(ctx, 0, 1); err != nil {
		return nil, err
	}
	if got := own.Data()[offset:][:length(me, block)]; !slices.Equal(got, slices.Repeat([]int64{int64(1000*block + a.writer)}, len(got))) {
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
			if last, err = trade(ctx, a, block); err != nil {
				return err
			}
		}
		// The id behind last round's handle has a new owner by now.
		if stale != nil && !errors.Is(errors.Join(rma.Put(stale, []int64{-1}, 0), stale.Flush(ctx)), rma.ErrStale) {
			return errors.New("a stale handle was not refused")
		}
		if stale = last; c.Rank() == 0 {
			fmt.Printf("ok: round %d grew to segments 0 to %d\n", round, a.segments[len(a.segments)-1].ID())
		}
		if err := a.release(ctx); err != nil {
			return err
		}
	}
	return nil
}

func main() { mpi.Main(run) }
