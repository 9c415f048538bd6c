package sm

import (
	"slices"

	"github.com/gorun-mpi/mpi/internal/cpu"
)

// PeerWaiting implements btl.Presence.
func (e *endpoint) PeerWaiting() bool {
	return e.state == connected && e.link.header.waiting.Load() != 0
}

// SetWaiting implements btl.PresenceReporter.
func (t *transport) SetWaiting(waiting bool) {
	var word uint64
	if waiting {
		word = 1
	}
	cpu.Release(&t.header.waiting, word)
}

// RequestWake implements btl.PresenceReporter. It sets wakeRequested before it loads the peers'
// asleep flags, and a peer arms before it calls WakePeers. So either the request is refused here,
// or the peer sees it; this is the handshake that wake.go describes.
func (t *transport) RequestWake() bool {
	wasRequested := t.header.wakeRequested.Swap(1) != 0
	woken := !wasRequested && t.wakeGranted // a peer's WakePeers has used up the last request
	t.wakeGranted = !woken && !slices.ContainsFunc(t.endpoints, func(e *endpoint) bool {
		return e != nil && e.state == connected && e.link.header.asleep.Load() != 0
	})
	if !t.wakeGranted {
		t.header.wakeRequested.Store(0)
	}
	return t.wakeGranted
}

// WakePeers implements btl.PresenceReporter.
func (t *transport) WakePeers() {
	for _, e := range t.endpoints {
		if e != nil && e.state == connected {
			e.link.wakeIfSet(&e.link.header.wakeRequested)
		}
	}
}
