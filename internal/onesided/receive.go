package onesided

import (
	"cmp"
	"errors"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// Frame implements pml.Service.
func (n *Service) Frame(rank int, header, body []byte) error {
	f, err := decode(header)
	if err != nil {
		return err
	}
	from := n.peer(rank)
	switch f.kind {
	case put, accumulate, notify, unlock:
		n.onWrite(from, &f, body)
	case get:
		n.answer(rank, operation{frame: f})
	case flush:
		f.kind = flushed
		n.answer(rank, operation{frame: f})
	case fetchAdd, compareAndSwap, lock:
		n.serve(from, &f)
	case register:
		return n.onRegister(from, &f, body)
	case revoke:
		if h := from.handle(&f); h != nil {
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
func (n *Service) target(from *peer, f *frame, bytes uint64) (*Segment, refusal) {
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

// onWrite handles the frames that get no answer if all goes well.
func (n *Service) onWrite(from *peer, f *frame, body []byte) {
	s, r := n.target(from, f, uint64(len(body)))
	switch {
	case r != accepted:
		n.reject(from, f, verdict{refusal: r})
	case f.kind == put:
		cpu.Copy(s.data[f.offset:], body)
	case s.hasPaused(from.rank):
		s.postpone(from, f, body)
	default:
		if rest := s.apply(from, f, body); len(rest) > 0 {
			s.postpone(from, f, rest)
		}
	}
}

func (n *Service) reject(from *peer, f *frame, v verdict) {
	answer := frame{kind: refused, id: f.id, generation: f.generation}
	answer.setVerdict(v)
	n.answer(from.rank, operation{frame: answer})
}

// apply carries out an accumulate, notify or unlock that target has accepted. If
// the atomic lock is busy it returns the rest of the body, and moves f on to that.
func (s *Segment) apply(from *peer, f *frame, body []byte) (rest []byte) {
	var v verdict
	switch {
	case s.closing:
		v.refusal = isStale
	case f.kind == unlock:
		s.unlockFor(locker{from.rank, f.ticket})
	case f.kind == notify:
		v = s.serveNotify(from, f)
	default:
		if rest, v = s.serveAccumulate(from, f, body); v.refusal == isBusy {
			f.offset += len(body) - len(rest)
			return rest
		}
	}
	if v.refusal != accepted {
		s.node.reject(from, f, v)
	}
	return nil
}

func (s *Segment) serveAccumulate(from *peer, f *frame, body []byte) (rest []byte, v verdict) {
	op, ok := reduce.Builtin(reduce.ID(f.flag), f.a)
	if !ok {
		return nil, verdict{refusal: isOutOfRange}
	}
	if rest, v = s.accumulate(body, f.offset, op, int(f.b), enginePatience); v.refusal == isAbandoned {
		if s.lostWrites == nil {
			s.lostWrites = map[int]verdict{}
		}
		s.lostWrites[from.rank] = v
	}
	return rest, v
}

func (s *Segment) serveNotify(from *peer, f *frame) verdict {
	if v, lost := s.lostWrites[from.rank]; lost { // a notification would say that they have arrived
		return v
	}
	if sleep := s.notify(f.offset, f.a); sleep != 0 {
		s.node.pml.Note(s.node.Rank, nil)
		s.woken(sleep)
	}
	return verdict{}
}

// serve handles the requests whose callers wait.
func (n *Service) serve(from *peer, f *frame) {
	answer := frame{kind: reply, ticket: f.ticket}
	s, r := n.target(from, f, 0)
	v := verdict{refusal: r}
	switch {
	case r != accepted:
	case f.kind == lock:
		s.lockFor(locker{from.rank, f.ticket}, f.flag != 0)
		return
	case s.hasPaused(from.rank): // its accumulations come first
		v.refusal = isBusy
	default:
		answer.a, v = s.update(f, enginePatience)
	}
	answer.setVerdict(v)
	n.answer(from.rank, operation{frame: answer})
}

func (n *Service) onAnswer(from *peer, f *frame, body []byte) error {
	switch f.kind {
	case reply:
		n.fulfil(from, f.ticket, f.a, f.verdict().err())
	case flushed:
		n.onFlushed(from, f)
	case refused:
		if h := cmp.Or(from.unconfirmed[f.generation], from.handle(f)); h != nil {
			h.refusal = f.verdict().err()
		}
	case pause:
		if h := from.handle(f); h != nil {
			h.paused = true
		}
	case resume:
		if h := from.handle(f); h != nil {
			n.resume(from, h)
		}
	default:
		if from.gets.Empty() || len(body) > len(from.gets.Front().bytes) {
			return errors.New("one-sided data that was not asked for")
		}
		op := from.gets.Front()
		if cpu.Copy(op.bytes, body); f.flag != accepted {
			op.handle.refusal = f.verdict().err()
		}
		if op.advance(len(body)) == done || f.flag != accepted {
			from.gets.Pop()
			_ = n.pml.Activate(from.rank) // a flush may be waiting
		}
	}
	return nil
}

// fewHandles is the most that a map is cleared of and kept. Clearing takes as long
// as the map has ever been large.
const fewHandles = 64

// onFlushed hears that the writes before a flush have arrived. They have also taken
// effect, but for those in a backlog, whose pause has come first.
func (n *Service) onFlushed(from *peer, f *frame) {
	from.confirmed = f.a
	switch {
	case from.confirmed != from.written:
	case len(from.unconfirmed) > fewHandles:
		from.unconfirmed = map[uint64]*Handle{}
	default:
		clear(from.unconfirmed)
	}
	if h := from.handle(f); h != nil && h.paused {
		n.hold(from, &operation{frame: frame{kind: flush, id: f.id, generation: f.generation, ticket: f.ticket}, handle: h})
	} else {
		n.fulfil(from, f.ticket, 0, nil)
	}
}

func (n *Service) fulfil(p *peer, ticket pml.ID, value uint64, err error) {
	n.pml.Fulfil(ticket, pml.Result{Peer: int32(p.rank), Count: int(value), Err: err})
}
