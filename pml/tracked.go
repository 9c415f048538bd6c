package pml

import (
	"errors"
	"fmt"
)

// SendTracked starts a send with two completions. Sent completes as soon as the
// buffer is free. Delivered completes when the whole payload is in a receive's
// buffer, or else says why it never will be.
func (p *PML) SendTracked(to Envelope, b Buffer) (sent, delivered ID) {
	first, second := p.newRequest(to, b).withTransfer(), p.newRequest(to, b).withTransfer()
	first.stage, first.sibling = awaitingFreeBuffer, second
	second.tracked, second.sibling = true, first
	p.queueSend(second, true)
	return first.id, second.id
}

// markBufferFree notes that nothing will read a send's buffer again.
func (p *PML) markBufferFree(r *request, err error) {
	if first := r.sibling; first != nil {
		r.sibling, first.sibling, r.buffer.Bytes = nil, nil, nil
		first.err = err
		p.complete(first)
	}
}

// deliveryFlags tells a sender how its message's receive ended.
func deliveryFlags(err error) frameFlags {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, ErrTruncated):
		return flagTruncated
	}
	return flagTypeMismatch
}

// deliveryError is the inverse of deliveryFlags.
func deliveryError(flags frameFlags) error {
	switch {
	case flags&flagTruncated != 0:
		return fmt.Errorf("%w: the receiver's buffer was too short", ErrTruncated)
	case flags&flagTypeMismatch != 0:
		return fmt.Errorf("%w: the receiver's buffer has another type", ErrTypeMismatch)
	case flags&flagDiscarded != 0:
		return ErrDiscarded
	}
	return nil
}
