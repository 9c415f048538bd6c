package pml

import "errors"

// Flow control. A sender pays for each message, in advance, with the memory that
// it would take if no receive were posted. It asks for credit as it runs low,
// and the receiver lends only what fits within its bound.
//
// Each lane has two accounts. Refused on the payload account, a sender goes on
// with bare announcements. Refused on that account as well, it keeps its messages
// in a backlog, where receives still find them. So credit decides only where a
// message waits, never whether it matches; backlog.go gives the invariant.
//
// This file is the sender's side, and budget.go the receiver's.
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
	ceiling  int  // the most that is worth asking for; zero until the receiver has said
	asking   bool // a frameCredit with more in it is still to come
	refused  bool // the receiver had no room; it will grant credit, unasked, once it has
	recalled bool // the receiver wants back what the queued sends do not need
}

// afford reports whether the balance covers cost, and asks for more if not.
func (p *PML) ensureCredit(to *peer, account accountID, cost int) bool {
	c := &to.credits[account]
	if c.balance >= cost {
		return true
	}
	if !c.unobtainable(cost) {
		p.askForCredit(to, account, cost)
	}
	return false
}

// denies reports whether a message that the balance does not cover should go
// without, rather than wait for the receiver's answer.
func (c *credit) unobtainable(cost int) bool { return c.refused || c.ceiling > 0 && cost > c.ceiling }

// spend takes cost from the balance, and reports whether the sender should now ask
// for more credit.
func (c *credit) spend(cost int) bool {
	c.balance -= cost
	return c.balance < c.lowWater && !c.asking
}

func (p *PML) askForCredit(to *peer, account accountID, cost int) {
	if c := &to.credits[account]; !c.asking {
		c.asking = true
		p.queueControl(to, header{kind: frameAskCredit, account: account, length: cost})
	}
}

func (p *PML) onCredit(from *peer, h *header) error {
	c := &from.credits[h.account]
	if !c.asking {
		return errors.New("credit that was not asked for")
	}
	c.refused, c.ceiling = h.length == 0, h.offset
	if !c.refused {
		c.balance += h.length
		c.lowWater, c.asking = h.length/2, false
	}
	p.activate(from)
	return nil
}

func (p *PML) onRecallCredit(from *peer, h *header) {
	from.credits[h.account].recalled = true
	p.activate(from)
}

// returnRecalled gives back a lane's recalled credit. Its sends have had their turn
// first, so that two senders cannot take a grant from each other for ever.
func (p *PML) returnRecalled(to *peer, lane int) {
	for account := accountID(2 * lane); account.lane() == lane; account++ {
		if c := &to.credits[account]; c.recalled {
			p.queueControl(to, header{kind: frameReturnCredit, account: account, length: c.balance})
			c.balance, c.recalled = 0, false
		}
	}
}
