package pml

import "math/bits"

// Between processes on one host there are two good ways to move a long message
// whose sender is waiting. Which is faster depends on what no rank can ask: whether
// the cores share a cache, and whether the program touches the data between
// messages. Either can be twice as fast as the other. So the receiver times both.
type way uint8

const (
	pipelined way = iota // two plain copies that overlap, one on each core
	halved               // one copy by the kernel, of which each side does half
)

// A contest is what is known for one peer and one range of sizes.
type contest struct {
	cost    [2]int64 // nanoseconds for a MiB, by way
	won     int64    // the best way's cost when it last won
	best    way
	probing bool
	left    int // messages until the next decision
	stay    int // the length of the last turn of the best way
}

const (
	probeMessages = 4 // the first pay for moving the data between caches
	shortestStay  = 32
	longestStay   = 2048
)

func (c *contest) way() way {
	if c.probing {
		return 1 - c.best
	}
	return c.best
}

// learn takes the cost of some messages that went the contest's way.
func (c *contest) learn(messages int, cost int64) {
	known := &c.cost[c.way()]
	switch {
	case *known == 0:
		*known = cost
	case c.probing || c.stay == 0:
		*known = min(*known, cost)
	default: // interruptions only ever add time, so bad news counts slowly
		*known = min(cost, *known+*known/8)
	}
	c.left -= messages
	worsened := !c.probing && c.stay-c.left >= shortestStay && *known > c.won+c.won/2 && *known > c.cost[1-c.best]
	switch {
	case c.left > 0 && !worsened:
	case !c.probing:
		c.probing, c.left, c.cost[1-c.best] = true, probeMessages, 0
	case c.cost[1-c.best] < c.cost[c.best]:
		c.best, c.stay = 1-c.best, shortestStay/2
		fallthrough
	default:
		c.stay = min(max(2*c.stay, shortestStay), longestStay)
		c.probing, c.left, c.won = false, c.stay, c.cost[c.best]
	}
}

// A burst is transfers from one peer that overlap. They all go one way and are
// timed together, since each would seem as slow as the queue before it.
type burst struct {
	contests map[int]*contest // by the bits in the first message's length
	contest  *contest
	started  int64

	active, messages, bytes int
}

// full reports whether the contest's next decision is due when this burst ends.
// Without that limit, a probe of the slower way would take a whole window of messages.
func (b *burst) full() bool { return b.active > 0 && b.messages >= b.contest.left }

// join returns the way for a transfer of so many bytes. Exchanges, in which data
// goes both ways at once, have contests of their own.
func (b *burst) join(bytes int, exchange bool, clock func() int64) way {
	if b.active == 0 {
		class := bits.Len(uint(bytes - 1))
		if exchange {
			class = -class
		}
		if b.contest = b.contests[class]; b.contest == nil {
			if b.contests == nil {
				b.contests = map[int]*contest{}
			}
			b.contest = &contest{left: probeMessages}
			b.contests[class] = b.contest
		}
		b.started, b.messages, b.bytes = clock(), 0, 0
	}
	b.active, b.messages, b.bytes = b.active+1, b.messages+1, b.bytes+bytes
	return b.contest.way()
}

func (b *burst) leave(clock func() int64) {
	if b.active--; b.active == 0 {
		b.contest.learn(b.messages, max((clock()-b.started)<<10/int64(b.bytes>>10+1), 1))
	}
}
