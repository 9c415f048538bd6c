package pml

import (
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A role is one side of one rung of the ladder.
type role uint8

const (
	getting     role = iota // the receiver reads the sender's memory
	awaitingPut             // the receiver lends its memory...
	putting                 // ...and the sender writes it
	streaming               // the sender sends a fragment...
	placing                 // ...and it arrives

	roles
)

// A span is a range of a message's bytes. Every byte that a receive lacks is in
// exactly one span or piece, and so on exactly one rung.
type span struct {
	request *request
	offset  int
	length  int

	// At the sender, what the receiver asked for.
	receiver ID
	key      btl.Key // for a put: to this range alone
}

func (s *span) bytes() []byte { return s.request.buffer.Bytes[s.offset : s.offset+s.length] }

// A piece is a span that is short enough for one operation, and has a place in
// the pipeline.
type piece struct {
	span
	id         ID
	peer       *peer
	role       role
	tries      int
	registered bool
	region     btl.Region
	bounce     []byte // stands in for a range of a buffer that has gaps
}

// contiguous returns the memory for a piece that is streamed or placed.
func (p *PML) contiguous(c *piece) []byte {
	b := &c.request.buffer
	if b.Type.Layout == nil {
		return c.bytes()
	}
	if last := len(p.spareBounces) - 1; last >= 0 {
		c.bounce, p.spareBounces = p.spareBounces[last], p.spareBounces[:last]
	}
	if c.bounce = slices.Grow(c.bounce[:0], c.length)[:c.length]; c.role == streaming {
		b.Type.Layout.Pack(c.bounce, b.Bytes, c.offset)
	}
	return c.bounce
}

// A pipeline throttles the transfers with one peer.
type pipeline struct {
	awaitingRung   fifo.Queue[span] // whole messages, for chooseSameHostRungs
	busyPolls      int              // in a row in which it found the sender busy
	waiting        [roles]fifo.Queue[span]
	inFlight       [roles]int
	retryQueue     fifo.Queue[*piece] // found the transport out of resources
	rdmaPending    int                // gets and puts that the transport has yet to finish
	resourcesFreed bool               // one of them has ended since the last retry
}

// retryDue holds back parked pieces only for a completion that is sure to come.
func (q *pipeline) retryDue() bool {
	return !q.retryQueue.Empty() && (q.rdmaPending == 0 || q.resourcesFreed)
}

func (p *PML) queueSpan(peer *peer, role role, s span) {
	peer.waiting[role].Push(s)
	p.activate(peer)
}

func (p *PML) newPiece(peer *peer, role role, s span) *piece {
	id, c := p.pieces.take()
	*c = piece{span: s, id: id, peer: peer, role: role}
	peer.inFlight[role]++
	return c
}

// retire ends a piece, and returns the range that it covered.
func (p *PML) releasePiece(c *piece) span {
	if c.registered {
		c.peer.rdma.Deregister(c.region)
	}
	if c.bounce != nil {
		p.spareBounces = append(p.spareBounces, c.bounce)
	}
	c.peer.inFlight[c.role]--
	s := c.span
	p.pieces.release(c.id)
	return s
}

// startPieces cuts pieces from the spans waiting for an RDMA role, and starts
// them, until the pipeline is full. Puts are cut and throttled by the receiver
// that asks for them.
func (p *PML) startPieces(peer *peer, role role) (started int) {
	waiting := &peer.waiting[role]
	for !waiting.Empty() && (role == putting || peer.inFlight[role] < peer.limits.RDMADepth) {
		s := *waiting.Front()
		if role != putting && s.length > peer.limits.RDMAChunk {
			s.length = peer.limits.RDMAChunk
			waiting.Front().skip(s.length)
		} else {
			waiting.Pop()
		}
		p.tryPiece(p.newPiece(peer, role, s))
		started++
	}
	return started
}

func (s *span) skip(n int) {
	s.offset += n
	s.length -= n
}

func (p *PML) retryPieces(peer *peer) (retried int) {
	if !peer.retryDue() {
		return 0
	}
	peer.resourcesFreed = false
	retried = peer.retryQueue.Len()
	for range retried {
		p.counters.Retries++
		p.tryPiece(peer.retryQueue.Pop())
	}
	return retried
}

// attempt starts a piece, parks it, or sends it down the ladder.
func (p *PML) tryPiece(c *piece) {
	err := p.postPiece(c)
	c.tries++
	switch {
	case err == nil:
	case !errors.Is(err, btl.ErrBusy):
		p.fallBack(c, false)
	case c.tries < p.config.RetriesLimit:
		c.peer.retryQueue.Push(c)
	default:
		p.fallBack(c, true)
	}
}

func (p *PML) postPiece(c *piece) error {
	peer, r := c.peer, c.request
	local := r.region
	if !r.registered { // a sender's registration for get serves its puts too
		if err := c.register(); err != nil {
			return err
		}
		local = c.region
	}
	var err error
	switch c.role {
	case getting:
		err = peer.rdma.Get(c.bytes(), local, r.offer.key, c.offset, btl.Op(c.id))
	case putting:
		err = peer.rdma.Put(c.bytes(), local, c.key, 0, btl.Op(c.id))
	default:
		p.queueControl(peer, header{
			kind: frameAskPut, sender: r.offer.sender, receiver: c.id,
			offset: c.offset, length: c.length, key: local.Key,
		})
		return nil
	}
	if err == nil {
		peer.rdmaPending++
	}
	return err
}

var accessFor = [roles]btl.Access{getting: btl.LocalWrite, awaitingPut: btl.RemoteWrite, putting: btl.LocalRead}

func (c *piece) register() (err error) {
	if !c.registered {
		c.region, err = c.peer.rdma.Register(c.bytes(), accessFor[c.role])
		c.registered = err == nil
	}
	return err
}

// onDone handles the end of the transport's operation for a piece.
func (p *PML) onDone(c *piece, err error) {
	peer, role := c.peer, c.role
	p.activate(peer)
	if role == getting || role == putting {
		peer.rdmaPending--
		peer.resourcesFreed = true
	}
	switch {
	case err != nil && (role == getting || role == putting):
		p.fallBack(c, false)
	case err != nil:
		p.releasePiece(c) // the peer has failed, and that will end the request
	case role == putting:
		p.finishPut(c, 0)
	case role == streaming:
		p.endRange(peer, p.releasePiece(c), true)
	default:
		p.pieceReceived(c)
	}
}
