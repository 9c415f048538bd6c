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
	awaitingPut             // the receiver registers its memory and asks for a put
	putting                 // the sender writes the receiver's memory
	streaming               // the sender sends fragments
	placing                 // the transport reads a streamed fragment into the receiver's memory

	roles
)

// A span is a range of a message's bytes. Every byte that a receive lacks is on exactly one rung.
type span struct {
	request *request
	offset  int
	length  int

	// These are set only at the sender, from the receiver's request.
	receiver ID
	key      btl.Key // for a put: the key to just this range of the receiver's buffer
}

func (s *span) bytes() []byte { return s.request.buffer.Bytes[s.offset : s.offset+s.length] }

// A piece is a span that is short enough for one transport operation, and that counts against the
// pipeline's depth. Its ID is the operation's btl.Op.
type piece struct {
	span
	id         ID
	peer       *peer
	role       role
	tries      int
	registered bool
	region     btl.Region
	bounce     []byte // a contiguous stand-in for the range, if the buffer has gaps
}

// contiguous returns the memory that the transport reads or writes for a streamed fragment. That is
// the range of the user's buffer, or a bounce buffer if the user's has gaps. For a sender it packs
// the bounce buffer; for a receiver, pieceReceived unpacks it.
func (p *PML) contiguous(c *piece) []byte {
	b := &c.request.buffer
	if b.Type.Layout == nil {
		return c.bytes()
	}
	if last := len(p.spareBounces) - 1; last >= 0 {
		c.bounce, p.spareBounces = p.spareBounces[last], p.spareBounces[:last]
	}
	c.bounce = slices.Grow(c.bounce[:0], c.length)[:c.length]
	if c.role == streaming {
		b.Type.Layout.Pack(c.bounce, b.Bytes, c.offset)
	}
	return c.bounce
}

// A pipeline queues and throttles the rendezvous transfers with one peer.
type pipeline struct {
	awaitingRung   fifo.Queue[span]        // whole messages, for chooseSameHostRungs
	busyPolls      int                     // polls in a row that found the sender busy
	waiting        [roles]fifo.Queue[span] // not yet cut into pieces
	inFlight       [roles]int              // pieces that have not ended
	retryQueue     fifo.Queue[*piece]      // pieces that found the transport out of resources
	rdmaPending    int                     // gets and puts that the transport has yet to finish
	resourcesFreed bool                    // a get or put has ended since the last retry
}

// retryDue reports whether the pieces in retryQueue should be tried now. They wait only while a get
// or put is pending, whose end is sure to come and may free the resources that they need.
func (q *pipeline) retryDue() bool {
	return !q.retryQueue.Empty() && (q.rdmaPending == 0 || q.resourcesFreed)
}

// queueSpan queues a span for the next pump.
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

// releasePiece frees a piece, with its registration and bounce buffer, and returns the range that
// it covered.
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

// startPieces cuts pieces from the spans that wait for a get or put role, and starts them, until
// the pipeline is full. A sender starts each put whole and at once, since the receiver that asked
// for it has already cut and throttled it.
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

// skip drops the first n bytes of the span.
func (s *span) skip(n int) {
	s.offset += n
	s.length -= n
}

// retryPieces tries each piece in retryQueue once more, if a retry is due.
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

// tryPiece starts a piece. If the transport is busy it queues the piece for a retry, and if that
// cannot help it moves the piece down the ladder.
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

// postPiece registers a piece's memory if need be, and then starts its get or put, or asks the
// sender for a put.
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

// accessFor gives the access that each role needs to its own memory.
var accessFor = [roles]btl.Access{getting: btl.LocalWrite, awaitingPut: btl.RemoteWrite, putting: btl.LocalRead}

// register registers the piece's range, unless an earlier try did.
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
