package sm

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
)

func (e *endpoint) Send(header, body []byte) bool {
	if e.state != connected {
		return false
	}
	l := e.link
	if len(header)+len(body) > slotCapacity || l.out.full() {
		return e.sendLong(header, body, 0)
	}
	l.out.writeInline(header, body)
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
	s, room := e.startFrame(header, len(body), len(body))
	if s == 0 {
		return false
	}
	cpu.Copy(room, body)
	e.link.out.publish(s|flags, header)
	e.alert()
	return true
}

// Pack implements btl.Packer.
func (e *endpoint) Pack(header []byte, least, most int, source btl.Source) int {
	if e.state != connected {
		return 0
	}
	s, room := e.startFrame(header, least, most)
	if s != 0 {
		source.Fill(room)
		e.link.out.publish(s, header)
		e.alert()
	}
	return len(room)
}

// startFrame finds room for a body of least to most bytes. Unless the stamp is
// zero, the frame must be published next.
func (e *endpoint) startFrame(header []byte, least, most int) (s stamp, room []byte) {
	out, inRing := &e.link.out, e.transport.longestInRing
	if most > inRing && out.hasRoom(spillFor(len(header), 0)) {
		if s, room = e.takeBlock(most); s != 0 {
			s |= newStamp(len(header), most)
			out.start(s, header)
			return s, room[:most]
		}
		// If this peer has no block to give back, others hold them all, and may never
		// read them. The ring is the pair's own, and always empties.
		if out.lent == 0 && e.state == connected {
			most = max(inRing-inRing%least, least)
		}
	}
	if s = newStamp(len(header), most); most > inRing || !out.hasRoom(s.spilled()) {
		e.block()
		return 0, nil
	}
	return s, out.start(s, header)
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
