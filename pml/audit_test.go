package pml

import (
	"bytes"
	"errors"
	"slices"
)

// The audit checks what a simulation's ranks must have achieved by the time that they all sleep. It
// follows from MPI's rules alone. Taking a rank's receives in the order of their posting, each must
// have the first message from its source that it accepts and that no earlier receive has. No
// receive may still be waiting if there is such a message.

// A channel is the messages that have an order among themselves.
type channel struct {
	from, to int
	context  uint64
}

// intact reports whether a channel must deliver every message: both ranks are alive, and the
// context is not aborted.
func (s *simulation) intact(c channel) bool {
	return s.ranks[c.from] != nil && s.ranks[c.to] != nil && !s.aborted[c.context]
}

// A record is a request, and what became of it.
type record struct {
	*simulation
	rank      int
	envelope  Envelope
	buffer    Buffer
	id        ID
	complete  bool
	taken     bool
	abandoned bool
	cancelled bool // Cancel was called, whether or not in time
	result    Result
}

// cancel cancels a live request. For a request that has ended, it checks that the ID is stale.
func (r *record) cancel() {
	switch p := r.ranks[r.rank]; {
	case p == nil:
	case !r.taken && !r.abandoned:
		r.cancelled = p.Cancel(r.id)
	case p.Cancel(r.id) || p.Abandon(r.id) || p.Discard(r.id) || p.ReceiveClaimed(r.id, r.buffer):
		r.Fatalf("rank %d: the ID of a request that has ended names another", r.rank)
	}
}

func (r *record) markComplete() {
	if r.complete {
		r.Fatalf("rank %d: a request for %+v completed twice", r.rank, r.envelope)
	}
	r.complete = true
}

// mayFailWith reports whether something in the simulation justifies an error.
func (r *record) mayFailWith(err error) bool {
	return errors.Is(err, ErrCancelled) && r.cancelled || errors.Is(err, errAborted) && r.aborted[r.envelope.Context] ||
		errors.Is(err, ErrPeerFailed) && (r.envelope.Peer == AnyPeer && slices.Contains(r.ranks, nil) || r.ranks[r.envelope.Peer] == nil)
}

// A sendRecord is the record of a send.
type sendRecord struct {
	record
	payload     []byte
	synchronous bool
	delivered   ID // of a tracked send, until its result is in delivery
	delivery    *Result
	receive     *receiveRecord
}

// Completed clears the buffer, so that a late read of it shows as wrong data.
func (m *sendRecord) Completed() {
	m.markComplete()
	clear(m.buffer.Bytes[:cap(m.buffer.Bytes)])
}

func (m *sendRecord) cancel() {
	m.record.cancel()
	if m.delivered != 0 && m.ranks[m.rank] != nil {
		m.cancelled = m.ranks[m.rank].Cancel(m.delivered)
	}
}

func (m *sendRecord) channel() channel {
	return channel{m.rank, int(m.envelope.Peer), m.envelope.Context}
}

// source is the envelope as the receiver sees it.
func (m *sendRecord) source() Envelope {
	return Envelope{m.envelope.Context, int32(m.rank), m.envelope.Tag}
}

func (m *sendRecord) withdrawn() bool {
	return errors.Is(m.result.Err, ErrCancelled) || m.delivery != nil && errors.Is(m.delivery.Err, ErrCancelled)
}

// collect takes whichever of the send's results are ready.
func (m *sendRecord) collect() {
	p := m.ranks[m.rank]
	if m.complete && !m.taken {
		p.Unwatch(m.id, m)
		m.result, m.taken = m.take(m.rank, m.id), true
	}
	if result, ok := p.Take(m.delivered); ok {
		m.delivered, m.delivery = 0, &result
	}
}

// A receiveRecord is the record of a receive or claim.
type receiveRecord struct {
	record
	claims     bool
	probedOnly bool // a claim that left its message
	discarded  bool
	memory     []byte // the whole buffer, as it was on completion
}

func (r *receiveRecord) Completed() {
	r.markComplete()
	r.memory = bytes.Clone(r.buffer.Bytes[:cap(r.buffer.Bytes)])
}

// endClaim receives or discards what a complete claim holds.
func (r *receiveRecord) endClaim() {
	p := r.ranks[r.rank]
	if p == nil || !r.claims || !r.complete {
		return
	}
	p.Unwatch(r.id, r)
	var holds bool
	r.result, _, holds = p.Claimed(r.id)
	r.claims = false
	switch {
	case !holds:
		r.taken, r.probedOnly = true, true
	case r.random.IntN(3) == 0:
		r.taken = true
		r.discarded = p.Discard(r.id)
	default:
		r.complete = !p.ReceiveClaimed(r.id, r.buffer)
		pending := p.Watch(r.id, r)
		if !pending {
			r.Completed()
		}
	}
}

// matched reports whether a receive has consumed a message, fitting or not.
func (r *receiveRecord) matched() bool {
	_, mislabelled := errors.AsType[*LabelError](r.result.Err)
	return r.taken && !r.probedOnly &&
		(r.result.Err == nil || r.discarded || mislabelled || errors.Is(r.result.Err, ErrTruncated) || errors.Is(r.result.Err, ErrTypeMismatch))
}

