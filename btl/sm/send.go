package sm

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

func (e *endpoint) Send(header, body []byte) bool {
	if e.state != connected {
		return false
	}
	l, w := e.link, &e.link.out
	at, next, s := w.written, w.written+1, newStamp(len(header), len(body))
	long := len(header)+len(body) > slotCapacity
	if long {
		next = w.after(at, cacheLine+len(body))
	}
	if !w.fits(next) || long && (len(header) > slotCapacity || len(body) > e.transport.longestInRing) {
		return e.sendLong(header, body, 0)
	}
	if long { // what follows is sendLong, written out for the shortest frames
		copy(w.from(at)[cacheLine:], body)
		w.dirtyUntil, body = next+uint64(len(w.slots)), nil
	}
	w.written = next
	w.clearNext()
	slot := w.slot(at)
	slot.fill(0, header)
	slot.fill(len(header), body)
	cpu.Publish(&slot.stamp, uint64(s|sequence(at)), &w.slot(next+lookahead).stamp)
	if l.out.control.unwatched.Load()|l.header.asleep.Load() != 0 {
		e.alert()
	}
	return true
}

func (e *endpoint) Stream(header, body []byte, op btl.Op) bool {
	if e.state != connected || !e.sendLong(header, body, streamedBit) {
		return false
	}
	e.transport.finished = append(e.transport.finished, completion{op: op})
	return true
}

func (e *endpoint) sendLong(header, body []byte, flags stamp) bool {
	s, room, end := e.startFrame(len(header), len(body), len(body))
	if s == 0 {
		return false
	}
	cpu.Copy(room, body)
	e.link.out.publish(s|flags, header, end)
	e.alert()
	return true
}

// Pack implements btl.Packer.
func (e *endpoint) Pack(header []byte, least, most int, source btl.Source) int {
	if e.state != connected {
		return 0
	}
	s, room, end := e.startFrame(len(header), least, most)
	if s != 0 {
		source.Fill(room)
		e.link.out.publish(s, header, end)
		e.alert()
	}
	return len(room)
}

// startFrame finds room for a body of least to most bytes, and says where in the ring the
// frame ends. Unless the stamp is zero, the frame must be published next.
func (e *endpoint) startFrame(header, least, most int) (s stamp, room []byte, end int) {
	out, inRing := &e.link.out, e.transport.longestInRing
	if most > inRing && out.hasRoom(stampBytes+header) {
		if s, room = e.takeBlock(most); s != 0 {
			if s.terms() == lent {
				out.lentBy[out.index(out.written)] = int32(s.block() + 1)
			}
			return s | newStamp(header, most), room[:most], stampBytes + header
		}
		// If this peer has no block to give back, others hold them all, and may never
		// read them. The ring is the pair's own, and always empties.
		if out.lent == 0 && e.state == connected {
			most = max(inRing-inRing%least, least)
		}
	}
	s = newStamp(header, most)
	start, end := s.extent()
	if most > inRing || !out.hasRoom(end) {
		e.block()
		return 0, nil, 0
	}
	return s, out.from(out.written)[start:end], end
}

// alert sees to it that the peer notices the frame just written.
func (e *endpoint) alert() {
	l := e.link
	if unwatched := &l.out.control.unwatched; unwatched.Load() != 0 && unwatched.Swap(0) != 0 {
		l.header.ring(e.transport.index)
	}
	l.rouse()
}

// block notes that we may have to wait for the peer to consume more than it had
// at the last reclaim.
func (e *endpoint) block() {
	if !e.blocked {
		e.blocked, e.blockedAt = true, e.link.out.reclaimed
		e.transport.blocked = append(e.transport.blocked, e)
	}
}
