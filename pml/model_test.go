package pml

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/transport/simnet"
)

// An operation is a send or receive, with what a naive matcher makes of it.
type operation struct {
	rank     int
	envelope Envelope
	bytes    []byte
	id, sent ID
	claims   bool
	partner  *operation
	finished int // times
}

func (o *operation) Completed() { o.finished++ }

// A model matches by searching two lists, as the MPI standard describes it.
type model struct{ posted, unexpected []*operation }

// pair makes a receive and a send each other's partners if they match, and reports whether they do.
func pair(receive, send *operation) bool {
	e := send.envelope
	e.Peer = int32(send.rank)
	if !receive.envelope.accepts(e) {
		return false
	}
	receive.partner, send.partner = send, receive
	return true
}

func (m *model) receive(r *operation) {
	if i := slices.IndexFunc(m.unexpected, func(s *operation) bool { return pair(r, s) }); i >= 0 {
		m.unexpected = slices.Delete(m.unexpected, i, i+1)
	} else {
		m.posted = append(m.posted, r)
	}
}

func (m *model) arrive(s *operation) {
	if i := slices.IndexFunc(m.posted, func(r *operation) bool { return pair(r, s) }); i >= 0 {
		m.posted = slices.Delete(m.posted, i, i+1)
	} else {
		m.unexpected = append(m.unexpected, s)
	}
}

// A modelRun applies the same random operations to rank 0 and to the model.
type modelRun struct {
	*world
	t               *rapid.T
	model           model
	sends, receives []*operation
	sender          int
}

func (g *modelRun) envelope(wildcards bool) Envelope {
	least := int32(0)
	if wildcards {
		least = -1
	}
	return Envelope{uint64(2 * rapid.IntRange(0, 1).Draw(g.t, "context")), rapid.Int32Range(least, 2).Draw(g.t, "peer"), rapid.Int32Range(least, 2).Draw(g.t, "tag")}
}

var lengths = rapid.SampledFrom([]int{0, 1, 64, 65, 256, 257, 1024, 3000, 4500, 9000})

func (g *modelRun) send(*rapid.T) {
	e := g.envelope(false)
	s := &operation{rank: int(e.Peer), envelope: Envelope{e.Context, 0, e.Tag}, bytes: payload(lengths.Draw(g.t, "length"), len(g.sends))}
	if s.rank != g.sender { // only one sender's messages have an order
		g.runUntilIdle()
		g.sender = s.rank
	}
	p := g.ranks[s.rank]
	if mode := rapid.IntRange(0, 3).Draw(g.t, "mode"); mode == 0 {
		s.sent, s.id = p.SendTracked(s.envelope, plain(s.bytes))
	} else {
		s.id = p.Send(s.envelope, plain(s.bytes), mode == 1)
	}
	g.watch(s)
	g.sends = append(g.sends, s)
	g.model.arrive(s)
}

func (g *modelRun) receive(*rapid.T) {
	g.post(g.envelope(true), lengths.Draw(g.t, "room"), rapid.Bool().Draw(g.t, "claims"))
}

func (g *modelRun) post(from Envelope, room int, claims bool) {
	r := &operation{envelope: from, bytes: make([]byte, room, room+8), claims: claims}
	if claims {
		r.id = g.ranks[0].Claim(from, &byteType, math.MaxInt)
	} else {
		r.id = g.ranks[0].Receive(from, plain(r.bytes))
	}
	g.watch(r)
	g.receives = append(g.receives, r)
	g.model.receive(r)
}

func (g *modelRun) watch(o *operation) {
	pending := g.ranks[o.rank].Watch(o.id, o)
	if !pending {
		o.finished++
	}
}

func (g *modelRun) poll(*rapid.T) { g.ranks[rapid.IntRange(0, 2).Draw(g.t, "rank")].Progress() }

// finish cancels what has not matched, or else receives it.
func (g *modelRun) finish() {
	g.runUntilIdle()
	for _, r := range g.model.posted {
		g.ranks[0].Cancel(r.id)
	}
	g.model.posted = nil
	for _, s := range slices.Clone(g.model.unexpected) {
		g.post(Envelope{s.envelope.Context, AnyPeer, AnyTag}, 4500, false)
	}
	g.runUntilIdle()
	for _, r := range g.receives {
		g.ranks[0].Unwatch(r.id, r)
		if r.claims && r.partner != nil {
			g.ranks[0].ReceiveClaimed(r.id, plain(r.bytes))
		}
	}
	g.runUntilIdle()
}

// check compares each request's result with what the model predicts.
func (g *modelRun) check() {
	for _, r := range g.receives {
		result, s := g.take(0, r.id), r.partner
		if s == nil {
			if !errors.Is(result.Err, ErrCancelled) {
				g.Fatalf("a receive that the model leaves unmatched got %+v", result)
			}
			continue
		}
		n, truncated := min(len(r.bytes), len(s.bytes)), len(s.bytes) > len(r.bytes)
		want := Result{int32(s.rank), s.envelope.Tag, n, result.Err}
		if result != want || errors.Is(result.Err, ErrTruncated) != truncated || !bytes.Equal(r.bytes[:cap(r.bytes)], append(s.bytes[:n:n], make([]byte, cap(r.bytes)-n)...)) {
			g.Fatalf("got %+v, want %+v and the sender's bytes", result, want)
		}
		g.ranks[s.rank].Unwatch(s.id, s)
		if err := g.take(s.rank, s.id).Err; (err != nil) != (truncated && s.sent != 0) || s.sent != 0 && g.take(s.rank, s.sent).Err != nil {
			g.Fatalf("a send ended with %v", err)
		}
		if r.finished != 1 || s.finished != 1 {
			g.Fatalf("a receive completed %d times, and its send %d", r.finished, s.finished)
		}
	}
	g.checkNothingLeaks()
}

func TestAgainstANaiveMatcher(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		config := Config{Protocol: Protocol(rapid.IntRange(0, 3).Draw(t, "protocol"))}
		build := newWorld
		if rapid.Bool().Draw(t, "packing") {
			build = newPackingWorld
		}
		g := &modelRun{t: t, world: build(t, 3, rapid.Uint64().Draw(t, "seed"), config)}
		faults, calls := rapid.SliceOfN(rapid.SampledFrom([]error{nil, nil, btl.ErrBusy, btl.ErrUnavailable}), 1, 9).Draw(t, "faults"), 0
		g.Fault = func(simnet.Call) error {
			calls++
			return faults[calls%len(faults)]
		}
		for _, p := range g.ranks { // ids are about to wrap
			first, _ := p.requests.take()
			second, _ := p.requests.take()
			p.requests.release(first - 2*generationStep)
			p.requests.release(second - 2*generationStep)
		}
		t.Repeat(map[string]func(*rapid.T){"send": g.send, "receive": g.receive, "poll": g.poll, "poll again": g.poll})
		g.finish()
		g.check()
	})
}
