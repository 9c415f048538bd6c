package coll

import (
	"context"
	"errors"
	"math"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// A round is a team's call in progress, and the port that its algorithm runs on.
// It belongs to whoever has the team's turn. Messages carry the call's number as
// their tag, and its label.
type round struct {
	context.Context // the caller's
	team            *Team
	kind            Kind
	operate         func(dst, low, high []byte)
	wire            pml.Type
	sequence        int32
	err             error

	history [historyLength]sighting // by sequence
	settled int32                   // all ranks are known to have agreed up to this call

	started  []pml.ID
	expected []int // bytes, for each of them; negative for a send
	results  []pml.Result

	workspace  *workspace
	all        group
	hosts      *placement // nil unless calls go through leaders
	shared     *board
	triedBoard bool
}

var _ progress.Supervised = (*round)(nil)

func newRound(t *Team) *round {
	r := &round{team: t, wire: pml.Type{Size: 1}}
	hosts := t.members.placement(t.registry.Hosts)
	r.all = group{port: r, ranks: t.members.Ranks, me: t.rank, local: len(hosts.leaders) == 1}
	if !r.all.local && len(hosts.leaders) < r.all.size() && t.registry.Hierarchy {
		r.hosts = hosts
	}
	return r
}

// run sets its fields one by one: a copy of a whole struct that was just written
// in words stalls the processor, and that was a fifth of a short call.
func (r *round) run(ctx context.Context, call *Call) error {
	t := r.team
	r.Context, r.kind, r.operate, r.err = ctx, call.Kind, call.Op.Combine, nil
	r.sequence = (r.sequence + 1) & math.MaxInt32
	cpu.Release(&t.stage, 2*uint64(r.sequence))
	first, second := call.label()
	r.wire.Signature, r.wire.Label[0], r.wire.Label[1] = call.Type.Signature, first, second
	s := &r.history[r.sequence%historyLength]
	s.Rank, s.Sequence, s.Size = int32(t.rank), r.sequence, uint32(call.Type.Size)
	s.Signature, s.Label[0], s.Label[1] = call.Type.Signature, first, second
	if r.admit(); r.err == nil {
		perform(r.all, r.hosts, &t.registry.Tuning, call)
		r.lookForStrays()
	}
	r.releaseScratch()
	cpu.Release(&t.stage, 2*uint64(r.sequence)+1)
	r.Context = nil
	return r.err
}

// admit fails a call that should not start.
func (r *round) admit() {
	if b := r.team.breachAt(r.sequence); b != nil {
		r.err = b.report(r.sequence)
	} else if f := r.team.firstFailure(0); f != nil {
		r.failed(f.peer, f.err)
	}
}

// Call implements progress.Supervised.
func (r *round) Call() (string, uint64, int32) {
	return r.kind.String(), r.team.context(collectives), r.sequence
}

func (r *round) envelope(peer int32) pml.Envelope {
	return pml.Envelope{Context: r.team.context(collectives), Peer: peer, Tag: r.sequence}
}

func (r *round) buffer(b []byte) pml.Buffer { return pml.Buffer{Bytes: b, Type: &r.wire} }

func (r *round) engine() *progress.Engine { return r.team.registry.Engine }

func (r *round) send(to int32, b []byte) {
	if r.err == nil {
		r.failed(to, r.engine().Send(r, r.envelope(to), r.buffer(b), false))
	}
}

func (r *round) receive(from int32, b []byte) {
	if r.err == nil {
		r.received(r.engine().Receive(r, r.envelope(from), r.buffer(b)), len(b))
	}
}

func (r *round) exchange(to int32, out []byte, from int32, in []byte) {
	if r.err == nil {
		result, err := r.engine().Exchange(r, r.envelope(to), r.buffer(out), r.envelope(from), r.buffer(in))
		r.received(result, len(in))
		r.failed(to, err)
	}
}

func (r *round) startSend(to int32, b []byte) {
	if r.err == nil {
		r.track(r.engine().StartSend(r.envelope(to), r.buffer(b), false), -1)
	}
}

func (r *round) startReceive(from int32, b []byte) {
	if r.err == nil {
		r.track(r.engine().StartReceive(r.envelope(from), r.buffer(b)), len(b))
	}
}

func (r *round) track(id pml.ID, expected int) {
	r.started, r.expected, r.results = append(r.started, id), append(r.expected, expected), append(r.results, pml.Result{})
}

func (r *round) finish() {
	r.engine().Finish(r, r.started, r.results)
	for i, result := range r.results {
		if r.expected[i] < 0 {
			r.failed(result.Peer, result.Err)
		} else {
			r.received(result, r.expected[i])
		}
	}
	r.started, r.expected, r.results = r.started[:0], r.expected[:0], r.results[:0]
}

func (r *round) combine(dst, low, high []byte) {
	if r.err == nil {
		r.operate(dst, low, high)
	}
}

func (r *round) received(result pml.Result, expected int) {
	if result.Err == nil && result.Count == expected || r.err != nil {
		return
	}
	if wrong, ok := errors.AsType[*pml.LabelError](result.Err); ok {
		r.compare(result.Peer, r.sequence, wrong.Label, wrong.Signature)
	} else if long, ok := errors.AsType[*pml.TruncationError](result.Err); ok {
		r.wrongLength(result.Peer, long.Length, expected)
	} else if result.Err == nil {
		r.wrongLength(result.Peer, result.Count, expected)
	} else {
		r.failed(result.Peer, result.Err)
	}
}

// failed ends the call if err is its first error. That leaves the ranks out of
// step for good, so it breaks the team and tells the others.
func (r *round) failed(peer int32, err error) {
	if err == nil || r.err != nil {
		return
	}
	r.err = err
	n := notice{Reason: cancelled, From: r.sequence, Culprit: int32(r.team.rank)}
	switch b := r.team.breachAt(r.sequence); {
	case b != nil && errors.Is(err, b.err):
		r.err = b.report(r.sequence)
		return
	case errors.Is(err, pml.ErrPeerFailed) && peer >= 0:
		n.Reason, n.Culprit = died, peer
	case !errors.Is(err, pml.ErrCancelled):
		return // the engine has closed
	}
	r.team.breakOff(n)
}

func orBreach(err error, b *breach) error {
	if err == nil {
		return b.err
	}
	return err
}
