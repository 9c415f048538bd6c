package pml

import "github.com/gorun-mpi/mpi/btl"

// A handler is a PML in its role as btl.Handler. It is a separate type so that these methods are
// not part of the PML's API. They only change state and queue work, which Progress sends once Poll
// has returned. Frame is in eager.go.
type handler PML

var _ btl.Handler = (*handler)(nil)

// onFrame handles any frame that the fast path in Frame does not, and drops a peer whose frame
// breaks the protocol. Like Frame, it asks for no more frames if this one ended the last wait for
// data.
func (p *PML) onFrame(rank int, raw, body []byte) (more bool) {
	from := p.peer(int32(rank))
	if from.dropCause != nil {
		return true
	}
	awaited := p.posted.count + p.transfers
	if err := p.dispatch(from, raw, body); err != nil {
		p.rejectPeer(from, err)
	}
	return awaited == 0 || p.expectsData()
}

// dispatch decodes a frame and calls the function for its kind. An error is a violation of the
// protocol.
func (p *PML) dispatch(from *peer, raw, body []byte) error {
	switch {
	case raw[0] == byte(frameData) && len(raw) == shortHeader:
		p.moves++
		return p.onData(from, raw, body)
	case raw[0] == ServiceFrame && p.config.Service != nil:
		p.moves++
		return p.config.Service.Frame(int(from.rank), raw, body)
	case raw[0] == byte(frameNote):
		if len(raw) > 1 && p.config.Supervisor != nil {
			p.config.Supervisor.Noted(p, int(from.rank), raw[1:])
		}
		return nil
	}
	var h header
	if err := h.decode(raw); err != nil {
		return err
	}
	switch h.kind {
	case frameEager:
		return p.matchIncoming(from, Envelope{h.context, from.rank, h.tag}, &message{signature: h.signature, label: h.label, length: len(body), payload: body})
	case frameAnnounce:
		return p.onAnnounce(from, &h, body)
	case frameCancel:
		p.onCancel(from, &h)
	case framePutDone:
		return p.onPutDone(from, &h)
	case frameAskCredit:
		return p.onAskCredit(from, &h)
	case frameCredit:
		return p.onCredit(from, &h)
	case frameRecallCredit:
		p.onRecallCredit(from, &h)
	case frameReturnCredit:
		return p.onReturnCredit(from, &h)
	case framePropose:
		return p.onProposal(from, &h, body)
	case frameWanted:
		p.onWanted(from, &h)
	case frameProposalReply:
		return p.onProposalReply(from, &h)
	case frameBacklogEmpty:
		p.forgetBacklog(from, h.account.lane())
	default:
		return p.onReceiverReply(from, &h)
	}
	return nil
}

// Place implements btl.Handler. It returns the memory for a streamed fragment of a rendezvous, and
// starts a piece that the transport ends with Done.
func (h *handler) Place(rank int, raw []byte, n int) ([]byte, btl.Op) {
	p := (*PML)(h)
	from := p.peer(int32(rank))
	if from.dropCause != nil {
		return nil, 0
	}
	var data header
	if err := data.decode(raw); err != nil {
		p.rejectPeer(from, err)
		return nil, 0
	}
	r := p.acceptFragment(from, data.receiver, data.offset, n)
	if r == nil || data.kind != frameData {
		p.rejectPeer(from, errUnrequestedData)
		return nil, 0
	}
	piece := p.newPiece(from, placing, span{request: r, offset: data.offset, length: n})
	return p.contiguous(piece), btl.Op(piece.id)
}

// Done implements btl.Handler. The operation is the service's or a piece's; see ServiceOp.
func (h *handler) Done(op btl.Op, err error) {
	p := (*PML)(h)
	p.moves++
	if uint32(op) == 0 {
		p.config.Service.Done(uint32(op>>32), err)
	} else {
		p.onDone(p.pieces.find(ID(op)), err)
	}
}

// Failed implements btl.Handler.
func (h *handler) Failed(rank int, err error) {
	p := (*PML)(h)
	p.onFailure(p.peer(int32(rank)), err)
}
