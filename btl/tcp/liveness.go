package tcp

import (
	"fmt"
	"net"
	"time"
)

// A peer counts as alive as long as its host's kernel sends any TCP segment at all. Keep-alive
// makes sure that a reachable kernel does, whatever its rank is doing: the kernel probes when it
// has nothing to send, and answers this side's probes. So a timer has Poll read each socket's
// count of received segments, and a peer fails when a count stands still for about PeerTimeout.
//
// Keep-alive alone is not enough, because it pauses while data is unacknowledged.
// TCP_USER_TIMEOUT does not fit either, because it also fires when a rank is merely stopped and
// its receive window stays closed.
const (
	keepAlivesPerTimeout = 4
	checksPerTimeout     = 16

	// maxSilentChecks is how many silent checks in a row fail a peer. It stays within the timeout
	// by one check because the silence may start just after a check, and by another for late
	// timers.
	maxSilentChecks = checksPerTimeout - 2
)

// keepAlive returns the keep-alive settings for a peer timeout. The kernel's own limit on
// unanswered probes is about twice the timeout, so checkLiveness normally fails the peer first.
func keepAlive(timeout time.Duration) net.KeepAliveConfig {
	interval := (timeout / keepAlivesPerTimeout).Truncate(time.Second)
	return net.KeepAliveConfig{Enable: true, Idle: interval, Interval: interval, Count: 2 * keepAlivesPerTimeout}
}

// liveness is what the checks remember about one link. It counts checks and not time, so that a
// rank that was itself stopped does not blame its peers when it resumes.
type liveness struct {
	segments     uint32 // segments received, as of the last check
	silentChecks int    // checks since segments changed
}

// startLivenessChecks starts the timer that asks Poll for the first check, unless the timer exists.
// Each check then sets the timer for the next.
func (t *transport) startLivenessChecks() {
	if t.livenessTimer == nil {
		t.livenessTimer = time.AfterFunc(t.config.PeerTimeout/checksPerTimeout, func() {
			t.livenessDue.Store(true)
			t.wake()
		})
	}
}

// checkLiveness fails the peer of each link that has been silent for maxSilentChecks. A link that
// has been read to its end counts as silent.
func (t *transport) checkLiveness() {
	t.livenessDue.Store(false)
	t.livenessTimer.Reset(t.config.PeerTimeout / checksPerTimeout)
	for _, l := range t.links {
		// Zero means that the kernel keeps no count, which leaves detection to keep-alive.
		if segments := l.socket.segmentsIn(); !l.readEnded && (segments != l.liveness.segments || segments == 0) {
			l.liveness = liveness{segments: segments}
			continue
		}
		l.liveness.silentChecks++
		switch {
		case l.liveness.silentChecks < maxSilentChecks:
		case l.readEnded:
			l.fail(errClosed)
		default:
			l.fail(fmt.Errorf("went silent: the network is cut or the host is down (btl_tcp_peer_timeout is %v)", t.config.PeerTimeout))
		}
	}
}
