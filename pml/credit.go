package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/fifo"
)

// Flow control. A sender pays for each message, in advance, with the memory that
// it would take if no receive were posted. It asks for credit as it runs low,
// and the receiver lends only what fits within its bound.
//
// Each lane has two accounts. Refused on the payload account, a sender goes on
// with bare announcements, which still find any posted receive. Only when it is
// refused on that account as well does it wait.
type accountID uint8

const (
	programLane = iota
	libraryLane
	lanes

	accounts = 2 * lanes
)

func lane(context uint64) int                      { return int(context & 1) }
func payloadAccount(context uint64) accountID      { return accountID(2 * lane(context)) }
func announcementAccount(context uint64) accountID { return payloadAccount(context) + 1 }

func (a accountID) lane() int { return int(a / 2) }

// A credit is the sender's side of an account.
type credit struct {
	balance  int
	lowWater int  // ask again below this, so that more arrives before it runs out
	asking   bool // a frameCredit with more in it is still to come
	refused  bool // and will not come until the receiver has room
}

// afford reports whether the balance covers cost, and asks for more if not.
func (p *PML) afford(to *peer, account accountID, cost int) bool {
	if to.credits[account].balance >= cost {
		return true
	}
	p.ask(to, account, cost)
	return false
}

// spend reports whether it is time to ask for more.
func (c *credit) spend(cost int) bool {
	c.balance -= cost
	return c.balance < c.lowWater && !c.asking
}

// askAhead is how many such messages to ask for, so that long ones flow too.
const askAhead = 4

func (p *PML) ask(to *peer, account accountID, need int) {
	if c := &to.credits[account]; !c.asking {
		c.asking = true
		p.tell(to, header{kind: frameAskCredit, account: account, length: askAhead * need})
	}
}

func (p *PML) onCredit(from *peer, h *header) {
	c := &from.credits[h.account]
	c.refused = h.length == 0
	if !c.refused {
		c.balance += h.length
		c.lowWater, c.asking = h.length/2, false
	}
	p.activate(from)
}

// A loan is the receiver's side of an account.
type loan struct {
	lent    int // unspent, plus the cost of the messages now held
	unspent int
	need    int  // what the peer asked for in vain
	listed  bool // in budget.hungry
}

func (l *loan) charge(cost int) bool {
	l.unspent -= cost
	return l.unspent >= 0
}

// A budget is what a receiver may lend on one account. Half of it is reserved in
// equal parts, so that no sender can starve another; the rest is common.
type budget struct {
	total   int
	reserve int // for each peer
	common  int // still free
	window  int // the usual size of a grant
	hungry  fifo.Queue[*peer]
}

// maxWindow makes the asking a negligible part of any stream of messages.
const maxWindow = 1 << 20

// divideLimit shares out the bound on unexpected messages among the accounts,
// and the spare buffers that are kept for reuse.
func divideLimit(limit, ranks int) (budgets [accounts]budget, spare int) {
	sixteenth := limit / 16
	for account, sixteenths := range [accounts]int{7, 6, 1, 1} {
		// In whole announcements, and at least one each, or a peer could be left mute.
		entries := sixteenths * sixteenth / announcementCost
		reserve := max(entries/2/ranks, 1)
		budgets[account] = budget{
			total:   sixteenths * sixteenth,
			reserve: reserve * announcementCost,
			common:  max(entries-reserve*ranks, 0) * announcementCost,
			window:  min(max(reserve/2, 1)*announcementCost, maxWindow),
		}
	}
	return budgets, sixteenth / lanes
}

// adjust changes the size of a loan, taking from or giving back to the common
// part whatever exceeds the reserve.
func (b *budget) adjust(l *loan, by int) {
	b.common += max(l.lent-b.reserve, 0)
	l.lent += by
	b.common -= max(l.lent-b.reserve, 0)
}

func (p *PML) onAskCredit(from *peer, h *header) error {
	l := &from.loans[h.account]
	if h.length == 0 || l.need != 0 {
		return errors.New("a request for credit out of turn")
	}
	l.need = h.length
	if p.lend(from, h.account) {
		return nil
	}
	p.tell(from, header{kind: frameCredit, account: h.account})
	if !l.listed {
		l.listed = true
		p.budgets[h.account].hungry.Push(from)
	}
	return nil
}

// lend answers a peer's need, if it has one and there is room, and reports
// whether none is left. A grant may fall short; the peer then asks again.
func (p *PML) lend(to *peer, account accountID) bool {
	b, l := &p.budgets[account], &to.loans[account]
	if l.need == 0 {
		return true
	}
	room := max(b.reserve-l.lent, 0) + b.common
	if room < min(l.need, b.window) {
		return false
	}
	grant := min(max(l.need, b.window), room)
	b.adjust(l, grant)
	l.unspent += grant
	l.need = 0
	p.tell(to, header{kind: frameCredit, account: account, length: grant})
	return true
}

// repay frees the cost of a message that is no longer held.
func (p *PML) repay(from *peer, account accountID, cost int) {
	b := &p.budgets[account]
	b.adjust(&from.loans[account], -cost)
	if b.hungry.Empty() {
		return
	}
	for !b.hungry.Empty() && p.lend(*b.hungry.Front(), account) {
		b.hungry.Pop().loans[account].listed = false
	}
	p.lend(from, account) // out of its own reserve, whoever is ahead of it
}
