package pml

import (
	"fmt"

	"github.com/gorun-mpi/mpi/internal/fifo"
)

// rejectPeer drops a peer that broke the protocol. The violation reads as what the peer sent. The
// next pump tells the transport, which reports the failure once it has let go of the requests'
// buffers. Only then does onFailure end the requests.
func (p *PML) rejectPeer(from *peer, violation error) {
	from.dropCause = fmt.Errorf("it sent %w", violation)
	p.activate(from)
}

// FailPeer drops a peer that is known to be dead. Its requests end when the transport has let go of
// their buffers. Flush must follow.
func (p *PML) FailPeer(rank int, cause error) {
	if peer := p.peer(int32(rank)); peer.dropCause == nil {
		peer.dropCause = cause
		p.activate(peer)
	}
}

// wildcardError returns the error with which a receive from AnyPeer in a context must fail, or nil
// if it may wait. Without a Supervisor, the failure of any peer fails it.
func (p *PML) wildcardError(context uint64) error {
	if p.firstFailure == nil || p.config.Supervisor == nil {
		return p.firstFailure
	}
	return p.config.Supervisor.Doubt(context)
}

// onFailure handles the transport's report that a peer has failed. It ends every request that the
// peer could have completed, wildcard receives included, and takes back the peer's unspent credit.
// Messages that arrived whole can still be received.
func (p *PML) onFailure(peer *peer, cause error) {
	peer.dropCause = cause
	peer.failed = fmt.Errorf("%w: rank %d: %w", ErrPeerFailed, peer.rank, cause)
	if p.firstFailure == nil {
		p.firstFailure = peer.failed
	}
	if p.config.PeerFailed != nil {
		p.config.PeerFailed(int(peer.rank), peer.failed)
	}
	for c := range p.pieces.all() {
		if c.peer == peer {
			p.releasePiece(c)
		}
	}
	peer.pipeline, peer.control, peer.notes = pipeline{}, fifo.Queue[header]{}, fifo.Queue[[]byte]{}
	clear(peer.incoming[:])
	for lane := range lanes {
		p.forgetBacklog(peer, lane)
	}
	if p.config.Service != nil {
		p.config.Service.Failed(int(peer.rank), peer.failed)
	}
	for r := range p.requests.all() {
		if r.envelope.Peer == peer.rank && !r.hasPurpose() {
			p.abort(r, peer.failed)
		} else if r.envelope.Peer == AnyPeer && r.stage == posted {
			if err := p.wildcardError(r.envelope.Context); err != nil {
				p.abort(r, err)
			}
		}
	}
	p.dropHeld(func(e Envelope) bool { return p.contextError(e) != nil })
	for account := range accountID(accounts) {
		l := &peer.loans[account]
		unspent := max(l.unspent, 0)
		l.need, l.unspent = 0, 0
		p.repay(peer, account, unspent)
	}
}

// abort ends a request with err, whether or not it has matched. No transport may be using its
// buffer. A send that has had frameFinished keeps the result that it has.
func (p *PML) abort(r *request, err error) {
	if r.transfer != nil && (r.stage == receiving || r.activeRanges > 0) {
		p.transfers--
		r.activeRanges = 0
	}
	switch r.stage {
	case posted:
		p.posted.remove(r)
		p.fail(r, err)
	case receiving, promised:
		p.fail(r, err)
	case queued, proposed, sendingEager:
		to := p.peers[r.envelope.Peer]
		p.dequeueSend(to, r)
		p.endSend(to, r, err)
	case announced, cancelling:
		p.endSend(p.peers[r.envelope.Peer], r, err)
	case finishing:
		p.endSend(p.peers[r.envelope.Peer], r, r.err)
	case awaitingFreeBuffer, complete:
	}
}

// Close ends every request with err, except promises for NoPeer, and makes every later send,
// receive or claim fail with it. The caller must have closed the transports, which releases the
// registrations.
func (p *PML) Close(err error) {
	p.closed = err
	p.openContexts = contextCache{}
	for r := range p.requests.all() {
		if r.transfer != nil {
			r.registered = false
		}
		if r.envelope.Peer != NoPeer {
			p.abort(r, err)
		}
	}
	for _, peer := range p.peers {
		if peer != nil && peer.failed == nil {
			peer.dropCause, peer.failed = err, err
			if p.config.Service != nil {
				p.config.Service.Failed(int(peer.rank), err)
			}
		}
	}
	p.active = nil
}
