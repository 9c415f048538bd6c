package pml

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
)

// TestSimulation has ranks send, receive, probe, cancel, revoke and die at random.
// Whenever they have all gone to sleep it audits what happened; see audit_test.go.
func TestSimulation(t *testing.T) {
	seeds := 150
	if testing.Short() {
		seeds = 20
	}
	simnet.Seeds(t, seeds, func(t *testing.T, seed uint64) {
		s := newSimulation(t, seed)
		for range 4 {
			for range s.random.IntN(150) {
				s.step()
			}
			s.audit()
			s.probeEverywhere()
		}
		s.finish()
	})
}

// A simulation is one run, and the record of all that its ranks have started.
type simulation struct {
	*world
	random       *rand.Rand
	limit        int
	claiming     bool // receives may be claims, which alone can take a rank past its limit
	withFailures bool // ranks may die, and contexts be aborted

	sends    map[channel][]*sendRecord // in the order of their starts
	started  []*sendRecord
	receives []*receiveRecord // likewise
	aborted  map[uint64]bool  // contexts
}

const contexts = 4

var errAborted, errKilled = errors.New("aborted"), errors.New("killed")

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func newSimulation(t *testing.T, seed uint64) *simulation {
	random := rand.New(rand.NewPCG(seed, 2))
	s := &simulation{
		random: random, limit: pick(random, 1, 8<<10, 16<<10, leastLimit, 1<<20), claiming: random.IntN(2) == 0, withFailures: random.IntN(3) == 0,
		sends: map[channel][]*sendRecord{}, aborted: map[uint64]bool{},
	}
	config := Config{UnexpectedLimit: s.limit, Protocol: pick(random, Auto, Auto, Auto, Get, Put, Send)}
	s.world = pick(random, newWorld, newPackingWorld)(t, pick(random, 2, 2, 3, 3, 5, 8, 2+random.IntN(63)), seed, config)
	if random.IntN(8) == 0 {
		s.trace()
	}
	s.Room = pick(random, 1, 4, 16)
	s.Limits.Fragment = pick(random, 512, 512, 2*pageSize)
	if s.Waiting != nil {
		odds := pick(random, 1, 100)
		s.Waiting = func() bool { return random.IntN(odds) == 0 }
		s.Shared = func(buf []byte) bool { return len(buf)%8 == 0 }
	}
	if seed%5 == 0 {
		s.Limits.Eager = 1024 // so that a message with gaps may be cut into frames
		s.Limits.Fragment = max(s.Limits.Fragment, s.Limits.Eager)
	}
	s.FramesOnly = random.IntN(8) == 0
	if odds := pick(random, 0, 2, 10); odds > 0 {
		s.Fault = func(simnet.Call) error {
			if random.IntN(odds) == 0 {
				return nil
			}
			return pick(random, nil, btl.ErrBusy, btl.ErrBusy, btl.ErrUnavailable)
		}
	}
	return s
}

// trace checks that both ends give each message the same ordinal.
func (s *simulation) trace() {
	type messageKey struct {
		from, to int32
		ordinal  uint64
	}
	left := map[messageKey]Event{}
	for rank, p := range s.ranks {
		p.config.Trace = func(e Event) {
			if e.Step == Left {
				left[messageKey{int32(rank), e.Peer, e.Ordinal}] = e
			} else if sent := left[messageKey{e.Peer, int32(rank), e.Ordinal}]; e.Step == Matched && (sent.Tag != e.Tag || sent.Bytes != e.Bytes) {
				s.Fatalf("rank %d matched %+v, which left as %+v", rank, e, sent)
			}
		}
	}
}

// rank picks a rank at random. It favours the first two, so that they exchange many messages.
func (s *simulation) rank() int { return pick(s.random, 0, 1, s.random.IntN(len(s.ranks))) }

// step makes one rank do something at random.
func (s *simulation) step() {
	rank := s.rank()
	p := s.ranks[rank]
	if p == nil {
		return
	}
	switch n := s.random.IntN(1000); {
	case n < 200:
		to := s.envelope()
		for range pick(s.random, 1, 1, 1, 12) {
			s.send(rank, to)
			to.Tag = pick(s.random, to.Tag, s.envelope().Tag)
		}
	case n < 500:
		from := s.envelope().withWildcards(pattern(s.random.IntN(patterns)))
		for range pick(s.random, 1, 1, 1, 10) {
			s.receive(rank, from)
		}
	case n < 560 && len(s.started) > 0:
		s.started[len(s.started)-1-s.random.IntN(min(len(s.started), 20))].cancel()
	case n < 600 && len(s.receives) > 0:
		pick(s.random, s.receives...).cancel()
	case n < 640 && len(s.receives) > 0:
		pick(s.random, s.receives...).endClaim()
	case n < 642 && s.withFailures:
		s.abortContext(uint64(s.random.IntN(contexts)))
	case n < 648 && s.withFailures:
		s.die(rank)
	case n < 700:
		s.pingPong(rank)
	default:
		s.pollSome()
	}
}

func (s *simulation) pollSome() {
	for range s.random.IntN(12) {
		if p := s.ranks[s.rank()]; p != nil {
			p.Progress()
			p.Arm()
		}
	}
}

func (s *simulation) envelope() Envelope {
	return Envelope{Context: pick(s.random, 0, 0, uint64(s.random.IntN(contexts))), Peer: int32(s.rank()), Tag: s.random.Int32N(4)}
}

