package pml

import (
	"errors"
	"fmt"
)

// SendTracked starts a send with two completions. Sent completes as soon as the
// buffer is free. Delivered completes when the whole payload is in a receive's
// buffer, or else says why it never will be.
func (p *PML) SendTracked(to Envelope, b Buffer) (sent, delivered ID) {
	first, second := p.newRequest(to, b).extend(), p.newRequest(to, b).extend()
	first.stage, first.companion = shadowing, second
	second.tracked, second.companion = true, first
	p.queue(second, true)
	return first.id, second.id
}

// freeBuffer notes that nothing will read a send's buffer again.
func (p *PML) freeBuffer(r *request, err error) {
	if first := r.companion; first != nil {
		r.companion, first.companion, r.buffer.Bytes = nil, nil, nil
		first.err = err
		p.complete(first)
	}
}

// flagsFor tells a sender how its message's receive ended.
func flagsFor(err error) frameFlags {
	switch {
	case err == nil:
		return 0
	case errors.Is(err, ErrTruncated):
		return flagTruncated
	}
	return flagMistyped
}

// deliveryError is the inverse of flagsFor.
func deliveryError(flags frameFlags) error {
	switch {
	case flags&flagTruncated != 0:
		return fmt.Errorf("%w: the receiver's buffer was too short", ErrTruncated)
	case flags&flagMistyped != 0:
		return fmt.Errorf("%w: the receiver's buffer has another type", ErrTypeMismatch)
	case flags&flagDiscarded != 0:
		return ErrDiscarded
	}
	return nil
}
