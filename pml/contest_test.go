package pml

import "testing"

func TestContestFollowsTheFasterWay(t *testing.T) {
	c := contest{left: probeMessages}
	for _, costs := range [][2]int64{{100, 60}, {100, 250}, {160, 80}, {50, 80}} {
		const messages = 20_000
		faster, slow := pipelined, 0
		if costs[halved] < costs[pipelined] {
			faster = halved
		}
		for i := range messages {
			cost := costs[c.way()]
			if c.way() != faster {
				slow++
			}
			if i%50 == 7 { // an interruption
				cost *= 100
			}
			c.learn(1, cost)
		}
		if c.best != faster || slow > longestStay+messages/100 {
			t.Errorf("with costs %v, %d messages went the slow way, and the best is now %d", costs, slow, c.best)
		}
	}
}

func TestProbesDoNotGrowWithTheWindow(t *testing.T) {
	const size, window, windows = 1 << 20, 64, 100
	var b burst
	var now int64
	clock, costs, slow := func() int64 { return now }, [2]int64{pipelined: 100, halved: 250}, 0
	for range windows {
		for left := window; left > 0; {
			joined, took := 0, int64(0)
			for ; joined < left && !b.full(); joined++ {
				way := b.join(size, false, clock)
				if took += costs[way]; way == halved {
					slow++
				}
			}
			now, left = now+took, left-joined
			for range joined {
				b.leave(clock)
			}
		}
	}
	if slow == 0 || slow > window*windows/100 {
		t.Errorf("%d of %d messages went the slow way", slow, window*windows)
	}
}
