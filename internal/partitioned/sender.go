package partitioned

import (
	"cmp"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// A Sender is the sending end. Its methods are safe from any goroutine.
type Sender struct {
	Config
	round
	setup [1]setup
	// guard stands in for the partitions that are not ready, and counts as one more in flight. Through
	// it a round ends after a death or a Revoke, even if the program never makes them ready.
	guard pml.ID
}

// NewSender returns a sender, and starts to send its setup. Its partitions get the tags from
// firstTag on, which no other sender of this rank may have in the context.
func NewSender(c Config, firstTag int) *Sender {
	s := &Sender{Config: c, round: round{marked: make([]bool, c.Partitions)}}
	s.setup[0] = setup{int64(firstTag), int64(c.Partitions), int64(len(c.Buffer.Bytes) / c.Partitions)}
	c.Engine.Locked(func(p *pml.PML) {
		// Whatever makes the setup fail makes the partitions fail too.
		p.Abandon(p.Send(c.Setup, datatype.Buffer(s.setup[:], datatype.Of[setup]()), false))
	})
	return s
}

// Start begins a round, and returns its request.
func (s *Sender) Start() (id pml.ID, err error) {
	closed := s.Engine.Do(func(p *pml.PML) {
		if p.Incomplete(s.request) {
			err = ErrActive
			return
		}
		id = p.PromiseFor(int(s.Setup.Peer), s)
		s.Rounds.Add(1)
		s.begin(id)
		s.inFlight = 1
		to, _ := s.partition(&s.setup[0], 0)
		s.guard = p.Guard(to, s)
	})
	return id, cmp.Or(closed, err)
}

// Ready sends a partition. If the round has failed already, it returns the reason.
func (s *Sender) Ready(partition int) (err error) {
	s.Engine.Locked(func(p *pml.PML) {
		switch {
		case s.err != nil:
			err = s.err
		case s.unmarked == 0:
			err = ErrInactive
		case s.marked[partition]:
			err = ErrReady
		default:
			s.marked[partition] = true
			s.unmarked--
			s.inFlight++
			to, b := s.partition(&s.setup[0], partition)
			p.Detach(p.Send(to, b, false), s)
			if s.unmarked == 0 {
				p.Resolve(s.guard, pml.Result{})
			}
			err = s.err
		}
	})
	return err
}

// Observe implements pml.Observer, for the partitions and the guard. After a failure the round ends as
// soon as the buffer is free.
func (s *Sender) Observe(p *pml.PML, result pml.Result) {
	s.inFlight--
	s.err = cmp.Or(s.err, result.Err)
	switch {
	case s.inFlight == 0:
		s.Rounds.Add(-1)
		p.Resolve(s.request, pml.Result{Peer: s.Setup.Peer, Tag: s.Setup.Tag, Err: s.err})
	case s.err != nil:
		p.Resolve(s.guard, pml.Result{})
	}
}

// String is the purpose of a round's request.
func (s *Sender) String() string {
	if s.unmarked > 0 {
		return fmt.Sprintf("its own call of Ready on partitions %s of the send with tag %d to", s.describeUnmarked(), s.Setup.Tag)
	}
	return fmt.Sprintf("a receive of its partitions with tag %d by", s.Setup.Tag)
}
