package coll

import (
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// A round is the messages that a call has started, and will wait for together. Its slices have an
// entry for each message.
type round struct {
	requests      []pml.ID
	expectedBytes []int // what a receive must bring; negative for a send
	results       []pml.Result
}

func (r *round) add(id pml.ID, expectedBytes int) {
	r.requests = append(r.requests, id)
	r.expectedBytes = append(r.expectedBytes, expectedBytes)
	r.results = append(r.results, pml.Result{})
}

// runMessageStep runs a step that sends, receives or waits for messages, and reports whether the
// call has suspended.
func (x *executor) runMessageStep(s *step) (suspended bool) {
	if x.blocking && s.kind >= stepSend {
		x.runWholeRound(s)
		return false
	}
	switch s.kind {
	case stepStartSend, stepSend:
		x.round.add(x.engine().StartSend(x.envelope(s.peer), x.buffer(s, s.src), false), -1)
	case stepStartReceive, stepReceive, stepExchange:
		x.round.add(x.engine().StartReceive(x.envelope(s.peer), x.buffer(s, s.dst)), s.bytes)
	default:
	}
	if !s.endsRound() {
		return false
	}
	if !x.blocking {
		suspended = x.engine().Suspend(x, x.round.requests, nil)
		if suspended {
			return true
		}
	}
	x.finishRound()
	return false
}

// runWholeRound runs a blocking call's send, receive or exchange. It enters the engine once, where
// starting requests and then finishing them would enter it two or three times.
func (x *executor) runWholeRound(s *step) {
	switch s.kind {
	case stepSend:
		err := x.engine().Send(x, x.envelope(s.peer), x.buffer(s, s.src), false)
		x.fail(s.peer, err)
	case stepReceive:
		x.checkReceive(x.engine().Receive(x, x.envelope(s.peer), x.buffer(s, s.dst)), s.bytes)
	default: // stepExchange, whose send is the next step
		send := &x.schedule.steps[x.nextStep]
		x.nextStep++
		result, err := x.engine().Exchange(x,
			x.envelope(send.peer), x.buffer(send, send.src),
			x.envelope(s.peer), x.buffer(s, s.dst))
		x.checkReceive(result, s.bytes)
		x.fail(send.peer, err)
	}
}

// finishRound checks the results of the round's messages, and empties the round. A blocking call
// waits for the messages here. For a nonblocking call they are already complete.
func (x *executor) finishRound() {
	r := &x.round
	x.engine().Finish(x, r.requests, r.results)
	for i, result := range r.results {
		if r.expectedBytes[i] < 0 {
			x.fail(result.Peer, result.Err)
		} else {
			x.checkReceive(result, r.expectedBytes[i])
		}
	}
	r.requests, r.expectedBytes, r.results = r.requests[:0], r.expectedBytes[:0], r.results[:0]
}

// envelope returns the envelope of the present call's messages to or from a peer.
func (x *executor) envelope(peer int32) pml.Envelope {
	return pml.Envelope{Context: x.comm.context(collectiveContext), Peer: peer, Tag: x.sequence}
}

// buffer returns one of a step's buffers, with the present call's label and signature.
func (x *executor) buffer(s *step, start *byte) pml.Buffer {
	if x.views.Joined != nil {
		return x.viewBuffer(s, start)
	}
	return pml.Buffer{Bytes: s.buffer(start), Type: &x.messageType}
}

// checkReceive fails the call unless a receive succeeded, and brought exactly the bytes expected.
func (x *executor) checkReceive(result pml.Result, expectedBytes int) {
	if result.Err == nil && result.Count == expectedBytes || x.err != nil {
		return
	}
	if wrong, ok := errors.AsType[*pml.LabelError](result.Err); ok {
		x.checkPeerCall(result.Peer, x.sequence, wrong.Label, wrong.Signature)
		if x.err == nil { // the calls match, so it is one of a w-form's views that has another type
			x.failWrongType(result.Peer, wrong.Signature, x.views.conflictingSignature(result.Peer, wrong.Signature))
		}
	} else if long, ok := errors.AsType[*pml.TruncationError](result.Err); ok {
		x.failWrongLength(result.Peer, long.Length, expectedBytes)
	} else if result.Err == nil {
		x.failWrongLength(result.Peer, result.Count, expectedBytes)
	} else {
		x.fail(result.Peer, result.Err)
	}
}
