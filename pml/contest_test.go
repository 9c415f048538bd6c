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
