package pml

import (
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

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

// A stage is how far a request has come. The usual sequences are:
//
//	eager send         queued, sendingEager, complete
//	synchronous eager  queued, sendingEager, announced, finishing, complete
//	rendezvous send    queued, announced, finishing, complete
//	receive            posted, receiving, complete
//
// A receive skips posted if its message has arrived, and receiving if the whole payload has.
type stage uint8

const (
	queued             stage = iota + 1 // a send that waits for room, credit or its turn
	proposed                            // a send in a backlog that awaits the reply to its proposal
	sendingEager                        // an eager send of which only the first frames have left
	announced                           // a send that awaits frameFinished
	cancelling                          // an announced send for which frameCancel is queued or sent
	finishing                           // a send that has had frameFinished, and may have ranges active
	awaitingFreeBuffer                  // the first of a tracked send's two requests
	promised                            // see Promise
	posted                              // a receive that has not matched
	receiving                           // a receive whose payload is on its way
	complete
)

// A request is a send, receive, claim or promise. It has only the fields that a short receive
// needs, and the rest are in its transfer.
//
// Requests are recycled without being cleared, since clearing would slow a short message
// noticeably. So each field is either set when it comes into use, or is zero again by the time the
// request is freed.
type request struct {
	id        ID
	stage     stage
	abandoned bool     // nobody will take the result
	isClaim   bool     // see Claim
	isGuard   bool     // see Guard
	annotated bool     // its transfer has an observer or a purpose
	envelope  Envelope // once a receive has matched, its message's
	buffer    Buffer
	count     int // see Result
	err       error
	watcher   Watcher

	link  link   // in the posted queue
	order uint64 // of posting; 64 bits do not wrap for centuries

	*transfer // nil until a request in this slot needs one; see withTransfer
}

// A transfer is the rest of a request that takes several steps: a send that TrySend did not take, a
// receive that lacks part of its payload, or a claim.
type transfer struct {
	synchronous  bool           // a send that completes only once it is matched
	tracked      bool           // a send that fails if its receive does
	registered   bool           // a send whose whole buffer is in region
	region       btl.Region     // the registration of a send's buffer
	activeRanges int            // a send's spans and pieces that have not ended
	sibling      *request       // the other request of a tracked send, until the buffer is free
	place        node[*request] // a send's node in its lane's queue and in the backlog

	held *node[message] // the message that a claim has taken

	observer Observer     // see Observe
	purpose  fmt.Stringer // see PromiseFor

	offer    offer // what the sender of a receive's message announced
	missing  int   // bytes still to be moved; for a claim, the limit on the length
	streamed int   // bytes that a receive has asked to be sent, and that have not begun to arrive
}

// newRequest allocates a request, whose stage the caller must set. Any addition would take it past
// the compiler's limit for inlining.
func (p *PML) newRequest(envelope Envelope, buffer Buffer) (r *request) {
	id, r := p.requests.take()
	r.id, r.envelope, r.buffer = id, envelope, buffer
	return r
}

func (r *request) result() Result { return Result{r.envelope.Peer, r.envelope.Tag, r.count, r.err} }

func (r *request) setResult(result Result) {
	r.envelope.Peer, r.envelope.Tag, r.count, r.err = result.Peer, result.Tag, result.Count, result.Err
}

// withTransfer gives r a transfer if it has none, and returns r.
func (r *request) withTransfer() *request {
	if r.transfer == nil {
		r.transfer = new(transfer)
	}
	return r
}

// freeRequest recycles a request, which makes its ID stale.
func (p *PML) freeRequest(r *request) {
	r.abandoned, r.isClaim, r.isGuard = false, false, false
	r.buffer.Bytes, r.count, r.err, r.watcher = nil, 0, nil, nil
	p.requests.release(r.id)
}

// A receipt stands in for a request that succeeded as it started, as most sends do. It is much
// cheaper than a request, and only makes sure that the result is taken once.
type receipt struct{ peer, tag int32 }

func (p *PML) newReceipt(of receipt) ID {
	id, r := p.receipts.take()
	*r = of
	return id | receiptBit
}

// receiptBit is set in the ID of a receipt. It puts the ID's slot beyond any request's, so a
// look-up among the requests finds nothing.
const receiptBit ID = 1 << 31

// complete marks a request as complete. An abandoned request is freed, so the caller must not use r
// afterwards.
func (p *PML) complete(r *request) {
	r.stage = complete
	if r.abandoned || r.annotated || r.watcher != nil {
		p.reportCompletion(r)
	}
}

// reportCompletion tells a request's observer. It then frees the request if it is abandoned, or else
// tells its watcher. It is separate from complete so that complete can be inlined.
func (p *PML) reportCompletion(r *request) {
	if r.annotated {
		observer := r.observer
		r.annotated, r.observer, r.purpose = false, nil, nil
		if observer != nil {
			observer.Observe(p, r.result())
		}
	}
	if r.abandoned {
		p.freeRequest(r)
	} else if r.watcher != nil {
		r.watcher.Completed()
	}
}

// fail completes a request with err and no elements.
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

// Watch arranges for w to be told when a request completes, and reports whether the request was
// pending; if not, it does nothing. Until Unwatch, the request can be neither taken nor abandoned.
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

// Take returns the result of a complete request that is not watched, and frees the request. For any
// other ID it returns false.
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

// TakeSuccesses takes requests from the front of ids for as long as they are complete with no
// error, and returns the IDs that are left.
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

// Abandon lets a request run to its end and then frees it, as MPI_Request_free does. It reports
// whether the request was live and not watched.
func (p *PML) Abandon(id ID) (ok bool) {
	ok = p.Pending(id)
	if ok {
		p.requests.find(id).abandoned = true
	} else {
		_, ok = p.Take(id)
	}
	return ok
}
