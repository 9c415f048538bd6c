// Package buffered sends messages from copies, so that the sender never waits (MPI_Bsend). The
// copies are allocated as they are needed, up to a limit, as with MPI_BUFFER_AUTOMATIC.
package buffered

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// ErrFull means that a copy of the message would pass the limit.
var ErrFull = errors.New("there is no room to buffer the message")

// Overhead is about what a message takes beside its payload, so that empty ones are bounded too.
const Overhead = 512

// Sends are one rank's buffered sends. Its methods are safe from any goroutine.
type Sends struct {
	Engine *progress.Engine
	Limit  int // on the bytes held

	// The engine's lock guards these.
	held    int
	pending map[*send]struct{}
	err     error // of the first send to fail since the last Flush
}

// A send is a message that has yet to leave its copy.
type send struct {
	owner   *Sends
	to      pml.Envelope
	bytes   int
	flushes []pml.ID // the promises of the calls of Flush that wait for it
}

// Send sends a message, and returns at once. It borrows b only until then.
func (s *Sends) Send(to pml.Envelope, b pml.Buffer) error {
	err := s.trySend(to, b)
	if errors.Is(err, ErrFull) { // some of the messages may have been received since the last poll
		s.Engine.Poll()
		err = s.trySend(to, b)
	}
	return err
}

func (s *Sends) trySend(to pml.Envelope, b pml.Buffer) (err error) {
	closed := s.Engine.Do(func(p *pml.PML) {
		if sent := p.TrySend(to, b); !sent {
			err = s.sendCopy(p, to, b)
		}
	})
	return cmp.Or(closed, err)
}

// sendCopy starts to send a copy of b. The engine is locked.
func (s *Sends) sendCopy(p *pml.PML, to pml.Envelope, b pml.Buffer) error {
	length := len(b.Bytes)
	if length+Overhead > s.Limit-s.held {
		return fmt.Errorf("%w: it has %d bytes, and %d of %d are taken", ErrFull, length, s.held, s.Limit)
	}
	payload := make([]byte, length)
	datatype.Pack(payload, b, 0)
	id := p.Send(to, pml.Buffer{Bytes: payload, Type: &pml.Type{Signature: b.Type.Signature, Size: b.Type.Size}}, false)
	if result, complete := p.Take(id); complete {
		return result.Err
	}
	if s.pending == nil {
		s.pending = map[*send]struct{}{}
	}
	m := &send{owner: s, to: to, bytes: length}
	s.pending[m] = struct{}{}
	s.held += length + Overhead
	p.Detach(id, m)
	return nil
}

// Observe implements pml.Observer.
func (m *send) Observe(p *pml.PML, result pml.Result) {
	s := m.owner
	delete(s.pending, m)
	s.held -= m.bytes + Overhead
	if s.err == nil && result.Err != nil {
		s.err = fmt.Errorf("a message with tag %d was not sent to rank %d of the job: %w", m.to.Tag, m.to.Peer, result.Err)
	}
	for _, id := range m.flushes {
		p.Resolve(id, pml.Result{})
	}
}

// String is the purpose of a promise in flushes.
func (m *send) String() string {
	return fmt.Sprintf("a receive of its %d buffered bytes with tag %d by", m.bytes, m.to.Tag)
}

// Flush waits until the messages so far have left their copies, or ctx ends. It returns the error of
// the first that has failed since the last Flush.
func (s *Sends) Flush(ctx context.Context) error { return s.BeginFlush()(ctx) }

// BeginFlush is the start of Flush, and returns the rest, which must be called. Later messages do not count.
func (s *Sends) BeginFlush() (wait func(context.Context) error) {
	var promises []pml.ID
	s.Engine.Locked(func(p *pml.PML) {
		for m := range s.pending {
			id := p.PromiseFor(int(m.to.Peer), m)
			m.flushes, promises = append(m.flushes, id), append(promises, id)
		}
	})
	return func(ctx context.Context) error { return s.await(ctx, promises) }
}

func (s *Sends) await(ctx context.Context, promises []pml.ID) error {
	err := s.Engine.WaitAll(ctx, promises, false, func(int, pml.Result) {})
	s.Engine.Locked(func(p *pml.PML) {
		for _, id := range promises {
			p.Abandon(id) // does nothing unless ctx has ended
		}
		if err == nil {
			err, s.err = s.err, nil
		}
	})
	return err
}