// has reports whether a receive's result and memory are what a message would make them.
func (r *receiveRecord) has(m *sendRecord) bool {
	sent, wanted, stored := m.buffer.Type, r.buffer.Type, min(len(m.payload), len(r.buffer.Bytes))
	otherType := sent.Signature != wanted.Signature && sent.Signature != Untyped && wanted.Signature != Untyped
	unfit := sent.Label != wanted.Label || otherType && (len(m.payload) > 0 || sent.Label != Label{}) || len(m.payload)%wanted.Size != 0
	if unfit || r.discarded {
		stored = 0
	}
	want := Buffer{Bytes: make([]byte, len(r.memory)), Type: wanted}
	want.store(m.payload[:stored], 0)
	return r.result.Tag == m.envelope.Tag && bytes.Equal(r.memory, want.Bytes) &&
		(r.discarded || r.result.Count == stored/wanted.Size && (r.result.Err != nil) == (unfit || stored < len(m.payload)))
}

// audit lets the ranks run until they all sleep, and checks every request so far.
func (s *simulation) audit() {
	s.runUntilIdle()
	for _, r := range s.receives {
		r.endClaim()
	}
	s.runUntilIdle()
	for _, m := range s.started {
		m.receive = nil
		if s.ranks[m.rank] != nil {
			m.collect()
		}
	}
	for _, r := range s.receives {
		if s.ranks[r.rank] != nil {
			s.auditReceive(r)
		}
	}
	for _, r := range s.receives {
		if s.ranks[r.rank] != nil && !r.complete {
			s.auditWait(r)
		}
	}
	for _, m := range s.started {
		if s.ranks[m.rank] != nil && !m.abandoned {
			s.auditSend(m)
		}
	}
}

// auditReceive checks a receive's result, and pairs the receive with the send that it matched.
func (s *simulation) auditReceive(r *receiveRecord) {
	if r.complete && !r.taken {
		s.ranks[r.rank].Unwatch(r.id, r)
		r.result, r.taken = s.take(r.rank, r.id), true
	}
	if r.complete && !bytes.Equal(r.memory, r.buffer.Bytes[:cap(r.buffer.Bytes)]) {
		s.Fatalf("rank %d: the buffer of a receive from %+v changed after it completed", r.rank, r.envelope)
	}
	if !r.matched() {
		if r.taken && !r.probedOnly && !r.mayFailWith(r.result.Err) {
			s.Fatalf("rank %d: a receive from %+v ended with %v", r.rank, r.envelope, r.result.Err)
		}
		return
	}
	c := channel{int(r.result.Peer), r.rank, r.envelope.Context}
	for _, m := range s.sends[c] {
		if m.receive != nil || m.withdrawn() || !r.envelope.accepts(m.source()) {
			continue
		}
		if r.has(m) {
			m.receive = r
			return
		}
		if s.intact(c) {
			break
		}
	}
	s.Fatalf("rank %d: a receive from %+v ended with %+v, which is not the next message", r.rank, r.envelope, r.result)
}

// unreceived reports whether a receive could have a message now.
func (s *simulation) unreceived(rank int, from Envelope) bool {
	return slices.ContainsFunc(s.started, func(m *sendRecord) bool {
		return int(m.envelope.Peer) == rank && from.accepts(m.source()) && m.receive == nil && !m.withdrawn() && s.intact(m.channel())
	})
}

// auditWait checks that an incomplete receive has no reason to have completed.
func (s *simulation) auditWait(r *receiveRecord) {
	if r.cancelled || s.aborted[r.envelope.Context] || r.envelope.Peer != AnyPeer && s.ranks[r.envelope.Peer] == nil || s.unreceived(r.rank, r.envelope) {
		s.Fatalf("rank %d: a receive from %+v still waits", r.rank, r.envelope)
	}
}

// auditSend checks that a send has ended if it should have, no sooner, and with the right result.
func (s *simulation) auditSend(m *sendRecord) {
	intact, ended := s.intact(m.channel()), m.complete && m.delivered == 0
	switch {
	case !ended && (m.receive != nil || m.cancelled || !intact):
		s.Fatalf("rank %d: a send to %+v still waits", m.rank, m.envelope)
	case m.result.Err != nil && !m.mayFailWith(m.result.Err):
		s.Fatalf("rank %d: a send to %+v ended with %v", m.rank, m.envelope, m.result.Err)
	case !intact || !ended || m.withdrawn():
	case m.receive == nil && (m.synchronous || m.delivery != nil):
		s.Fatalf("rank %d: a send to %+v ended before its receive", m.rank, m.envelope)
	case m.delivery != nil && (m.delivery.Err != nil) != (m.receive.discarded || m.receive.result.Err != nil):
		s.Fatalf("rank %d: a tracked send ended with %v, and its receive with %v", m.rank, m.delivery.Err, m.receive.result.Err)
	}
}

// probeEverywhere follows an audit. A probe that does not wait must come to find a
// message if there is one, and never otherwise.
func (s *simulation) probeEverywhere() {
	if !s.claiming || len(s.aborted) > 0 || slices.Contains(s.ranks, nil) {
		return
	}
	for range 4 {
		rank, from := s.rank(), s.envelope().withWildcards(pattern(s.random.IntN(patterns)))
		s.probeOnce(rank, from)
		s.runUntilIdle()
		found := s.probeOnce(rank, from)
		if found != s.unreceived(rank, from) {
			s.Fatalf("rank %d: a second probe for %+v found a message: %t", rank, from, found)
		}
	}
}

// accepts reports whether a receive with envelope e matches a message.
func (e Envelope) accepts(message Envelope) bool { return message.withWildcards(e.pattern()) == e }
