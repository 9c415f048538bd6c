package sm

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

// Send implements btl.Endpoint.
//
// sendLong can send any frame. Send spells out the same steps, without the calls, for the
// commonest: a frame whose header fits in the first slot, whose body takes no block, and for which
// the ring is already known to have room.
func (e *endpoint) Send(header, body []byte) bool {
	if e.state != connected {
		return false
	}
	l, w := e.link, &e.link.out
	at, next := w.written, w.written+1
	s := newStamp(len(header), len(body))
	multiSlot := len(header)+len(body) > slotCapacity
	if multiSlot {
		next = w.after(at, cacheLine+len(body))
	}
	if !w.fits(next) || multiSlot && (len(header) > slotCapacity || len(body) > e.transport.longestInRing) {
		return e.sendLong(header, body, 0)
	}
	if multiSlot {
		copy(w.frameBytes(at)[cacheLine:], body)
		w.staleUntil = next + uint64(len(w.slots))
		body = nil // none of it goes in the first slot
	}
	w.written = next
	w.guardNextSlot()
	slot := w.slot(at)
	slot.fill(0, header)
	slot.fill(len(header), body)
	cpu.Publish(&slot.stamp, uint64(s|sequence(at)), &w.slot(next+lookahead).stamp)
	if l.out.control.unpolled.Load()|l.header.asleep.Load() != 0 {
		e.notifyPeer()
	}
	return true
}

// Stream implements btl.Endpoint. It copies the body at once, as Send does, and the next Poll
// reports the operation done.
func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if e.state != connected {
		return false
	}
	accepted := e.sendLong(header, body, streamedBit)
	if !accepted {
		return false
	}
	e.transport.completions = append(e.transport.completions, completion{op: op})
	return true
}

// sendLong sends a frame of any length, with flags added to its stamp, and reports whether there
// was room for it.
func (e *endpoint) sendLong(header, body []byte, flags stamp) bool {
	s, room, end := e.startFrame(len(header), len(body), len(body))
	if s == 0 {
		return false
	}
	cpu.Copy(room, body)
	e.link.out.publish(s|flags, header, end)
	e.notifyPeer()
	return true
}

// Pack implements btl.Packer. The source writes straight into the block or the ring.
func (e *endpoint) Pack(header []byte, least, most int, source btl.Source) int {
	if e.state != connected {
		return 0
	}
	s, room, end := e.startFrame(len(header), least, most)
	if s != 0 {
		source.Fill(room)
		e.link.out.publish(s, header, end)
		e.notifyPeer()
	}
	return len(room)
}

// startFrame finds room, in a block or in the ring, for a frame with a header of the given length
// and a body of least to most bytes. It returns the frame's stamp without its sequence number, the
// memory for the body, and how many bytes of the ring the frame takes. The caller must fill room
// and publish the frame before it sends another.
//
// If there is no room, the stamp is zero and the endpoint is marked as awaiting room.
func (e *endpoint) startFrame(header, least, most int) (s stamp, room []byte, end int) {
	out, inRing := &e.link.out, e.transport.longestInRing
	if most > inRing {
		headerFits := out.makeRoom(stampBytes + header)
		if headerFits {
			s, room = e.takeBlock(most)
			if s != 0 {
				if s.mode() == lent {
					out.lentBlocks[out.index(out.written)] = int32(s.block() + 1)
				}
				return s | newStamp(header, most), room[:most], stampBytes + header
			}
			// No block is to be had. If this peer has no lent block to give back, other peers hold
			// them all, and may never read. So send as much as the ring carries, if least allows:
			// the ring belongs to this pair alone, and empties whenever this peer reads.
			if out.lent == 0 && e.state == connected {
				most = max(inRing-inRing%least, least)
			}
		}
	}
	s = newStamp(header, most)
	start, end := s.extent()
	if most <= inRing {
		frameFits := out.makeRoom(end)
		if frameFits {
			return s, out.frameBytes(out.written)[start:end], end
		}
	}
	e.markAwaitingRoom()
	return 0, nil, 0
}
