package binding

import (
	"errors"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// A completion says how a call treats its requests.
type completion uint8

const (
	blocking  completion = iota // MPI_Wait and its kin
	polling                     // MPI_Test: it polls once
	observing                   // MPI_Request_get_status: it polls once, and leaves the requests as they are
)

// report gives the status of a request that has its result.
func (how completion) report(r *request, variable *handle, s *status) error {
	if how == observing {
		return r.status(s)
	}
	return r.finish(variable, s)
}

// A batch is the requests of one call.
type batch struct {
	requests []*request // nil for one that is null or inactive
	ids      []pml.ID
	active   int
	ready    int // how many of the active ones have their results
	store    func(i int, result pml.Result)
}

// batches spares a call its allocations.
var batches = sync.Pool{New: func() any {
	b := new(batch)
	b.store = func(i int, result pml.Result) {
		b.requests[i].store(result)
		b.ready++
	}
	return b
}}

// newBatch looks up the requests. The caller puts the batch back in batches.
func newBatch(handles []handle) (*batch, error) {
	b := batches.Get().(*batch)
	n := len(handles)
	b.requests, b.ids, b.active, b.ready = slices.Grow(b.requests[:0], n)[:n], slices.Grow(b.ids[:0], n)[:n], 0, 0
	for i, h := range handles {
		if r := requests.get(h); r != nil && r.active {
			b.requests[i], b.ids[i] = r, r.id
			b.active++
			b.ready += boolToInt(r.id == 0)
			continue
		}
		if _, err := activeRequest(h); err != nil {
			return b, err
		}
		b.requests[i], b.ids[i] = nil, 0
	}
	return b, nil
}

// activeRequest returns nil for a request that is null or inactive.
func activeRequest(h handle) (*request, error) {
	if r := requests.get(h); r != nil && r.active {
		return r, nil
	}
	if h == abi.REQUEST_NULL {
		return nil, nil
	}
	_, err := findRequest(h)
	return nil, err
}

// completeOne is MPI_Wait, MPI_Test and MPI_Request_get_status.
func completeOne(how completion, variable *handle, s *status) (done bool, err error) {
	r, err := activeRequest(*variable)
	if r == nil {
		s.setEmpty()
		return true, err
	}
	switch {
	case r.id == 0:
	case how == blocking:
		err = process.engine.WaitAll(ctx, []pml.ID{r.id}, true, func(_ int, result pml.Result) { r.store(result) })
	default:
		process.engine.TestAll([]pml.ID{r.id}, func(_ int, result pml.Result) { r.store(result) })
	}
	if r.id != 0 {
		return false, err
	}
	return true, how.report(r, variable, s)
}

// A statusesError is MPI_ERR_IN_STATUS. The error handler gets the code of the first request that failed.
type statusesError struct{ first int }

func (e *statusesError) Error() string { return e.Unwrap().Error() }
func (e *statusesError) Unwrap() error { return codeError(abi.ERR_IN_STATUS) }

// failures collects the errors of several requests.
type failures struct{ err error }

// add records how a request has ended. MPI asks for the status's error field only if some request fails, but
// programs count on MPICH, which always sets it.
func (f *failures) add(err error, s *status) {
	if err == nil {
		s.setError(abi.SUCCESS)
		return
	}
	code := codeOf("a request", err)
	s.setError(code)
	if f.err == nil {
		marked, _ := errors.AsType[markedError](err)
		f.err = marked.on.mark(&statusesError{code})
	}
}

// completeAll is MPI_Waitall and its kin.
func completeAll(how completion, handles []handle, statuses *status) (done bool, err error) {
	b, err := newBatch(handles)
	defer batches.Put(b)
	switch {
	case err != nil || b.ready == b.active:
	case how == blocking:
		err = process.engine.WaitAll(ctx, b.ids, true, b.store)
	default:
		process.engine.TestAll(b.ids, b.store)
	}
	if err != nil || b.ready < b.active {
		return false, err
	}
	var failed failures
	for i, r := range b.requests {
		switch s := statuses.index(i); {
		case r == nil:
			s.setEmpty()
		case r.handle == finishedSend && how != observing:
			s.setEmpty()
			handles[i] = abi.REQUEST_NULL
		default:
			failed.add(how.report(r, &handles[i], s), s)
		}
	}
	return true, failed.err
}

// takeSome takes the results of up to most requests. A blocking call waits unless one is here already.
func (b *batch) takeSome(how completion, most int) error {
	switch {
	case b.ready >= min(most, b.active):
	case how == blocking && b.ready == 0:
		return process.engine.WaitSome(ctx, b.ids, most, b.store)
	default:
		process.engine.TestSome(b.ids, most, b.store)
	}
	return nil
}

// completeAny is MPI_Waitany and its kin.
func completeAny(how completion, handles []handle, index out, s *status) (done bool, err error) {
	b, err := newBatch(handles)
	defer batches.Put(b)
	index.set(abi.UNDEFINED)
	if err == nil {
		err = b.takeSome(how, 1)
	}
	if err != nil {
		return false, err
	}
	for i, r := range b.requests {
		if r != nil && r.id == 0 {
			index.set(i)
			return true, how.report(r, &handles[i], s)
		}
	}
	if b.active == 0 {
		s.setEmpty()
	}
	return b.active == 0, nil
}

// completeSome is MPI_Waitsome and its kin.
func completeSome(how completion, handles []handle, count out, indexes array, statuses *status) error {
	if err := indexes.check("indices", len(handles)); err != nil {
		return err
	}
	b, err := newBatch(handles)
	defer batches.Put(b)
	if err == nil {
		err = b.takeSome(how, len(handles))
	}
	if err != nil || b.active == 0 {
		count.set(abi.UNDEFINED)
		return err
	}
	var failed failures
	n := 0
	for i, r := range b.requests {
		if r != nil && r.id == 0 {
			indexes.element(n).set(i)
			failed.add(how.report(r, &handles[i], statuses.index(n)), statuses.index(n))
			n++
		}
	}
	count.set(n)
	return failed.err
}

// setDone stores in a flag whether a call was done, and returns its error.
func (o out) setDone(done bool, err error) error {
	o.setBool(done)
	return err
}

// ignoreDone is setDone for a wait.
func ignoreDone(_ bool, err error) error { return err }

func wait(variable *handle, s *status) error { return ignoreDone(completeOne(blocking, variable, s)) }

func test(variable *handle, flag out, s *status) error {
	return flag.setDone(completeOne(polling, variable, s))
}

func requestGetStatus(h handle, flag out, s *status) error {
	return flag.setDone(completeOne(observing, &h, s))
}

func waitall(handles []handle, s *status) error { return ignoreDone(completeAll(blocking, handles, s)) }

func testall(handles []handle, flag out, s *status) error {
	return flag.setDone(completeAll(polling, handles, s))
}

func requestGetStatusAll(handles []handle, flag out, s *status) error {
	return flag.setDone(completeAll(observing, handles, s))
}

func waitany(handles []handle, index out, s *status) error {
	return ignoreDone(completeAny(blocking, handles, index, s))
}

func testany(handles []handle, index, flag out, s *status) error {
	return flag.setDone(completeAny(polling, handles, index, s))
}

func requestGetStatusAny(handles []handle, index, flag out, s *status) error {
	return flag.setDone(completeAny(observing, handles, index, s))
}

func waitsome(handles []handle, count out, indexes array, s *status) error {
	return completeSome(blocking, handles, count, indexes, s)
}

func testsome(handles []handle, count out, indexes array, s *status) error {
	return completeSome(polling, handles, count, indexes, s)
}

func requestGetStatusSome(handles []handle, count out, indexes array, s *status) error {
	return completeSome(observing, handles, count, indexes, s)
}
