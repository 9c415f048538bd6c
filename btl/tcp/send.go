package tcp

import (
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// A system call costs as much as copying many kilobytes, so the frames of a burst
// share one. A burst is a run of sends to one peer with no Poll or pause between.
const (
	burstLead  = 3                     // frames that leave at once before a run counts as a burst
	burstGap   = 10 * time.Microsecond // a pause that ends a burst
	burstDelay = 50 * time.Microsecond // a held frame leaves with the first send after this long
	burstBytes = 60 << 10              // or when this much is held
	smallBody  = 16 << 10              // longer bodies are not worth copying
)

var epoch = time.Now()

func now() time.Duration { return time.Since(epoch) }

// An outbox holds what a link has accepted and the kernel has not: buf from
// written on, and then lent.
type outbox struct {
	buf     []byte
	written int
	lent    []byte
	full    bool // the socket refused some of it, and is being watched for room

	streaming bool // lent is the body of op
	op        btl.Op

	run       int  // sends in the present run
	runPolls  uint // the transport's count of polls during it
	lastSend  time.Duration
	heldSince time.Duration
	holding   bool // the link is in the transport's list
}

func (l *link) hasRoom() bool { return !l.out.full && !l.ended && l.endpoint.cause == nil }

func (l *link) send(header, body []byte) {
	t, out := l.transport, &l.out
	at := now()
	if at-out.lastSend > burstGap || out.runPolls != t.polls {
		out.run, out.runPolls = 0, t.polls
	}
	out.run++
	if len(out.buf) == 0 {
		out.heldSince = at
	}
	t.buffers.take(&out.buf)
	out.buf = appendHead(out.buf, sent, header, len(body))
	if len(body) > smallBody {
		out.lent = body
		l.flush()
		out.buf, out.lent = append(out.buf, out.lent...), nil
		return
	}
	out.buf = append(out.buf, body...)
	if out.run <= burstLead || len(out.buf) >= burstBytes || at-out.heldSince > burstDelay {
		l.flush()
		at = now()
	} else if !out.holding {
		out.holding, t.holding = true, append(t.holding, l)
	}
	out.lastSend = at
}

func (l *link) stream(header, body []byte, op btl.Op) {
	out := &l.out
	l.transport.buffers.take(&out.buf)
	out.buf = appendHead(out.buf, streamed, header, len(body))
	out.lent, out.streaming, out.op = body, true, op
	l.flush()
}

// flush writes once, and has the poller watch for room if that was not enough.
func (l *link) flush() {
	t, out := l.transport, &l.out
	n, err := l.socket.write(out.buf[out.written:], out.lent)
	copied := min(n, len(out.buf)-out.written)
	out.written, out.lent = out.written+copied, out.lent[n-copied:]
	full := out.written < len(out.buf) || len(out.lent) > 0
	if !full {
		t.buffers.give(&out.buf)
		if out.streaming {
			t.finished = append(t.finished, out.op)
		}
		out.written, out.lent, out.streaming = 0, nil, false
	}
	if err == nil && full != out.full && !l.ended {
		t.hot.rejoin()
		err = t.poller.watchRoom(l.socket, full)
	}
	if out.full = full; err != nil {
		l.fail(fmt.Errorf("broke: %w", err))
	}
}

func (t *transport) releaseBursts() {
	for _, l := range t.holding {
		if l.out.holding = false; len(l.out.buf) > 0 && !l.out.full {
			l.flush()
		}
	}
	t.holding = t.holding[:0]
}
