package tcp

import (
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// hotStreak is how many reads with data, with no other link delivering in between, make it worth
// two system calls to take a link out of the poller and later put it back.
const hotStreak = 32

// A hotLink tracks the link that was readable most recently. The next message probably arrives
// there too, so Poll reads that link directly and saves asking the poller first.
//
// A link that keeps delivering is even removed from the poller's epoll set, which saves the kernel
// from notifying the set for each packet.
type hotLink struct {
	link   *link // nil if no link is hot
	streak int   // reads with data; at hotStreak, the link is out of the poller
}

// set makes l the hot link, and returns the previous hot link to the poller.
func (h *hotLink) set(l *link) {
	if h.link != l {
		h.returnToPoller()
		h.link = l
	}
}

// receive reads the hot link once, and removes it from the poller when its streak reaches
// hotStreak.
func (h *hotLink) receive(handler btl.Handler) (events int) {
	events = h.link.receive(handler)
	if events > 0 && h.streak < hotStreak && !h.link.inLongTransfer() {
		h.streak++
		if h.streak == hotStreak {
			h.link.transport.poller.remove(h.link.socket)
		}
	}
	return events
}

// returnToPoller puts the hot link back in the poller if it was removed, and resets the streak. It
// must be called before anything relies on the poller for that link.
func (h *hotLink) returnToPoller() {
	if h.streak == hotStreak && !h.link.readEnded {
		h.link.addToPoller()
	}
	h.streak = 0
}

// addToPoller has the poller watch the link for input. An error fails the peer.
func (l *link) addToPoller() {
	if err := l.transport.poller.add(l.socket); err != nil {
		l.fail(fmt.Errorf("cannot be watched: %w", err))
	}
}
