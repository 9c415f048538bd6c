package binding

import (
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// A generalized is the operation of a request that the program itself completes, from any thread. The
// functions may be NULL.
type generalized struct {
	query, free, cancel, extra uintptr

	promise pml.ID
	state   *atomic.Int32 // completed and abandoned; whoever sets the second of them ends the request
}

// The bits of generalized.state.
const (
	completed = 1 << iota
	abandoned
)

func grequestStart(g generalized, result *handle) error {
	g.state = new(atomic.Int32)
	process.engine.Locked(func(p *pml.PML) { g.promise = p.PromiseFor(pml.NoPeer, &g) })
	*result = newRequestOn(defaultTarget(), g.promise).with(&g).handle
	return nil
}

// String is the purpose of the promise.
func (*generalized) String() string { return "generalized request" }

func grequestComplete(h handle) error {
	r, err := findRequest(h)
	if err != nil {
		return err
	}
	g, ok := r.operation.(*generalized)
	if !ok {
		return errorf(abi.ERR_REQUEST, "the request is not from MPI_Grequest_start")
	}
	before := g.state.Or(completed)
	process.engine.Locked(func(p *pml.PML) { p.Resolve(g.promise, pml.Result{}) })
	if before == abandoned {
		return g.end(r)
	}
	return nil
}

// abandon is MPI_Request_free.
func (g *generalized) abandon(r *request) error {
	if before := g.state.Or(abandoned); before == completed {
		return g.end(r)
	}
	return nil
}

func (g *generalized) end(r *request) error {
	_ = process.engine.Abandon(g.promise) // fails if the result has been taken
	r.id = 0
	return r.recycle()
}

func (g *generalized) requestCancel() error {
	if g.cancel == 0 {
		return nil
	}
	return asError(callbacks.CancelRequest(g.cancel, g.extra, g.state.Load()&completed != 0))
}

func (g *generalized) complete(_ *request, s *status) (err error) {
	filled := &status{source: abi.ANY_SOURCE, tag: abi.ANY_TAG}
	if g.query != 0 {
		err = asError(callbacks.QueryRequest(g.query, g.extra, unsafe.Pointer(filled)))
	}
	if s != nil {
		filled.err = s.err
		*s = *filled
	}
	return err
}

func (g *generalized) release() error {
	if g.free == 0 {
		return nil
	}
	return asError(callbacks.FreeRequest(g.free, g.extra))
}
