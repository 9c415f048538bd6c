package onesided

import "github.com/gorun-mpi/mpi/btl"

// A sendResult says how far one attempt to send an operation got. The results up to sendPartial
// mean progress.
type sendResult uint8

const (
	sendDone    sendResult = iota // the operation can leave its queue
	sendPartial                   // a part was sent; try again at once
	sendBlocked                   // it must wait for an event, which will activate the peer again
	sendNoRoom                    // the endpoint refused a frame; try again after the next poll
)

// Pump implements pml.Service. It sends a peer's queued responses and then its queued requests,
// each in order, until one cannot go on.
func (svc *Service) Pump(rank int, to btl.Endpoint) (events int, again bool) {
	p, last := svc.peer(rank), sendDone
	for last <= sendPartial && !p.responses.Empty() {
		last = svc.sendResponse(p, to, p.responses.Front())
		if last == sendDone {
			p.responses.Pop()
		}
		events += countEvent(last)
	}
	// A blocked response holds up the requests too. It is waiting for the device to be idle, and
	// new transfers could keep it waiting for ever.
	for last <= sendPartial && !p.requests.Empty() {
		last = svc.sendRequest(p, to, p.requests.Front())
		if last == sendDone {
			p.requests.Pop()
		}
		events += countEvent(last)
	}
	return events, last == sendNoRoom
}

// countEvent returns 1 if result means progress, and otherwise 0.
func countEvent(result sendResult) int {
	if result <= sendPartial {
		return 1
	}
	return 0
}

// sendFrame sends one frame, and returns sendDone or sendNoRoom.
func (svc *Service) sendFrame(to btl.Endpoint, f *frame, body []byte) sendResult {
	accepted := to.Send(f.encode(&svc.header), body)
	if accepted {
		return sendDone
	}
	return sendNoRoom
}

// sendChunk sends one frame with as much of body as there is room for, and returns that length. The
// length is a multiple of unit, unless one unit is more than a frame can hold.
func (svc *Service) sendChunk(to btl.Endpoint, f *frame, body []byte, unit int) (length int, sent bool) {
	length = min(len(body), to.Limits().Eager)
	if unit <= length {
		length -= length % unit
	}
	// A Packer can send a shorter frame when stopped ranks hold its buffers, where Send would refuse.
	packer, ok := to.(btl.Packer)
	if !ok || unit > length {
		return length, svc.sendFrame(to, f, body[:length]) == sendDone
	}
	svc.packSource = body
	length = packer.Pack(f.encode(&svc.header), unit, length, &svc.packSource)
	svc.packSource = nil
	return length, length > 0
}

// A packSource holds the bytes from which a btl.Packer takes a frame's body.
type packSource []byte

// Fill implements btl.Source.
func (s *packSource) Fill(body []byte) { copy(body, *s) }

// sendResponse sends the next frame of a queued response. Most responses are queued ready to send.
// A frameRevoke or frameGet is queued as it arrived, and its response is made here: a frameReply
// once the device is idle, or a series of frameData.
func (svc *Service) sendResponse(p *peer, to btl.Endpoint, op *operation) sendResult {
	switch {
	case op.kind == frameRevoke && p.deviceInFlight > 0:
		return sendBlocked
	case op.kind == frameRevoke:
		return svc.sendFrame(to, &frame{kind: frameReply, requestID: op.requestID}, nil)
	case op.kind == frameFetched && op.bytes != nil:
		return svc.sendFetched(to, op)
	case op.kind != frameGet:
		return svc.sendFrame(to, &op.frame, nil)
	}
	// Look the segment up again for each frame. The queued get then holds no reference to the
	// memory, and Unbind need not wait for it.
	s, code := svc.findSegment(p, &op.frame, op.a)
	if code != statusOK {
		return svc.sendFrame(to, &frame{kind: frameData, flag: code}, nil)
	}
	length, sent := svc.sendChunk(to, &frame{kind: frameData}, s.data[op.offset:][:op.a], 1)
	if !sent {
		return sendNoRoom
	}
	op.offset += length
	op.a -= uint64(length)
	if op.a > 0 {
		return sendPartial
	}
	return sendDone
}

// sendRequest sends the next part of a queued request, on the device if it can and otherwise as a
// frame.
func (svc *Service) sendRequest(p *peer, to btl.Endpoint, op *operation) sendResult {
	h := op.handle
	switch {
	case h != nil && h.paused:
		svc.holdOperation(p, op)
		return sendDone
	case op.kind == frameFlush || op.kind == frameFlushLocal:
		return svc.sendFlush(p, to, op)
	case h != nil && h.check() != nil:
		svc.failOperation(p, op, h.check())
		return sendDone
	case h != nil && h.useDevice:
		result, taken := svc.startOnDevice(p, to, op)
		if taken {
			return result
		}
	}
	if p.deviceInFlight > 0 { // a frame, above all a notification, must not overtake a transfer
		return sendBlocked
	}
	switch op.kind {
	case framePut, frameAccumulate, frameNotify:
		return svc.sendWrite(p, to, op)
	case frameRuns:
		return svc.sendRuns(p, to, op)
	case frameGet:
		op.a = uint64(len(op.bytes))
		result := svc.sendFrame(to, &op.frame, nil)
		if result == sendDone {
			p.pendingGets.Push(*op)
		}
		return result
	default:
		return svc.sendFrame(to, &op.frame, op.bytes)
	}
}

// failOperation reports err to the caller that is waiting for op or, if there is none, to the
// handle's next Flush.
func (svc *Service) failOperation(p *peer, op *operation, err error) {
	switch {
	case op.requestID != 0:
		svc.fulfil(p, op.requestID, 0, err)
	case op.access != nil:
		op.handle.failAccess(op.access.Outcome, err)
	default:
		op.handle.deferError(err)
	}
}

// sendWrite sends the next frame of a put, accumulate or notify, and counts it for the next flush.
func (svc *Service) sendWrite(p *peer, to btl.Endpoint, op *operation) sendResult {
	unit := 1
	if op.kind == frameAccumulate {
		unit = int(op.b) // the owner combines whole elements
	}
	length, sent := svc.sendChunk(to, &op.frame, op.bytes, unit)
	if !sent {
		return sendNoRoom
	}
	p.writesSent++
	p.unconfirmed[op.generation] = op.handle
	return op.advance(length)
}

// advance moves op past n bytes that have been sent or received, and returns sendDone if none are
// left.
func (op *operation) advance(n int) sendResult {
	op.offset += n
	op.bytes = op.bytes[n:]
	if len(op.bytes) > 0 {
		return sendPartial
	}
	return sendDone
}

// sendFlush handles a flush that has reached the front of the queue, so that every earlier
// operation has been sent. It waits for the device's transfers and for the data of gets and
// fetches. That completes a local flush, or one with no unconfirmed writes. Any other flush goes to the owner.
func (svc *Service) sendFlush(p *peer, to btl.Endpoint, op *operation) sendResult {
	switch {
	case p.deviceInFlight > 0 || !p.pendingGets.Empty() || op.handle != nil && !op.handle.fetches.Empty():
		return sendBlocked
	case op.kind == frameFlushLocal && op.flag != 0:
		svc.fulfil(p, op.requestID, 0, op.handle.errorSince(op.b))
		return sendDone
	case op.kind == frameFlushLocal || p.writesConfirmed == p.writesSent:
		svc.fulfil(p, op.requestID, 0, nil)
		return sendDone
	}
	op.a = p.writesSent
	return svc.sendFrame(to, &op.frame, nil)
}
