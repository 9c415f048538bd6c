package coll

import (
	"errors"

	"github.com/gorun-mpi/mpi/pml"
)

// A round is the messages that a call has started, and will wait for together.
type round struct {
	requests []pml.ID
	expected []int // bytes, for each of them; negative for a send
	results  []pml.Result
}

func (r *round) add(id pml.ID, expected int) {
	r.requests, r.expected, r.results = append(r.requests, id), append(r.expected, expected), append(r.results, pml.Result{})
}

// communicate runs a step of a round, and reports whether the call has suspended.
func (x *executor) communicate(s *step) (suspended bool) {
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
	if !x.blocking && x.engine().Suspend(x, x.round.requests, nil) {
		return true
	}
	x.finishRound()
	return false
}

// runWholeRound enters the engine once, where starting and finishing would take two or three times.
func (x *executor) runWholeRound(s *step) {
	switch s.kind {
	case stepSend:
		x.failed(s.peer, x.engine().Send(x, x.envelope(s.peer), x.buffer(s, s.src), false))
	case stepReceive:
		x.received(x.engine().Receive(x, x.envelope(s.peer), x.buffer(s, s.dst)), s.bytes)
	default:
		send := &x.schedule.steps[x.next]
		x.next++
		result, err := x.engine().Exchange(x, x.envelope(send.peer), x.buffer(send, send.src), x.envelope(s.peer), x.buffer(s, s.dst))
		x.received(result, s.bytes)
		x.failed(send.peer, err)
	}
}

// finishRound takes the round's results. Only a blocking call can have to wait for them here.
func (x *executor) finishRound() {
	r := &x.round
	x.engine().Finish(x, r.requests, r.results)
	for i, result := range r.results {
		if r.expected[i] < 0 {
			x.failed(result.Peer, result.Err)
		} else {
			x.received(result, r.expected[i])
		}
	}
	r.requests, r.expected, r.results = r.requests[:0], r.expected[:0], r.results[:0]
}

func (x *executor) envelope(peer int32) pml.Envelope {
	return pml.Envelope{Context: x.team.context(collectives), Peer: peer, Tag: x.sequence}
}

func (x *executor) buffer(s *step, start *byte) pml.Buffer {
	return pml.Buffer{Bytes: s.buffer(start), Type: &x.wire}
}

// received fails the call unless a receive brought the bytes that it expected.
func (x *executor) received(result pml.Result, expected int) {
	if result.Err == nil && result.Count == expected || x.err != nil {
		return
	}
	if wrong, ok := errors.AsType[*pml.LabelError](result.Err); ok {
		x.compare(result.Peer, x.sequence, wrong.Label, wrong.Signature)
	} else if long, ok := errors.AsType[*pml.TruncationError](result.Err); ok {
		x.wrongLength(result.Peer, long.Length, expected)
	} else if result.Err == nil {
		x.wrongLength(result.Peer, result.Count, expected)
	} else {
		x.failed(result.Peer, result.Err)
	}
}
