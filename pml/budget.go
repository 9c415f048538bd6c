package pml

import (
	"errors"

	"github.com/gorun-mpi/mpi/internal/fifo"
)

// A loan is the receiver's side of an account.
type loan struct {
	lent     int // unspent, plus the cost of the messages now held
	unspent  int
	need     int  // the cost that the peer was refused
	waiting  bool // in budget.waiting
	borrower bool // in budget.borrowers
}

func (l *loan) charge(cost int) bool {
	l.unspent -= cost
	return l.unspent >= 0
}

// A budget is what a receiver may lend on one account. Half of it is reserved in
// equal parts, so that a flood from one sender does not slow the others; the rest
// is common. The loans never add up to more than total, however many the ranks.
type budget struct {
	total   int
	reserve int // for each peer; zero if there are too many
	common  int // still free
	ceiling int // the whole of the common part, which any one peer can come to have
	window  int // the usual size of a grant

	waiting   fifo.Queue[*peer] // refused, and owed a grant once there is room
	borrowers fifo.Queue[*peer] // granted some of the common part since their last recall
}

const (
	// maxWindow makes the asking a negligible part of any stream of messages.
	maxWindow = 1 << 20
	// grantAhead is how many messages a grant should cover, so that long ones flow too.
	grantAhead = 4
)

// divideLimit shares out the bound on unexpected messages among the accounts,
// and the spare buffers that are kept for reuse.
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

// adjust changes the size of a loan, taking from or giving back to the common
// part whatever exceeds the reserve.
func (b *budget) adjust(l *loan, by int) {
	b.common += max(l.lent-b.reserve, 0)
	l.lent += by
	b.common -= max(l.lent-b.reserve, 0)
}

func (p *PML) onAskCredit(from *peer, h *header) error {
	b, l := &p.budgets[h.account], &from.loans[h.account]
	if h.length == 0 || l.need != 0 {
		return errors.New("a request for credit out of turn")
	}
	l.need = max(min(h.length, b.ceiling), 1)
	if p.lend(from, h.account) {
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

// lend grants what a peer needs, if there is room, and reports whether it needs
// nothing now.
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

// recall asks for the common credit that peers have not spent, since another is
// waiting. Each recall follows a grant, so it costs no more than the lending did.
func (p *PML) recallCredit(account accountID) {
	for b := &p.budgets[account]; !b.borrowers.Empty(); {
		from := b.borrowers.Pop()
		l := &from.loans[account]
		if l.borrower = false; l.lent > b.reserve && l.unspent > 0 {
			p.queueControl(from, header{kind: frameRecallCredit, account: account})
		}
	}
}

func (p *PML) onReturnCredit(from *peer, h *header) error {
	if !from.loans[h.account].charge(h.length) {
		return errors.New("back more credit than it had")
	}
	p.repay(from, h.account, h.length)
	return nil
}

// repay frees credit that has come back, or the cost of a message that is no
// longer held, and passes it on to the peers that wait.
func (p *PML) repay(from *peer, account accountID, cost int) {
	b := &p.budgets[account]
	b.adjust(&from.loans[account], -cost)
	for !b.waiting.Empty() {
		next := *b.waiting.Front()
		if !p.lend(next, account) {
			p.lend(from, account) // out of its own reserve, whoever is ahead of it
			p.recallCredit(account)
			return
		}
		b.waiting.Pop()
		next.loans[account].waiting = false
	}
}
