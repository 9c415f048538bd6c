//go:build linux && !portable

package tcp

import (
	"testing"

	"golang.org/x/sys/unix"
)

func TestLinkThatLeftTheEpollSetStillWakesAndSends(t *testing.T) {
	c, from0, from1 := connected(t, 1)
	rank := c.ranks[0]
	// makeHot sends to rank 0 until its link leaves the epoll set.
	makeHot := func() {
		c.until(func() bool {
			from1.Send([]byte{1}, nil)
			return rank.hot.streak == hotStreak
		})
	}
	makeHot()
	rank.Arm()
	from1.Send([]byte{1}, nil)
	c.ranks[1].Poll(&c.events[1])
	if n, _ := unix.Poll([]unix.PollFd{{Fd: int32(rank.poller.inner), Events: unix.POLLIN}}, 120_000); n == 0 {
		t.Error("an arrival does not show in the set that Arm watches")
	}

	makeHot()
	streams := 0
	for from0.Stream([]byte{1}, make([]byte, 1<<20), 0) {
		streams++
	}
	c.until(func() bool { return !from0.links[0].out.full && len(c.events[1].lines) == streams })
}

func TestOnlyConsecutiveSilentChecksFailAPeer(t *testing.T) {
	c, from0, from1 := connected(t, 1)
	for round := 1; round <= 3; round++ {
		from1.Send([]byte{1}, nil)
		c.until(func() bool { return len(c.events[0].lines) == round })
		for range maxSilentChecks {
			c.ranks[0].checkLiveness()
		}
		if from0.failure != nil {
			t.Fatal(from0.failure)
		}
	}
	for range maxSilentChecks + 1 {
		c.ranks[0].checkLiveness()
	}
	c.expectFailure(0, "btl_tcp_peer_timeout")
}
