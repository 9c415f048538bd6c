package pml

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A peer is this rank's state for one other rank, or for itself: the endpoint, everything that is
// queued for it, and the credit in both directions.
type peer struct {
	rank          int32
	active        bool // in PML.active
	usedByService bool // pump must also pump the Service
	endpoint      btl.Endpoint
	rdma          btl.RDMA // this and the next two are nil if the endpoint lacks them
	packer        btl.Packer
	presence      btl.Presence
	limits        btl.Limits

	// A peer fails in two steps. Once dropCause is set, its frames are ignored and nothing more is
	// sent. Once the transport has let go of every buffer, failed is set and its requests end.
	dropCause error
	failed    error

	sends   [lanes]chain[*request] // waiting for room or credit, in order
	control fifo.Queue[header]     // frames without a body, waiting for room; they need no credit
	notes   fifo.Queue[[]byte]     // encoded notes, waiting for room
	credits [accounts]credit       // what this rank may spend on messages to the peer
	loans   [accounts]loan         // what this rank has lent the peer

	longSendUnanswered bool // no message has come since our last long eager one; see frameLength
	traffic            Traffic
	arrivals           uint64 // messages and proposals from the peer; complete only while tracing

	backlogs       [lanes]*backlog      // of sends to the peer; nil until the first is needed
	remoteBacklogs [lanes]remoteBacklog // of the peer's sends to this rank
	proposals      uint64               // ours that have not matched; the peer counts them as arrivals

	incoming [lanes]partialMessage // the multi-frame eager message that is arriving
	pipeline
}

// peer returns the state for a rank. On first use it creates the state, and asks for the endpoint,
// which starts to connect.
func (p *PML) peer(rank int32) *peer {
	if p.peers[rank] == nil {
		endpoint := p.config.Route(int(rank))
		created := &peer{rank: rank, endpoint: endpoint, limits: endpoint.Limits(), traffic: Traffic{Peer: int(rank)}}
		created.packer, _ = endpoint.(btl.Packer)
		created.presence, _ = endpoint.(btl.Presence)
		if rdma, ok := endpoint.(btl.RDMA); ok {
			created.rdma = p.withFaults(rdma)
		}
		p.peers[rank] = created
	}
	return p.peers[rank]
}

// alive reports whether the peer has been contacted and not dropped. The peer may be nil.
func (peer *peer) alive() bool { return peer != nil && peer.dropCause == nil }

// activate makes the next Progress or Flush pump the peer.
func (p *PML) activate(peer *peer) {
	if !peer.active {
		peer.active = true
		p.active = append(p.active, peer)
	}
}

// queueControl queues a frame that has no body. A dropped peer is sent nothing.
func (p *PML) queueControl(to *peer, h header) {
	if to.dropCause == nil {
		to.control.Push(h)
		p.activate(to)
	}
}

// pumpActive pumps each active peer, and returns how much work that did. A peer stays active only
// if it must be tried again after the next poll. A peer that waits for an event, such as credit, is
// activated by that event.
func (p *PML) pumpActive() (events int) {
	kept := 0
	for i := 0; i < len(p.active); i++ { // pumping one peer can activate another
		peer := p.active[i]
		moved, again := p.pump(peer)
		events += moved
		peer.active = again
		if again {
			p.active[kept] = peer
			kept++
		}
	}
	p.active = p.active[:kept]
	return events
}

// pump hands the transport as much of a peer's queued work as it will take. It returns how much
// work it did, and whether the peer must be pumped again after the next poll.
func (p *PML) pump(peer *peer) (events int, again bool) {
	if peer.dropCause != nil {
		if peer.failed == nil {
			peer.endpoint.Drop(peer.dropCause)
		}
		return 0, false
	}

	// Requests that set the peer to work go first, so that it works while this rank copies.
	events = p.chooseSameHostRungs(peer)
	events += p.retryPieces(peer)
	events += p.startPieces(peer, awaitingPut)
	events += p.flushControl(peer)
	events += p.flushNotes(peer)

	// Then come this rank's own messages and copies.
	sent, sendsRefused := p.flushSends(peer)
	streamed, streamsLeft := p.stream(peer)
	events += sent + streamed
	events += p.startPieces(peer, putting)
	events += p.startPieces(peer, getting)

	// A get or put that just failed has moved its range down a rung, which needs a new request.
	events += p.startPieces(peer, awaitingPut)
	events += p.flushControl(peer)

	if peer.usedByService {
		var served int
		served, again = p.config.Service.Pump(int(peer.rank), peer.endpoint)
		events += served
		p.moves += uint64(served)
	}
	queued := !peer.control.Empty() || !peer.notes.Empty() || !peer.awaitingRung.Empty()
	return events, again || sendsRefused || streamsLeft || queued || peer.retryDue()
}

// flushControl sends queued control frames until the transport refuses one.
func (p *PML) flushControl(to *peer) (sent int) {
	for !to.control.Empty() {
		accepted := to.endpoint.Send(to.control.Front().encode(&p.scratch), nil)
		if !accepted {
			break
		}
		to.control.Pop()
		sent++
	}
	return sent
}

// Flush hands the transports the work that earlier calls have queued, without polling them.
func (p *PML) Flush() {
	if len(p.active) > 0 {
		p.pumpActive()
	}
}
