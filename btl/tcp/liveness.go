package tcp

import (
	"fmt"
	"net"
	"time"
)

// A peer is alive as long as its host's kernel sends anything at all, and
// keep-alive sees to it that a kernel does, whatever the rank is doing: it probes
// when it has nothing to send, and answers our probes.
//
// Keep-alive alone would not do, as it pauses while data is unacknowledged. Nor
// would TCP_USER_TIMEOUT, which also fires when a stopped rank's window stays shut.
const (
	keepAlivesPerTimeout = 4
	auditsPerTimeout     = 16
	silentAudits         = auditsPerTimeout - 2 // one for the phase, and one for late timers
)

func keepAlive(timeout time.Duration) net.KeepAliveConfig {
	interval := (timeout / keepAlivesPerTimeout).Truncate(time.Second)
	return net.KeepAliveConfig{Enable: true, Idle: interval, Interval: interval, Count: 2 * keepAlivesPerTimeout}
}

// A pulse counts audits and not time, so a rank that was itself stopped does not
// blame its peers.
type pulse struct {
	segments uint32 // received, as of the last audit
	silent   int    // audits since that changed
}

// scheduleAudit starts the audits, unless they are going on.
func (t *transport) scheduleAudit() {
	if t.auditTimer == nil {
		t.auditTimer = time.AfterFunc(t.config.PeerTimeout/auditsPerTimeout, func() {
			t.auditDue.Store(true)
			t.wake()
		})
	}
}

func (t *transport) audit() {
	t.auditDue.Store(false)
	t.auditTimer.Reset(t.config.PeerTimeout / auditsPerTimeout)
	for _, l := range t.links {
		// A kernel that keeps no count says zero, and then keep-alive is all there is.
		if segments := l.socket.segmentsIn(); !l.ended && (segments != l.pulse.segments || segments == 0) {
			l.pulse = pulse{segments: segments}
			continue
		}
		switch l.pulse.silent++; {
		case l.pulse.silent < silentAudits:
		case l.ended:
			l.fail(errClosed)
		default:
			l.fail(fmt.Errorf("went silent: the network is cut or the host is down (btl_tcp_peer_timeout is %v)", t.config.PeerTimeout))
		}
	}
}
