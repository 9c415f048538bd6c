package onesided

import "github.com/gorun-mpi/mpi/btl"

// A step is how far an operation got.
type step uint8

const (
	done    step = iota
	partly       // call again
	waiting      // for something that will activate the peer
	noRoom
)

// Pump implements pml.Service.
func (n *Service) Pump(rank int, to btl.Endpoint) (events int, again bool) {
	p, last := n.peer(rank), done
	for last <= partly && !p.answers.Empty() {
		if last = n.sendAnswer(p, to, p.answers.Front()); last == done {
			p.answers.Pop()
		}
		events += moved(last)
	}
	// New work for the device must not keep an answer waiting for ever.
	for last <= partly && !p.requests.Empty() {
		if last = n.sendRequest(p, to, p.requests.Front()); last == done {
			p.requests.Pop()
		}
		events += moved(last)
	}
	return events, last == noRoom
}

func moved(s step) int {
	if s <= partly {
		return 1
	}
	return 0
}

func (n *Service) send(to btl.Endpoint, f *frame, body []byte) step {
	if to.Send(f.encode(&n.header), body) {
		return done
	}
	return noRoom
}

// sendSome sends a frame with as many whole units of body as there is room for.
func (n *Service) sendSome(to btl.Endpoint, f *frame, body []byte, unit int) (length int, sent bool) {
	length = min(len(body), to.Limits().Eager)
	if unit <= length {
		length -= length % unit
	}
	packer, ok := to.(btl.Packer) // which makes do with less when stopped ranks hold its buffers
	if !ok || unit > length {
		return length, n.send(to, f, body[:length]) == done
	}
	n.source = body
	length, n.source = packer.Pack(f.encode(&n.header), unit, length, &n.source), nil
	return length, length > 0
}

// A source is the body of the frame being packed.
type source []byte

// Fill implements btl.Source.
func (s *source) Fill(body []byte) { copy(body, *s) }

func (n *Service) sendAnswer(p *peer, to btl.Endpoint, op *operation) step {
	switch {
	case op.kind == revoke && p.inFlight > 0:
		return waiting
	case op.kind == revoke:
		return n.send(to, &frame{kind: reply, ticket: op.ticket}, nil)
	case op.kind != get:
		return n.send(to, &op.frame, nil)
	}
	// The segment is looked up afresh for each frame, so nothing borrows its memory.
	s, r := n.target(p, &op.frame, op.a)
	if r != accepted {
		return n.send(to, &frame{kind: data, flag: r}, nil)
	}
	length, sent := n.sendSome(to, &frame{kind: data}, s.data[op.offset:][:op.a], 1)
	if !sent {
		return noRoom
	}
	op.offset += length
	if op.a -= uint64(length); op.a > 0 {
		return partly
	}
	return done
}

func (n *Service) sendRequest(p *peer, to btl.Endpoint, op *operation) step {
	h := op.handle
	switch {
	case h != nil && h.paused:
		n.hold(p, op)
		return done
	case op.kind == flush || op.kind == flushLocal:
		return n.sendFlush(p, to, op)
	case h != nil && h.check() != nil:
		n.refuse(p, op, h.check())
		return done
	case h != nil && h.device:
		if s, taken := n.startOnDevice(p, to, op); taken {
			return s
		}
	}
	if p.inFlight > 0 { // a frame, a notification above all, must not overtake the device
		return waiting
	}
	switch op.kind {
	case put, accumulate, notify:
		return n.sendWrite(p, to, op)
	case get:
		op.a = uint64(len(op.bytes))
		s := n.send(to, &op.frame, nil)
		if s == done {
			p.gets.Push(*op)
		}
		return s
	default:
		return n.send(to, &op.frame, op.bytes)
	}
}

// refuse reports an operation's failure, to its caller or else to the next flush.
func (n *Service) refuse(p *peer, op *operation, err error) {
	if op.ticket != 0 {
		n.fulfil(p, op.ticket, 0, err)
	} else {
		op.handle.refusal = err
	}
}

func (n *Service) sendWrite(p *peer, to btl.Endpoint, op *operation) step {
	unit := 1
	if op.kind == accumulate {
		unit = int(op.b)
	}
	length, sent := n.sendSome(to, &op.frame, op.bytes, unit)
	if !sent {
		return noRoom
	}
	p.written++
	p.unconfirmed[op.generation] = op.handle
	return op.advance(length)
}

func (op *operation) advance(n int) step {
	if op.offset, op.bytes = op.offset+n, op.bytes[n:]; len(op.bytes) > 0 {
		return partly
	}
	return done
}

func (n *Service) sendFlush(p *peer, to btl.Endpoint, op *operation) step {
	switch {
	case p.inFlight > 0 || !p.gets.Empty():
		return waiting
	case op.kind == flushLocal || p.confirmed == p.written:
		n.fulfil(p, op.ticket, 0, nil)
		return done
	}
	op.a = p.written
	return n.send(to, &op.frame, nil)
}
