package onesided

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// Frame implements pml.Service.
func (n *Node) Frame(rank int, header, body []byte) error {
	f, err := decode(header)
	if err != nil {
		return err
	}
	from := n.peer(rank)
	switch f.kind {
	case put, accumulate, notify:
		if f.flag = n.write(from, &f, body); f.flag != accepted {
			f.kind = refused
			n.answer(rank, operation{frame: f})
		}
	case get:
		n.answer(rank, operation{frame: f})
	case flush:
		f.kind = flushed
		n.answer(rank, operation{frame: f})
	case fetchAdd, compareAndSwap, lock, unlock:
		n.serve(from, &f)
	case register:
		return n.onRegister(from, &f, body)
	case revoke:
		if h := from.handles[f.id]; h != nil && h.generation == f.generation {
			h.ended.Store(&ErrStale)
			delete(from.handles, f.id)
			if from.unconfirmed[f.generation] != nil { // a flush of our own lets go of the handle
				_ = n.request(rank, operation{frame: frame{kind: flush}})
			}
		}
		if f.ticket != 0 {
			n.answer(rank, operation{frame: f})
		}
	default:
		return n.onAnswer(from, &f, body)
	}
	return nil
}

// target finds the segment that a frame names, if its sender may touch that many
// bytes at its offset.
func (n *Node) target(from *peer, f *frame, bytes uint64) (*Segment, refusal) {
	s := n.segments[f.id]
	if s == nil || s.generation != f.generation || s.closing {
		return nil, isStale
	}
	if _, admitted := s.admitted[from.rank]; !admitted {
		return nil, isStale
	}
	if f.kind == notify && uint(f.offset) >= Notifications || f.kind != notify && !s.holds(f.offset, bytes) {
		return nil, isOutOfRange
	}
	return s, accepted
}

func (n *Node) write(from *peer, f *frame, body []byte) refusal {
	s, r := n.target(from, f, uint64(len(body)))
	switch {
	case r != accepted:
	case f.kind == put:
		cpu.Copy(s.data[f.offset:], body)
	case f.kind == notify:
		s.notify(f.offset, f.a) // the engine is polling, so it needs no waking
	default:
		op, ok := reduce.Builtin(reduce.ID(f.flag), f.a)
		if !ok {
			return isOutOfRange
		}
		s.accumulate(body, f.offset, op, int(f.b))
	}
	return r
}

// serve handles the requests whose callers wait.
func (n *Node) serve(from *peer, f *frame) {
	answer := frame{kind: reply, ticket: f.ticket}
	s, r := n.target(from, f, 0)
	switch {
	case r != accepted:
		answer.flag = r
	case f.kind == lock:
		s.lockers = append(s.lockers, locker{from.rank, f.ticket, f.flag != 0})
		s.grantLock()
		return
	case f.kind == unlock:
		// The answer below releases the promise of a wait that was given up.
		if !s.release(func(l locker) bool { return l.peer == from.rank && l.ticket == f.ticket }) {
			return
		}
	default:
		answer.a, answer.flag = s.update(f)
	}
	n.answer(from.rank, operation{frame: answer})
}

func (n *Node) onAnswer(from *peer, f *frame, body []byte) error {
	switch f.kind {
	case reply:
		n.fulfil(from, f.ticket, f.a, errorOf(f.flag))
	case flushed:
		if from.confirmed = f.a; f.a == from.written {
			clear(from.unconfirmed)
		}
		n.fulfil(from, f.ticket, 0, nil)
	case refused:
		if h := from.unconfirmed[f.generation]; h != nil {
			h.refusal = errorOf(f.flag)
		}
	default:
		if from.gets.Empty() || len(body) > len(from.gets.Front().bytes) {
			return errors.New("one-sided data that was not asked for")
		}
		op := from.gets.Front()
		if cpu.Copy(op.bytes, body); f.flag != accepted {
			op.handle.refusal = errorOf(f.flag)
		}
		if op.advance(len(body)) == done || f.flag != accepted {
			from.gets.Pop()
			_ = n.pml.Activate(from.rank) // a flush may be waiting
		}
	}
	return nil
}

func (n *Node) fulfil(p *peer, ticket pml.ID, value uint64, err error) {
	n.pml.Fulfil(ticket, pml.Result{Peer: int32(p.rank), Count: int(value), Err: err})
}

// A locker holds a segment's lock, or waits for it. They are served in order.
type locker struct {
	peer      int
	ticket    pml.ID
	exclusive bool
}

func (s *Segment) grantLock() {
	for ; s.holders < len(s.lockers); s.holders++ {
		next := s.lockers[s.holders]
		if s.holders > 0 && (next.exclusive || s.lockers[0].exclusive) {
			return
		}
		s.node.answer(next.peer, operation{frame: frame{kind: reply, ticket: next.ticket}})
	}
}

// release removes lockers, and reports whether any of them was still waiting.
func (s *Segment) release(gone func(locker) bool) (waiting bool) {
	waiting = slices.ContainsFunc(s.lockers[s.holders:], gone)
	for _, l := range s.lockers[:s.holders] {
		if gone(l) {
			s.holders--
		}
	}
	s.lockers = slices.DeleteFunc(s.lockers, gone)
	s.grantLock()
	return waiting
}
