package pml

import (
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// handler is the face that a PML shows its transports. Its methods only change
// state and queue work, which Progress sends on its way once Poll has returned.
type handler PML

var _ btl.Handler = (*handler)(nil)

func (h *handler) Frame(rank int, raw, body []byte) (more bool) {
	p := (*PML)(h)
	from := p.peer(int32(rank))
	if from.broken != nil {
		return true
	}
	awaited := p.posted.count
	if err := p.dispatch(from, raw, body); err != nil {
		p.reject(from, err)
	}
	// Frames left in the transport may find a receive posted by the next poll,
	// which saves copying them aside.
	return awaited == 0 || p.posted.count > 0
}

func (p *PML) dispatch(from *peer, raw, body []byte) error {
	if len(raw) == shortHeader && frameKind(raw[0]) == frameEager {
		tag, context, signature := decodeMatching(raw)
		if tag >= 0 {
			return p.arrive(from, Envelope{context, from.rank, tag}, &message{signature: signature, length: len(body), payload: body})
		}
	}
	var h header
	if err := h.decode(raw); err != nil {
		return err
	}
	switch h.kind {
	case frameAnnounce:
		return p.onAnnounce(from, &h, body)
	case frameCancel:
		p.onCancel(from, &h)
		return nil
	case framePutDone:
		return p.onPutDone(from, &h)
	case frameAskCredit:
		return p.onAskCredit(from, &h)
	case frameCredit:
		p.onCredit(from, &h)
		return nil
	case frameAskPut, frameAskSend, frameFinished, frameCancelled:
		return p.onAnswer(from, &h)
	default:
		return fmt.Errorf("a frame of kind %d that was not streamed", h.kind)
	}
}

func (h *handler) Place(rank int, raw []byte, n int) ([]byte, btl.Op) {
	p := (*PML)(h)
	from := p.peer(int32(rank))
	if from.broken != nil {
		return nil, 0
	}
	var data header
	if err := data.decode(raw); err != nil {
		p.reject(from, err)
		return nil, 0
	}
	piece := p.onData(from, &data, n)
	if piece == nil {
		p.reject(from, errors.New("data that was not asked for"))
		return nil, 0
	}
	return piece.bytes(), btl.Op(piece.id)
}

func (h *handler) Done(op btl.Op, err error) {
	p := (*PML)(h)
	p.onDone(p.pieces.find(ID(op)), err)
}

func (h *handler) Failed(rank int, err error) {
	p := (*PML)(h)
	p.onFailure(p.peer(int32(rank)), err)
}
