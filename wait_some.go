package mpi

import (
	"context"
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// WaitAny waits until one of the requests is complete, consumes it, and returns its index, status
// and error. It skips zero requests, and sets the request that it consumed to zero, so it can be
// called on the same slice until none is left. The index is -1 if none is left, or if ctx ends
// first.
func WaitAny(ctx context.Context, reqs ...Request) (index int, status Status, err error) {
	var one [1]Completion
	done, _, err := takeSome(ctx, "WaitAny", true, one[:0], 1, reqs)
	if len(done) == 0 {
		return -1, Status{}, err
	}
	return done[0].Index, done[0].Status, done[0].Err
}

// TestAny is [WaitAny] without the wait: done is false if that would have to wait, and the index is
// then -1.
func TestAny(reqs ...Request) (index int, status Status, done bool, err error) {
	var one [1]Completion
	taken, noneLeft, err := takeSome(context.Background(), "TestAny", false, one[:0], 1, reqs)
	if len(taken) == 0 {
		return -1, Status{}, noneLeft, err
	}
	return taken[0].Index, taken[0].Status, true, taken[0].Err
}

// A Completion is the outcome of one of the requests that were passed to [WaitSome] or [TestSome].
type Completion struct {
	Index  int // of the request
	Status Status
	Err    error
}

// WaitSome waits until at least one of the requests is complete, and consumes all that are. It
// appends their outcomes to done, in the order of the requests, and returns the extended slice and
// their errors, joined by errors.Join. It treats zero requests as [WaitAny] does, and appends nothing
// if none is left or if ctx ends first.
func WaitSome(ctx context.Context, done []Completion, reqs ...Request) ([]Completion, error) {
	return takeAllComplete(ctx, "WaitSome", true, done, reqs)
}

// TestSome is [WaitSome] without the wait: it appends nothing if no request is complete.
func TestSome(done []Completion, reqs ...Request) ([]Completion, error) {
	return takeAllComplete(context.Background(), "TestSome", false, done, reqs)
}

// takeAllComplete does the work of WaitSome and TestSome.
func takeAllComplete(ctx context.Context, op string, wait bool, done []Completion, reqs []Request) ([]Completion, error) {
	before := len(done)
	done, _, err := takeSome(ctx, op, wait, done, len(reqs), reqs)
	for _, completion := range done[before:] {
		if completion.Err != nil {
			err = errors.Join(err, completion.Err)
		}
	}
	return done, err
}

// takeSome waits for a request or else polls once, consumes up to most that are complete, and appends
// their outcomes to done. Op is the call's name, and the error that of the call itself.
func takeSome(ctx context.Context, op string, wait bool, done []Completion, most int, reqs []Request) (_ []Completion, noneLeft bool, err error) {
	ids := getIDList(len(reqs))
	defer idLists.Put(ids)
	c, onNilComm, err := collectIDs(*ids, reqs)
	consume := func(i int, status Status, err error) {
		done, reqs[i] = append(done, Completion{i, status, err}), Request{}
	}
	report := func(i int, result pml.Result) {
		status, err := reqs[i].statusOf(result)
		consume(i, status, err)
	}
	switch {
	case onNilComm != nil:
		for _, i := range onNilComm[:min(len(onNilComm), most)] {
			consume(i, Status{}, reqs[i].nilCommError())
		}
	case c == nil:
		noneLeft = err == nil
	case !wait:
		defer c.recorder.BeginPoll(op).End()
		c.engine.TestSome(*ids, most, report)
	default:
		defer c.recorder.Begin(op).End()
		err = c.engine.WaitSome(ctx, *ids, most, report)
	}
	return done, noneLeft, callError(op, err)
}
