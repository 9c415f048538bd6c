package pml

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A peer holds all that is queued for one other rank, or for this one.
type peer struct {
	rank          int32
	active        bool // in PML.active
	usedByService bool // the service has had dealings with it
	endpoint      btl.Endpoint
	rdma          btl.RDMA // nil if the endpoint has none
	packer        btl.Packer
	presence      btl.Presence
	limits        btl.Limits

	dropCause error // why its frames are ignored and nothing more is sent
	failed    error // what its requests ended with; set once the transport has let go

	sends   [lanes]chain[*request] // waiting for room or credit, in order
	control fifo.Queue[header]     // waiting for room; never for credit
	notes   fifo.Queue[[]byte]     // likewise
	credits [accounts]credit       // ours, with the peer
	loans   [accounts]loan         // the peer's, with us

	longSendUnanswered bool // nothing has come from it since our last long eager message
	traffic            Traffic
	arrivals           uint64 // messages and proposals; complete only while tracing

	backlogs       [lanes]*backlog      // ours; nil until the first is needed
	remoteBacklogs [lanes]remoteBacklog // the peer's
	proposals      uint64               // of ours that have not matched, which the peer counts among its arrivals

	incoming [lanes]partialMessage
	pipeline
}

// peer meets the rank if this is their first dealing.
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

// alive is false too for a peer that this rank has not met.
func (peer *peer) alive() bool { return peer != nil && peer.dropCause == nil }

// activate makes the next Progress pump the peer.
func (p *PML) activate(peer *peer) {
	if !peer.active {
		peer.active = true
		p.active = append(p.active, peer)
	}
}

// tell queues a frame without a body.
func (p *PML) queueControl(to *peer, h header) {
	if to.dropCause == nil {
		to.control.Push(h)
		p.activate(to)
	}
}

// pumpActive pumps each active peer. One stays active only while it has to be
// tried again: one that waits for an event is activated by that event.
func (p *PML) pumpActive() (events int) {
	kept := 0
	for i := 0; i < len(p.active); i++ { // pumping one peer can activate another
		peer := p.active[i]
		moved, again := p.pump(peer)
		events += moved
		if peer.active = again; again {
			p.active[kept] = peer
			kept++
		}
	}
	p.active = p.active[:kept]
	return events
}

// pump hands the transport as much of a peer's queued work as it will take.
func (p *PML) pump(peer *peer) (events int, again bool) {
	if peer.dropCause != nil {
		if peer.failed == nil {
			peer.endpoint.Drop(peer.dropCause)
		}
		return 0, false
	}
	// Whatever sets the peer to work goes first, so that the two overlap.
	events = p.chooseSameHostRungs(peer) + p.retryPieces(peer) + p.startPieces(peer, awaitingPut)
	events += p.flushControl(peer) + p.flushNotes(peer)
	sent, sendsRefused := p.flushSends(peer)
	streamed, streamsLeft := p.stream(peer)
	events += sent + streamed + p.startPieces(peer, putting) + p.startPieces(peer, getting)
	events += p.startPieces(peer, awaitingPut) + p.flushControl(peer) // ranges that just fell a rung
	if peer.usedByService {
		var served int
		served, again = p.config.Service.Pump(int(peer.rank), peer.endpoint)
		events += served
		p.moves += uint64(served)
	}
	queued := !peer.control.Empty() || !peer.notes.Empty() || !peer.awaitingRung.Empty()
	return events, again || sendsRefused || streamsLeft || queued || peer.retryDue()
}

func (p *PML) flushControl(to *peer) (sent int) {
	for !to.control.Empty() && to.endpoint.Send(to.control.Front().encode(&p.scratch), nil) {
		to.control.Pop()
		sent++
	}
	return sent
}

// Flush sends off what calls from above have queued.
func (p *PML) Flush() {
	if len(p.active) > 0 {
		p.pumpActive()
	}
}
