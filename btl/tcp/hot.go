package tcp

import (
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// hotStreak is how many deliveries in a row make it worth two system calls to
// take a link out of the epoll set and put it back.
const hotStreak = 32

// The hotLink is the last to have delivered, which Poll reads without asking
// epoll. While it keeps delivering it even leaves the set, which spares each of
// its packets the work of notifying that.
type hotLink struct {
	link   *link
	streak int // at hotStreak, the link is out of the set
}

func (h *hotLink) become(l *link) {
	if h.link != l {
		h.rejoin()
		h.link = l
	}
}

func (h *hotLink) receive(handler btl.Handler) (events int) {
	events = h.link.receive(handler)
	if events > 0 && h.streak < hotStreak && !h.link.inBulk() {
		if h.streak++; h.streak == hotStreak {
			h.link.transport.poller.remove(h.link.socket)
		}
	}
	return events
}

// rejoin must come before anything relies on epoll for this link.
func (h *hotLink) rejoin() {
	if h.streak == hotStreak && !h.link.ended {
		h.link.watch()
	}
	h.streak = 0
}

func (l *link) watch() {
	if err := l.transport.poller.add(l.socket); err != nil {
		l.fail(fmt.Errorf("cannot be watched: %w", err))
	}
}
