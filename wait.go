package mpi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/pml"
)

// WaitAll waits for every request, even if some fail, and joins their errors. If
// ctx ends first it consumes none of them.
func WaitAll(ctx context.Context, reqs ...Request) error {
	return waitAll(ctx, "WaitAll", nil, reqs)
}

// WaitAllStatus is like [WaitAll], and stores the status of reqs[i] in statuses[i].
func WaitAllStatus(ctx context.Context, statuses []Status, reqs ...Request) error {
	if len(statuses) < len(reqs) {
		return callError("WaitAllStatus", invalid("%d requests need as many statuses, not %d", len(reqs), len(statuses)))
	}
	clear(statuses[:len(reqs)])
	return waitAll(ctx, "WaitAllStatus", statuses, reqs)
}

func waitAll(ctx context.Context, op string, statuses []Status, reqs []Request) error {
	var few [8]pml.ID
	ids := few[:min(len(reqs), len(few))]
	if len(reqs) > len(few) {
		list := borrowList(len(reqs))
		defer lists.Put(list)
		ids = *list
	}
	c, unowned, err := gather(ids, reqs)
	var errs []error
	for _, i := range unowned {
		errs = append(errs, reqs[i].unowned())
	}
	if c == nil {
		return cmp.Or(callError(op, err), errors.Join(errs...))
	}
	if c.recorder != nil {
		defer c.recorder.Begin(op).End()
	}
	err = c.engine.WaitAll(ctx, ids, statuses != nil, func(i int, result pml.Result) {
		status, err := reqs[i].outcome(result)
		if statuses != nil {
			statuses[i] = status
		}
		if err != nil {
			errs = append(errs, err)
		}
	})
	if err != nil {
		return callError(op, err)
	}
	return errors.Join(errs...)
}

// WaitAny waits for one of the requests, and returns its index and outcome. It
// passes over zero requests, and sets the one that it consumed to zero, so it can
// be called on the same slice until none is left. The index is -1 then, and when
// ctx ends first.
func WaitAny(ctx context.Context, reqs ...Request) (index int, status Status, err error) {
	ids := borrowList(len(reqs))
	defer lists.Put(ids)
	c, unowned, err := gather(*ids, reqs)
	if unowned != nil {
		index = unowned[0]
		err, reqs[index] = reqs[index].unowned(), Request{}
		return index, Status{}, err
	}
	if c == nil {
		return -1, Status{}, callError("WaitAny", err)
	}
	defer c.recording().Begin("WaitAny").End()
	index, result, err := c.engine.WaitAny(ctx, *ids)
	if index < 0 {
		return -1, Status{}, callError("WaitAny", err)
	}
	status, err = reqs[index].outcome(result)
	reqs[index] = Request{}
	return index, status, err
}

// lists spare a wait for many requests an allocation.
var lists = sync.Pool{New: func() any { return new([]pml.ID) }}

func borrowList(n int) *[]pml.ID {
	list := lists.Get().(*[]pml.ID)
	*list = slices.Grow((*list)[:0], n)[:n]
	return list
}

// gather stores the requests' IDs. It returns the communicator of one of them, or nil if
// none has one, and the indexes of those that were started on a nil communicator.
func gather(ids []pml.ID, reqs []Request) (last *Comm, unowned []int, err error) {
	for i := range reqs {
		ids[i] = reqs[i].id
		switch c := reqs[i].comm; {
		case c == nil:
			if reqs[i].idle {
				unowned = append(unowned, i)
			}
		case c == last:
		case last != nil && last.engine != c.engine:
			return nil, nil, invalid("the requests belong to different ranks")
		default:
			last = c
		}
	}
	return last, unowned, nil
}
