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

// RequestWake raises its flag before it looks at the peers', and they arm before they
// nudge; so at least one side sees the other.
func (t *transport) RequestWake() bool {
	nudged := t.header.dozing.Swap(1) == 0 && t.dozed
	t.dozed = !nudged && !slices.ContainsFunc(t.endpoints, func(e *endpoint) bool {
		return e != nil && e.state == connected && e.link.header.asleep.Load() != 0
	})
	if !t.dozed {
		t.header.dozing.Store(0)
	}
	return t.dozed
}

func (t *transport) WakePeers() {
	for _, e := range t.endpoints {
		if e != nil && e.state == connected {
			e.link.wakeIf(&e.link.header.dozing)
		}
	}
}
