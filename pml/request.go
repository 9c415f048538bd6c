package pml

import "github.com/gorun-mpi/mpi/btl"

// A Result is the outcome of a request. For a receive that matched, Peer and Tag
// are the message's and Count is the number of elements stored.
type Result struct {
	Peer  int32
	Tag   int32
	Count int
	Err   error
}

// A Watcher is told when a request completes. It is called from inside the PML,
// and must not call back into it.
type Watcher interface {
	Completed()
}

type stage uint8

const (
	queued     stage = iota + 1 // a send that has not left
	proposed                    // one in a backlog that awaits its verdict
	departing                   // an eager send of which only the first frames have
	announced                   // a send whose receiver has not finished with it
	cancelling                  // the same, and we have asked for it back
	finishing                   // a send that is received, with pieces still to end
	shadowing                   // the first of a tracked send's two requests
	promised                    // see Promise
	posted                      // a receive that has not matched
	receiving                   // a receive whose payload is on its way
	complete
)

// A request is recycled without being cleared, which would cost a short message
// dearly. So each field is set when it comes into use, or else is zero again by
// the time the request is forgotten.
type request struct {
	id          ID
	cell        *cell[request]
	stage       stage
	synchronous bool // a send that completes only once it is matched
	abandoned   bool // nobody will take the result
	registered  bool // a send whose whole buffer is in region
	tracked     bool // a send that fails if its receive does
	claims      bool // see Claim
	buffer      Buffer
	result      Result
	watcher     Watcher

	node[*request] // in the posted queue, or in its lane's queue of sends and backlog

	region    btl.Region // a send's
	shares    int        // a send's spans and pieces that have not ended
	companion *request   // the other request of a tracked send, until the buffer is free

	held *node[message] // a claim's

	offer    offer // a receive's: what its sender announced
	missing  int   // bytes still to be moved; for a claim, its limit
	streamed int   // those of them asked for by send, and not placed yet
}

func (p *PML) takeRequest() *request {
	c := p.requests.take()
	c.value.id, c.value.cell = c.id, c
	return &c.value
}

func (p *PML) newRequest(envelope Envelope, buffer Buffer) *request {
	r := p.takeRequest()
	r.item, r.envelope, r.buffer, r.stage = r, envelope, buffer, complete
	r.result.Peer, r.result.Tag, r.result.Count = envelope.Peer, envelope.Tag, 0
	return r
}

func (p *PML) forget(r *request) {
	r.abandoned, r.tracked, r.claims = false, false, false
	r.buffer.Bytes, r.result.Err, r.watcher = nil, nil, nil
	p.requests.release(r.cell)
}

func (p *PML) complete(r *request) {
	r.stage = complete
	if r.abandoned || r.watcher != nil {
		p.notify(r)
	}
}

func (p *PML) notify(r *request) {
	if r.abandoned {
		p.forget(r)
	} else {
		r.watcher.Completed()
	}
}

func (p *PML) fail(r *request, err error) {
	r.result.Count, r.result.Err = 0, err
	p.complete(r)
}

// Finished returns a request that is already complete with result.
func (p *PML) Finished(result Result) ID {
	r := p.takeRequest()
	r.stage, r.result = complete, result
	return r.id
}

// The calls that follow accept any ID. A request is live from its start until it
// is taken or abandoned.

func (p *PML) live(id ID) *request {
	if r := p.requests.find(id); r != nil && !r.abandoned {
		return r
	}
	return nil
}

// Pending reports whether a request is live, incomplete and not watched.
func (p *PML) Pending(id ID) bool {
	r := p.live(id)
	return r != nil && r.stage != complete && r.watcher == nil
}

// Complete reports whether a request is live and complete.
func (p *PML) Complete(id ID) bool {
	r := p.live(id)
	return r != nil && r.stage == complete
}

// Unmatched reports whether a request is a receive that no message has matched.
func (p *PML) Unmatched(id ID) bool {
	r := p.requests.find(id)
	return r != nil && r.stage == posted
}

// Watch gives a pending request to w, and reports whether it was pending. Until
// Unwatch it can be neither taken nor abandoned.
func (p *PML) Watch(id ID, w Watcher) bool {
	if !p.Pending(id) {
		return false
	}
	p.requests.find(id).watcher = w
	return true
}

// Unwatch undoes Watch, if w is the request's watcher.
func (p *PML) Unwatch(id ID, w Watcher) {
	if r := p.live(id); r != nil && r.watcher == w {
		r.watcher = nil
	}
}

// Take returns the result of a complete request, and forgets the request.
func (p *PML) Take(id ID) (result Result, ok bool) {
	r := p.live(id)
	if r == nil || r.stage != complete || r.watcher != nil {
		return Result{}, false
	}
	result = r.result
	p.forget(r)
	return result, true
}

// Abandon lets a request run to its end, and then forgets it.
func (p *PML) Abandon(id ID) (ok bool) {
	r := p.live(id)
	if r == nil || r.watcher != nil {
		return false
	}
	r.abandoned = true
	if r.stage == complete {
		p.forget(r)
	}
	return true
}
