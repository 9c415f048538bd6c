package coll

import (
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/pml"
)

// Why a team stops working.
var (
	ErrBroken   = errors.New("the communicator is broken")
	ErrMismatch = errors.New("the ranks' collective calls differ")
	ErrRevoked  = errors.New("the communicator was revoked")
)

type reason uint8

const (
	nudged reason = iota + 1 // no breach: "I am waiting for you in this call"
	cancelled
	died
	mismatched
	revoked
	leftBoard // no breach: "I will not touch your board again"
	deserted  // a member gave up the Shrink that made the team, so not even recovery can work
	panicked  // in a user's operation
)

// endsAll reports whether the reason affects every call and message, whenever it began.
func (r reason) endsAll() bool { return r == revoked || r == deserted }

// A notice is what ranks tell each other about a team, in a note.
type notice struct {
	Reason  reason
	Team    uint64
	From    int32 // the first call that is affected
	Culprit int32 // a rank of the team; for died, of the job
	Calls   [2]sighting
}

func (n *notice) encode() []byte {
	note, _ := binary.Append(nil, binary.LittleEndian, n)
	return note
}

// A breach is the end of a team's collectives, from some call on. Earlier calls
// still finish, on ranks that are behind.
type breach struct {
	notice
	err      error
	reported atomic.Bool // some call has returned it
}

func newBreach(n notice) *breach {
	b := &breach{notice: n}
	switch n.Reason {
	case died:
		b.err = fmt.Errorf("%w: rank %d of the job is gone", pml.ErrPeerFailed, n.Culprit)
	case mismatched:
		b.err = describeMismatch(n.Calls[0], n.Calls[1])
		// A rank that rejected its call has had an error, and no rank a wrong result.
		b.reported.Store(errors.Is(b.err, ErrBroken))
	case revoked:
		b.err = fmt.Errorf("%w by rank %d", ErrRevoked, n.Culprit)
	case deserted:
		b.err = fmt.Errorf("%w: rank %d gave up the Shrink that made it; call Shrink on the old one again", ErrBroken, n.Culprit)
	case panicked:
		b.err = fmt.Errorf("%w: the operation of a reduction panicked on rank %d", ErrBroken, n.Culprit)
	default:
		b.err = fmt.Errorf("%w: rank %d cancelled a collective on it", ErrBroken, n.Culprit)
	}
	return b
}

// report returns the error for a call that the breach affects.
func (b *breach) report(sequence int32) error {
	if !b.reported.Swap(true) || sequence == b.From || b.Reason == revoked || errors.Is(b.err, ErrBroken) {
		return b.err
	}
	return fmt.Errorf("%w: %w", ErrBroken, b.err)
}

// notBefore compares the numbers of calls, which wrap around.
func notBefore(a, b int32) bool { return (a-b)&(1<<30) == 0 }

func (t *Comm) breachAt(sequence int32) *breach {
	if b := t.breach.Load(); b != nil && (b.Reason.endsAll() || notBefore(sequence, b.From)) {
		return b
	}
	return nil
}

// Revoke ends every unmatched operation on the communicator, on every rank,
// except those of recovery.
func (t *Comm) Revoke() { t.breakOff(notice{Reason: revoked, Culprit: int32(t.rank)}) }

func (t *Comm) breakOff(n notice) {
	n.Team = t.id
	_ = t.registry.Engine.Do(func(p *pml.PML) { t.apply(p, n) }) // a closed engine has ended it all
}

// apply enforces a notice, and passes it on if it is news. Each rank tells those
// at every power of two from it, so the news gets round ranks that have died.
func (t *Comm) apply(p *pml.PML, n notice) {
	b, old := newBreach(n), t.breach.Load()
	if (n.Reason.endsAll() || n.Reason == cancelled && int(n.Culprit) == t.rank) && t.messagesEnded.CompareAndSwap(nil, b) {
		p.AbortContext(t.context(messages), pml.AnyTag, b.err)
	}
	if old != nil && !n.endsMoreThan(old.notice) {
		return
	}
	t.breach.Store(b)
	b.abort(p)
	g, note := group{ranks: t.members.Ranks}, n.encode()
	for step := 1; step < g.size(); step *= 2 {
		p.Note(int(g.at(t.rank+step)), note)
		p.Note(int(g.at(t.rank-step)), note)
	}
}

// ends reports whether the breach ends one of a team's contexts on every rank, and from
// which tag on.
func (b *breach) ends(which uint64) (from int32, ends bool) {
	if b.Reason.endsAll() {
		return pml.AnyTag, which != recovery || b.Reason == deserted
	}
	return b.From, which == collectives
}

// abort ends the operations that have started and that the breach affects.
func (b *breach) abort(p *pml.PML) {
	for _, which := range [...]uint64{messages, collectives, recovery} {
		if from, ends := b.ends(which); ends {
			p.AbortContext(contextOf(b.Team, which), from, b.err)
		}
	}
}

// ended returns why one of the team's contexts has ended, or nil, and from which tag on.
func (t *Comm) ended(which uint64) (from int32, err error) {
	if b := t.messagesEnded.Load(); b != nil && which == messages {
		return pml.AnyTag, b.err
	}
	if b := t.breach.Load(); b != nil {
		if from, ends := b.ends(which); ends {
			return from, b.err
		}
	}
	return 0, nil
}

// Noted implements pml.Supervisor.
func (r *Registry) Noted(p *pml.PML, peer int, note []byte) {
	var n notice
	if _, err := binary.Decode(note, binary.LittleEndian, &n); err != nil || n.From < 0 {
		return
	}
	switch n.Reason {
	case nudged:
		r.keepNudge(nudgeKey{n.Team, int32(peer)}, n.Calls[0])
	case leftBoard:
		r.boardLeftBy(n.Team, int32(peer))
	default:
		if t, kept := r.addressee(n); t != nil {
			t.apply(p, n)
		} else if !kept { // operations may have outlived their team
			newBreach(n).abort(p)
		}
	}
}

// addressee returns the team that a notice is about. If that may be yet to come, it
// keeps the notice for it.
func (r *Registry) addressee(n notice) (t *Comm, kept bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if t := r.teams[n.Team]; t != nil {
		return t, false
	}
	u := r.mayCome(n.Team)
	if u != nil && n.endsMoreThan(u.notice) {
		u.notice = n
	}
	return nil, u != nil
}

func (n *notice) endsMoreThan(other notice) bool {
	return other.Reason == 0 || n.Reason == deserted && other.Reason != deserted || !other.Reason.endsAll() && (n.Reason == revoked || !notBefore(n.From, other.From))
}