// buffer returns memory for a message of some length and type.
func (s *simulation) buffer(context uint64) Buffer {
	t := &Type{Size: 1, Signature: 1}
	if s.random.IntN(20) == 0 {
		t.Size, t.Signature = pick(s.random, 1, 3, 4), pick[uint64](s.random, Untyped, 1, 2)
	}
	if lane(context) == libraryLane {
		t.Label[0] = 1 + uint64(s.random.IntN(20)/19)
	}
	length := pick(s.random, 0, 8, 8, 64, 65, 256, 257, 1024, 3000, 4500, 9000) / t.Size * t.Size
	if s.random.IntN(6) == 0 {
		t.Layout = everyOtherByte{}
	}
	return Buffer{Bytes: make([]byte, length, 2*length+8), Type: t}
}

// everyOtherByte is a Layout with a gap after each byte.
type everyOtherByte struct{}

func (everyOtherByte) RunLength() int { return 1 }

func (everyOtherByte) Pack(part, buffer []byte, offset int) {
	for i := range part {
		part[i] = buffer[:cap(buffer)][2*(offset+i)]
	}
}

func (everyOtherByte) Unpack(buffer, part []byte, offset int) {
	for i, b := range part {
		buffer[:cap(buffer)][2*(offset+i)] = b
	}
}

func (s *simulation) send(rank int, to Envelope) *sendRecord {
	p, b := s.ranks[rank], s.buffer(to.Context)
	m := &sendRecord{record: record{simulation: s, rank: rank, envelope: to, buffer: b}, payload: payload(len(b.Bytes), len(s.started))}
	b.store(m.payload, 0)
	switch s.random.IntN(8) {
	case 0:
		m.id, m.delivered = p.SendTracked(to, b)
	case 1:
		m.id, m.synchronous = p.Send(to, b, true), true
	default:
		m.id = p.Send(to, b, false)
	}
	if m.delivered == 0 && s.random.IntN(10) == 0 {
		m.abandoned = p.Abandon(m.id)
	} else {
		pending := p.Watch(m.id, m)
		if !pending {
			m.Completed()
		}
	}
	c := channel{rank, int(to.Peer), to.Context}
	s.sends[c] = append(s.sends[c], m)
	s.started = append(s.started, m)
	return m
}

func (s *simulation) receive(rank int, from Envelope) {
	s.post(&receiveRecord{record: record{simulation: s, rank: rank, envelope: from, buffer: s.buffer(from.Context)}})
}

func (s *simulation) post(r *receiveRecord) {
	p := s.ranks[r.rank]
	s.receives = append(s.receives, r)
	r.claims = s.claiming && s.random.IntN(4) == 0
	if r.claims {
		r.id = p.Claim(r.envelope, r.buffer.Type, pick(s.random, -1, 100, math.MaxInt, math.MaxInt))
	} else {
		r.id = p.Receive(r.envelope, r.buffer)
	}
	pending := p.Watch(r.id, r)
	if !pending {
		r.Completed()
	}
}

// pingPong sends messages that are received at once, so that most leave with no request.
func (s *simulation) pingPong(rank int) {
	to := s.envelope()
	for i := 0; i < 4 && s.ranks[to.Peer] != nil; i++ {
		m := s.send(rank, to)
		room := Buffer{Bytes: make([]byte, len(m.payload), 2*len(m.payload)), Type: m.buffer.Type}
		s.post(&receiveRecord{record: record{simulation: s, rank: int(to.Peer), envelope: Envelope{to.Context, int32(rank), to.Tag}, buffer: room}})
		s.pollSome()
	}
}

// abortContext revokes a context, which the ranks learn of one after another.
func (s *simulation) abortContext(context uint64) {
	s.aborted[context] = true
	for _, rank := range s.random.Perm(len(s.ranks)) {
		if p := s.ranks[rank]; p != nil {
			p.Ban(context, AnyTag, errAborted)
			p.Flush()
			s.pollSome()
		}
	}
}

// die closes a rank in the middle of whatever it is doing. One other rank may also be told by
// FailPeer, as the launcher would tell it.
func (s *simulation) die(rank int) {
	p := s.ranks[rank]
	s.kill(rank)
	p.Close(errKilled)
	for e := range p.Unfinished() {
		if e.State != Held {
			s.Fatalf("closing rank %d left %+v", rank, e)
		}
	}
	if other := s.ranks[s.rank()]; other != nil {
		other.FailPeer(rank, errKilled)
		other.Flush()
	}
}

// finish receives or cancels all that is left, last first, and checks that nothing remains.
func (s *simulation) finish() {
	for _, r := range s.receives {
		r.cancel()
	}
	s.audit()
	allowed := s.limit
	if s.claiming {
		allowed += len(s.started) * announcementCost
	}
	s.claiming = false
	for _, m := range slices.Backward(s.started) {
		if to := int(m.envelope.Peer); s.ranks[to] != nil && (m.receive == nil || !s.intact(m.channel())) {
			s.receive(to, m.source())
			s.pollSome()
		}
	}
	s.audit()
	for _, r := range s.receives {
		r.cancel()
	}
	s.audit()
	s.checkNothingLeaks()
	for rank, p := range s.ranks {
		if p != nil && p.counters.UnexpectedPeakBytes > uint64(allowed) {
			s.Fatalf("rank %d held %d bytes, with a limit of %d", rank, p.counters.UnexpectedPeakBytes, s.limit)
		}
	}
}
