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
	first.sibling, second.sibling = second, first
	first.stage = awaitingFreeBuffer
	second.tracked = true // the second does the sending
	p.queueSend(second, true)
	return first.id, second.id
}

// markBufferFree records that nothing will read a send's buffer again. For a tracked send, that
// completes the first of its two requests with err. For any other it does nothing.
func (p *PML) markBufferFree(r *request, err error) {
	if first := r.sibling; first != nil {
		r.sibling, first.sibling = nil, nil
		r.buffer.Bytes = nil
		first.err = err
		p.complete(first)
	}
}

// deliveryFlags encodes how a receive ended, for frameFinished.
func deliveryFlags(err error) frameFlags {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, ErrTruncated):
		return flagTruncated
	}
	return flagTypeMismatch
}

// deliveryError decodes the flags of frameFinished, as the error of a tracked send.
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
