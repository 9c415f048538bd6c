package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A loan is the receiver's side of one account with one peer. credit.go gives the invariants.
type loan struct {
	lent     int  // unspent, plus the cost of the messages now held
	unspent  int  // granted, and not yet used by a message that has arrived or given back
	need     int  // the cost that the peer has asked for and not been granted, or zero
	waiting  bool // in budget.waiting
	borrower bool // in budget.borrowers
}

// charge takes cost from the unspent credit, and reports whether the peer had that much.
func (l *loan) charge(cost int) bool {
	l.unspent -= cost
	return l.unspent >= 0
}

// A budget is what a receiver may lend on one account, to all peers together. Half of it is
// reserved for the peers in equal parts, so that a flood from one sender does not slow the others.
// The rest is common. The loans never add up to more than total, however many ranks there are.
type budget struct {
	total   int
	reserve int // each peer's own part; zero if there are too many peers
	common  int // how much of the common part is not lent
	ceiling int // the size of the common part, all of which one peer can borrow
	window  int // the usual size of a grant

	waiting   fifo.Queue[*peer] // refused, and owed a grant once there is room
	borrowers fifo.Queue[*peer] // granted some of the common part since their last recall
}

const (
	// maxWindow caps the usual grant. At this size, asking for credit is a negligible part of any
	// stream of messages.
	maxWindow = 1 << 20
	// grantAhead is how many messages a grant should cover, so that long messages flow too.
	grantAhead = 4
)

// divideLimit divides the limit on unexpected messages. The program's payloads get 7/16 of it, the
// program's announcements 6/16, and each of the library's two accounts 1/16. The last sixteenth is
// for the buffers that the unexpected queues keep for reuse, and spare is each lane's part of that.
func divideLimit(limit, ranks int) (budgets [accounts]budget, spare int) {
	sixteenth := limit / 16
	for account, sixteenths := range [accounts]int{7, 6, 1, 1} {
		entries := sixteenths * sixteenth / announcementCost
		reserve := entries / 2 / ranks
		common := (entries - reserve*ranks) * announcementCost
		budgets[account] = budget{
			total:   entries * announcementCost,
			reserve: reserve * announcementCost,
			common:  common,
			ceiling: common,
			window:  min(max(reserve/2, 1)*announcementCost, maxWindow),
		}
	}
	return budgets, sixteenth / lanes
}

// adjust changes the size of a loan. Whatever the loan has beyond the peer's reserve comes from the
// common part, and goes back there.
func (b *budget) adjust(l *loan, by int) {
	b.common += max(l.lent-b.reserve, 0)
	l.lent += by
	b.common -= max(l.lent-b.reserve, 0)
}

// onAskCredit grants a peer credit if there is room. Otherwise it sends a refusal, queues the peer
// for a later grant, and recalls the credit that others are not using.
func (p *PML) onAskCredit(from *peer, h *header) error {
	b, l := &p.budgets[h.account], &from.loans[h.account]
	if h.length == 0 || l.need != 0 {
		return errors.New("a request for credit out of turn")
	}
	l.need = max(min(h.length, b.ceiling), 1)
	granted := p.lend(from, h.account)
	if granted {
		return nil
	}
	p.queueControl(from, header{kind: frameCredit, account: h.account, offset: b.ceiling})
	if !l.waiting {
		l.waiting = true
		b.waiting.Push(from)
	}
	p.recallCredit(h.account)
	return nil
}

// lend grants a peer the credit that it has asked for, if the budget has room for a grant of a
// useful size. It reports whether the peer is satisfied, as is one that has asked for nothing.
func (p *PML) lend(to *peer, account accountID) bool {
	b, l := &p.budgets[account], &to.loans[account]
	if l.need == 0 {
		return true
	}
	room := max(b.reserve-l.lent, 0) + b.common
	if room < max(l.need, min(grantAhead*l.need, b.window)) {
		return false
	}
	grant := min(max(grantAhead*l.need, b.window), room)
	b.adjust(l, grant)
	l.unspent += grant
	l.need = 0
	if l.lent > b.reserve && !l.borrower {
		l.borrower = true
		b.borrowers.Push(to)
	}
	p.queueControl(to, header{kind: frameCredit, account: account, length: grant, offset: b.ceiling})
	return true
}

// recallCredit asks the peers that borrow from the common part to return what they have not spent,
// because another peer is waiting. A peer gets at most one recall for each grant, so recalls cost
// no more frames than the grants did.
func (p *PML) recallCredit(account accountID) {
	for b := &p.budgets[account]; !b.borrowers.Empty(); {
		from := b.borrowers.Pop()
		l := &from.loans[account]
		l.borrower = false
		if l.lent > b.reserve && l.unspent > 0 {
			p.queueControl(from, header{kind: frameRecallCredit, account: account})
		}
	}
}

// onReturnCredit takes back the credit that a peer returns after a recall.
func (p *PML) onReturnCredit(from *peer, h *header) error {
	covered := from.loans[h.account].charge(h.length)
	if !covered {
		return errors.New("back more credit than it had")
	}
	p.repay(from, h.account, h.length)
	return nil
}

// repay shrinks a peer's loan by cost, because the peer returned credit or one of its messages
// needs no memory any more. It then grants credit to the waiting peers, in order, for as long as
// there is room.
func (p *PML) repay(from *peer, account accountID, cost int) {
	b := &p.budgets[account]
	b.adjust(&from.loans[account], -cost)
	for !b.waiting.Empty() {
		next := *b.waiting.Front()
		satisfied := p.lend(next, account)
		if !satisfied {
			p.lend(from, account) // its own reserve may have room, whoever is ahead of it
			p.recallCredit(account)
			return
		}
		b.waiting.Pop()
		next.loans[account].waiting = false
	}
}
