package mpi

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/pml"
)

// WaitAll waits for every request, even if some fail, and consumes them. It returns their errors,
// joined by errors.Join. If ctx ends first, WaitAll consumes none of the requests.
func WaitAll(ctx context.Context, reqs ...Request) error {
	return waitAll(ctx, "WaitAll", nil, reqs)
}

// WaitAllStatus is like [WaitAll], and also stores the status of reqs[i] in statuses[i]. The
// statuses slice must be at least as long as reqs.
func WaitAllStatus(ctx context.Context, statuses []Status, reqs ...Request) error {
	if err := checkStatuses(statuses, reqs); err != nil {
		return callError("WaitAllStatus", err)
	}
	return waitAll(ctx, "WaitAllStatus", statuses, reqs)
}

// waitAll does the work of WaitAll and WaitAllStatus; op is the call's name. With nil statuses the
// engine reports only the requests that failed, which is quicker.
func waitAll(ctx context.Context, op string, statuses []Status, reqs []Request) error {
	var onStack [8]pml.ID
	ids := onStack[:min(len(reqs), len(onStack))]
	if len(reqs) > len(onStack) {
		list := getIDList(len(reqs))
		defer idLists.Put(list)
		ids = *list
	}
	c, onNilComm, err := collectIDs(ids, reqs)
	var errs []error
	for _, i := range onNilComm {
		errs = append(errs, reqs[i].nilCommError())
	}
	if c == nil {
		return cmp.Or(callError(op, err), errors.Join(errs...))
	}
	if c.recorder != nil {
		defer c.recorder.Begin(op).End()
	}
	err = c.engine.WaitAll(ctx, ids, statuses != nil, func(i int, result pml.Result) {
		errs = storeResult(errs, statuses, reqs, i, result)
	})
	if err != nil {
		return callError(op, err)
	}
	return errors.Join(errs...)
}

// TestAll reports whether every request is complete, without waiting. If they are, it consumes them
// and returns what [WaitAll] would. If not, it consumes none.
func TestAll(reqs ...Request) (done bool, err error) { return testAll("TestAll", nil, reqs) }

// TestAllStatus is like [TestAll], and also stores statuses as [WaitAllStatus] does.
func TestAllStatus(statuses []Status, reqs ...Request) (done bool, err error) {
	if err := checkStatuses(statuses, reqs); err != nil {
		return false, callError("TestAllStatus", err)
	}
	return testAll("TestAllStatus", statuses, reqs)
}

// testAll does the work of TestAll and TestAllStatus; op is the call's name.
func testAll(op string, statuses []Status, reqs []Request) (done bool, err error) {
	ids := getIDList(len(reqs))
	defer idLists.Put(ids)
	c, onNilComm, err := collectIDs(*ids, reqs)
	if err != nil {
		return false, callError(op, err)
	}
	var errs []error
	if c != nil {
		defer c.recorder.BeginPoll(op).End()
		done = c.engine.TestAll(*ids, func(i int, result pml.Result) { errs = storeResult(errs, statuses, reqs, i, result) })
		if !done {
			return false, nil
		}
	}
	for _, i := range onNilComm {
		errs = append(errs, reqs[i].nilCommError())
	}
	return true, errors.Join(errs...)
}

// checkStatuses checks that there is a status for each request, and clears those.
func checkStatuses(statuses []Status, reqs []Request) error {
	if len(statuses) < len(reqs) {
		return invalid("%d requests need as many statuses, not %d", len(reqs), len(statuses))
	}
	clear(statuses[:len(reqs)])
	return nil
}

// storeResult stores the status of reqs[i], unless statuses is nil, and appends any error to errs.
func storeResult(errs []error, statuses []Status, reqs []Request, i int, result pml.Result) []error {
	status, err := reqs[i].statusOf(result)
	if statuses != nil {
		statuses[i] = status
	}
	if err != nil {
		errs = append(errs, err)
	}
	return errs
}

// idLists spares a wait for many requests an allocation.
var idLists = sync.Pool{New: func() any { return new([]pml.ID) }}

// getIDList returns a list of length n, which the caller puts back in idLists.
func getIDList(n int) *[]pml.ID {
	list := idLists.Get().(*[]pml.ID)
	*list = slices.Grow((*list)[:0], n)[:n]
	return list
}

// collectIDs stores the ID of reqs[i] in ids[i]. It returns the communicator of one of the
// requests, which leads to their common engine, or nil if none has a communicator. It also returns
// the indexes of the requests that were started on a nil communicator.
//
// Requests of different engines are an error. That can happen under mpitest, where several ranks
// share a process.
func collectIDs(ids []pml.ID, reqs []Request) (last *Comm, onNilComm []int, err error) {
	for i := range reqs {
		ids[i] = reqs[i].id
		switch c := reqs[i].comm; {
		case c == nil:
			if reqs[i].notStarted {
				onNilComm = append(onNilComm, i)
			}
		case c == last:
		case last != nil && last.engine != c.engine:
			return nil, nil, invalid("the requests belong to different ranks")
		default:
			last = c
		}
	}
	return last, onNilComm, nil
}
