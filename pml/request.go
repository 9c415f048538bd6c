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
	queued             stage = iota + 1 // a send that has not left
	proposed                            // one in a backlog that awaits its verdict
	sendingEager                        // an eager send of which only the first frames have
	announced                           // a send whose receiver has not finished with it
	cancelling                          // the same, and we have asked for it back
	finishing                           // a send that is received, with pieces still to end
	awaitingFreeBuffer                  // the first of a tracked send's two requests
	promised                            // see Promise
	posted                              // a receive that has not matched
	receiving                           // a receive whose payload is on its way
	complete
)

// A request holds what a short receive needs. It is recycled without being cleared,
// which would cost a short message dearly. So each field is set when it comes into use,
// or else is zero again by the time the request is forgotten.
type request struct {
	id        ID
	stage     stage
	abandoned bool     // nobody will take the result
	isClaim   bool     // see Claim
	envelope  Envelope // once a receive has matched, its message's
	buffer    Buffer
	count     int // see Result
	err       error
	watcher   Watcher

	link  link   // in the posted queue
	order uint64 // of posting; 64 bits last for centuries

	*transfer // nil until a request in this slot needs one; see extend
}

// A transfer is the rest of a request that takes several steps: a send that could not
// leave at once, a receive that lacks part of its payload, or a claim.
type transfer struct {
	synchronous  bool           // a send that completes only once it is matched
	tracked      bool           // a send that fails if its receive does
	registered   bool           // a send whose whole buffer is in region
	region       btl.Region     // a send's
	activeRanges int            // a send's spans and pieces that have not ended
	sibling      *request       // the other request of a tracked send, until the buffer is free
	place        node[*request] // a send's, in its lane's queue and backlog

	held *node[message] // a claim's

	offer    offer // a receive's: what its sender announced
	missing  int   // bytes still to be moved; for a claim, its limit
	streamed int   // those of them asked for by send, and not placed yet
}

// newRequest leaves the stage to its caller.
func (p *PML) newRequest(envelope Envelope, buffer Buffer) (r *request) {
	id, r := p.requests.take()
	r.id, r.envelope, r.buffer = id, envelope, buffer
	return r
}

func (r *request) result() Result { return Result{r.envelope.Peer, r.envelope.Tag, r.count, r.err} }

func (r *request) setResult(result Result) {
	r.envelope.Peer, r.envelope.Tag, r.count, r.err = result.Peer, result.Tag, result.Count, result.Err
}

// extend gives r a transfer, and returns r.
func (r *request) withTransfer() *request {
	if r.transfer == nil {
		r.transfer = new(transfer)
	}
	return r
}

func (p *PML) freeRequest(r *request) {
	r.abandoned, r.isClaim, r.buffer.Bytes, r.count, r.err, r.watcher = false, false, nil, 0, nil, nil
	p.requests.release(r.id)
}

// A receipt stands in for a request that succeeded as it started, as most sends do. It
// only makes sure that the result is taken once.
type receipt struct{ peer, tag int32 }

func (p *PML) newReceipt(of receipt) ID {
	id, r := p.receipts.take()
	*r = of
	return id | receiptBit
}

// receiptBit is set in the ID of a receipt, where it makes a slot that no request has.
const receiptBit ID = 1 << 31

func (p *PML) complete(r *request) {
	if r.stage = complete; r.abandoned || r.watcher != nil {
		p.reportCompletion(r)
	}
}

func (p *PML) reportCompletion(r *request) {
	if r.abandoned {
		p.freeRequest(r)
	} else {
		r.watcher.Completed()
	}
}

func (p *PML) fail(r *request, err error) {
	r.count, r.err = 0, err
	p.complete(r)
}

// Finished returns a request that is already complete with result.
func (p *PML) Finished(result Result) ID {
	if result.Err == nil && result.Count == 0 {
		return p.newReceipt(receipt{result.Peer, result.Tag})
	}
	r := p.newRequest(Envelope{}, Buffer{})
	r.stage = complete
	r.setResult(result)
	return r.id
}

// The calls that follow accept any ID. A request is live from its start until it
// is taken or abandoned.

// Pending reports whether a request is live, incomplete and not watched.
func (p *PML) Pending(id ID) bool {
	r := p.requests.find(id)
	return r != nil && r.stage != complete && r.watcher == nil && !r.abandoned
}

// Complete reports whether a request is live and complete.
func (p *PML) Complete(id ID) bool {
	r := p.requests.find(id)
	return r != nil && r.stage == complete || p.receipts.find(id^receiptBit) != nil
}

// Watch gives a pending request to w, and reports whether it was pending. Until
// Unwatch it can be neither taken nor abandoned.
func (p *PML) Watch(id ID, w Watcher) bool {
	pending := p.Pending(id)
	if pending {
		p.requests.find(id).watcher = w
	}
	return pending
}

// Unwatch undoes Watch, if w is the request's watcher.
func (p *PML) Unwatch(id ID, w Watcher) {
	if r := p.requests.find(id); r != nil && r.watcher == w {
		r.watcher = nil
	}
}

// Take returns the result of a complete request, and forgets the request.
func (p *PML) Take(id ID) (result Result, ok bool) {
	if r := p.requests.find(id); r != nil && r.stage == complete && r.watcher == nil {
		result = r.result()
		p.freeRequest(r)
		return result, true
	}
	if r := p.receipts.find(id ^ receiptBit); r != nil {
		p.receipts.release(id ^ receiptBit)
		return Result{Peer: r.peer, Tag: r.tag}, true
	}
	return Result{}, false
}

// TakeSuccesses takes requests for as long as they are complete with no error, and returns
// the IDs that are left.
func (p *PML) TakeSuccesses(ids []ID) (rest []ID) {
	for i, id := range ids {
		if r := p.requests.find(id); r != nil && r.stage == complete && r.watcher == nil && r.err == nil {
			p.freeRequest(r)
		} else if p.receipts.find(id^receiptBit) != nil {
			p.receipts.release(id ^ receiptBit)
		} else {
			return ids[i:]
		}
	}
	return nil
}

// Abandon lets a request run to its end, and then forgets it.
func (p *PML) Abandon(id ID) (ok bool) {
	if ok = p.Pending(id); ok {
		p.requests.find(id).abandoned = true
	} else {
		_, ok = p.Take(id)
	}
	return ok
}
