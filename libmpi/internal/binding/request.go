package binding

import (
	"cmp"
	"errors"
	"sync"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// A request is an MPI_Request. As MPI says, one thread at a time uses it.
//
// It is active from its start until a wait or test reports it. In that time the PML has it, under id, until
// some call takes the result.
type request struct {
	handle handle
	live   bool // or else it is spare, with its handle
	active bool
	kind   requestKind
	id     pml.ID     // zero once the result is here, or if there was nothing to wait for
	result pml.Result // its Count is in bytes
	comm   *comm      // numbers the peers; nil for a window or a file
	on     *errorTarget

	begin     func() (pml.ID, error) // starts a persistent request; otherwise nil
	operation operation              // nil for a plain message
}

// A requestKind says what a request's status describes.
type requestKind uint8

const (
	sending requestKind = iota
	receiving
	waiting // for anything else, which cannot be cancelled
)

// An operation is what a request does beyond waiting for the PML.
type operation interface {
	// complete stores the status of a request that has its result, and returns its error. It is called once
	// more for each MPI_Request_get_status.
	complete(r *request, s *status) error
	// release is called when the request is freed, unless the PML is still busy with it.
	release() error
}

var requests = table[request]{null: abi.REQUEST_NULL, noun: "request", class: abi.ERR_REQUEST}

// finishedSend is the request of every send that is over as it starts, which most are. It is always active,
// and never changes.
const finishedSend = predefinedBits | abi.REQUEST_NULL | 1

func init() { requests.define(finishedSend, &request{handle: finishedSend, live: true, active: true}) }

// spareRequests keeps requests for reuse, so that a message allocates nothing.
var spareRequests struct {
	mu   sync.Mutex // guards list, if calls can be concurrent
	list []*request
}

// newRequest returns an active request for id.
func newRequest(kind requestKind, c *comm, id pml.ID) *request {
	r := takeRequest()
	r.kind, r.comm, r.on = kind, c, &c.errorTarget
	r.activate(id)
	return r
}

// newRequestOn is newRequest for an operation on a window or a file.
func newRequestOn(on *errorTarget, id pml.ID) *request {
	r := takeRequest()
	r.kind, r.comm, r.on = waiting, nil, on
	r.activate(id)
	return r
}

// newPersistent returns an inactive request, each start of which calls begin.
func newPersistent(kind requestKind, c *comm, begin func() (pml.ID, error)) *request {
	r := newRequest(kind, c, 0)
	r.active, r.begin = false, begin
	c.persistent.Add(1)
	return r
}

// with gives r an operation, and returns r.
func (r *request) with(o operation) *request {
	r.operation = o
	return r
}

func (r *request) activate(id pml.ID) { r.active, r.id, r.result = true, id, procNullResult }

func takeRequest() (r *request) {
	spare := &spareRequests
	if process.concurrent {
		spare.mu.Lock()
	}
	if last := len(spare.list) - 1; last >= 0 {
		r, spare.list = spare.list[last], spare.list[:last]
	}
	if process.concurrent {
		spare.mu.Unlock()
	}
	if r == nil {
		r = new(request)
		r.handle = requests.add(r)
	}
	r.live = true
	return r
}

// recycle ends a request.
func (r *request) recycle() (err error) {
	if r.handle == finishedSend {
		return nil
	}
	if r.operation != nil && r.id == 0 {
		err = r.on.mark(r.operation.release())
	}
	if r.begin != nil {
		err = cmp.Or(err, r.comm.release())
	}
	r.live, r.active, r.begin, r.operation = false, false, nil, nil
	spare := &spareRequests
	if process.concurrent {
		spare.mu.Lock()
	}
	spare.list = append(spare.list, r)
	if process.concurrent {
		spare.mu.Unlock()
	}
	return err
}

func findRequest(h handle) (*request, error) {
	if r := requests.get(h); r != nil && r.live {
		return r, nil
	}
	return nil, requests.invalid(h)
}

// store keeps a result that has been taken from the PML.
func (r *request) store(result pml.Result) { r.id, r.result = 0, result }

// status stores the status of a request that has its result, and returns its error.
func (r *request) status(s *status) error {
	if r.operation != nil {
		return r.on.mark(r.operation.complete(r, s))
	}
	return r.plainStatus(s)
}

// plainStatus is status for a request with no operation.
func (r *request) plainStatus(s *status) error {
	err := r.result.Err
	switch {
	case err != nil && r.kind != waiting && errors.Is(err, pml.ErrCancelled):
		s.set(abi.ANY_SOURCE, abi.ANY_TAG, 0)
		s.setCancelled(true)
		return nil
	case r.kind == receiving:
		err = r.comm.received(r.result, s)
	default:
		s.set(abi.ANY_SOURCE, abi.ANY_TAG, r.result.Count)
		if err != nil && r.kind == sending {
			err = sendError(err, r.comm.rankOf(r.result.Peer), int(r.result.Tag))
		}
	}
	if err != nil {
		return r.on.mark(err)
	}
	return nil
}

// finish is status for a wait or test. It also ends the request in a variable, or makes it inactive.
func (r *request) finish(variable *handle, s *status) error {
	err := r.status(s)
	if r.begin != nil {
		r.active = false
		return err
	}
	*variable = abi.REQUEST_NULL
	if released := r.recycle(); released != nil {
		return cmp.Or(err, released)
	}
	return err
}

func start(variable *handle) error {
	r, err := findRequest(*variable)
	if err != nil {
		return err
	}
	if r.begin == nil || r.active {
		return r.on.mark(errorf(abi.ERR_REQUEST, "only a persistent request that is inactive can be started"))
	}
	id, err := r.begin()
	if err == nil {
		r.activate(id)
	}
	return r.on.mark(err)
}

func startall(handles []handle) error {
	for i := range handles {
		if err := start(&handles[i]); err != nil {
			return err
		}
	}
	return nil
}

func requestFree(variable *handle) error {
	r, err := findRequest(*variable)
	if err != nil {
		return err
	}
	*variable = abi.REQUEST_NULL
	if g, ok := r.operation.(*generalized); ok {
		return g.abandon(r)
	}
	if r.id != 0 {
		if err := process.engine.Abandon(r.id); err != nil {
			return err
		}
	}
	return r.recycle()
}

func cancel(variable *handle) error {
	r, err := findRequest(*variable)
	if err != nil {
		return err
	}
	switch o := r.operation.(type) {
	case *generalized:
		return o.requestCancel()
	case *bothHalves:
		return r.on.mark(errorf(abi.ERR_REQUEST, "MPI_Isendrecv cannot be cancelled; use MPI_Isend and MPI_Irecv"))
	}
	// Another thread may be waiting for the request, and clears its id with the engine locked.
	process.engine.Locked(func(p *pml.PML) {
		if r.kind != waiting {
			p.Cancel(r.id)
		}
	})
	// A send to the rank itself is then settled at once, as programs expect: one poll asks, and one answers.
	process.engine.Poll()
	process.engine.Poll()
	return nil
}
