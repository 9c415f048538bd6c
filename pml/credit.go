package pml

import "errors"

// Flow control bounds the memory that a receiver holds for unexpected messages.
//
// A sender pays for each message in advance, with credit equal to the memory that the message would
// take if no receive were posted (holdingCost). The sender asks for credit when it runs low
// (frameAskCredit), and the receiver grants it or refuses for now (frameCredit). While a peer is
// waiting, the receiver recalls the common credit that others have not spent (frameRecallCredit,
// frameReturnCredit).
//
// Each lane has two accounts. A sender that is refused on the payload account goes on by
// rendezvous, and pays only for the announcements. If it is refused on the announcement account
// too, it keeps its sends in a backlog.
//
// The invariants, for each account:
//
//   - A message is paid for before it leaves, so credit.balance is never negative. The receiver
//     charges the same cost on arrival, and drops a peer that overspends.
//   - The receiver's loan.unspent equals the sender's credit.balance, plus the grants, returns and
//     costs of messages that are in flight between the two.
//   - loan.lent is loan.unspent plus the cost of the peer's messages that are held. A message's
//     cost is repaid when the message matches on arrival, or when its held copy is released.
//   - What the loans have beyond their reserves, plus budget.common, is budget.ceiling, and
//     budget.common is never negative. So the loans never exceed budget.total, and the held
//     messages of all accounts never exceed Config.UnexpectedLimit.
//   - A sender has at most one request for credit outstanding. A refusal leaves the request open:
//     the receiver grants it, without being asked again, once there is room.
//   - Credit decides only where a message waits, never whether it matches. Control frames, notes,
//     proposals and the payload of a matched rendezvous need no credit, and a receive finds a send
//     in a backlog by the invariant in backlog.go.
//
// Two kinds of message are held without credit (flagUnpaid), and may take a receiver past its limit
// by at most announcementCost each: those announced for a probe that does not wait (see onWanted),
// and a proposal that a claim has taken.
//
// This file is the sender's side, and budget.go the receiver's.

// An accountID names one of the accounts that a pair of ranks keeps credit in.
type accountID uint8

const (
	// The lanes. Each has its own send queues, unexpected queue and credit, so that the library's
	// messages never wait behind the program's.
	programLane = iota
	libraryLane
	lanes

	accounts = 2 * lanes
)

func lane(context uint64) int                      { return int(context & 1) }
func payloadAccount(context uint64) accountID      { return accountID(2 * lane(context)) }
func announcementAccount(context uint64) accountID { return payloadAccount(context) + 1 }

func (a accountID) lane() int { return int(a / 2) }

// A credit is the sender's side of one account with one peer.
type credit struct {
	balance  int
	lowWater int  // ask again below this, so that more arrives before it runs out
	ceiling  int  // the most that is worth asking for; zero until the receiver has said
	asking   bool // a request is outstanding, and its grant is still to come
	refused  bool // the receiver had no room; it will grant credit, unasked, once it has
	recalled bool // the receiver wants back what the queued sends do not need
}

// ensureCredit reports whether the balance covers cost. If not, it asks the receiver for more,
// unless the credit is unobtainable. It spends nothing.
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

// unobtainable reports whether there is no point in waiting for a grant that covers cost: the
// receiver has refused, or cost is more than the receiver's ceiling.
func (c *credit) unobtainable(cost int) bool { return c.refused || c.ceiling > 0 && cost > c.ceiling }

// spend takes cost from the balance, and reports whether the sender should now ask
// for more credit.
func (c *credit) spend(cost int) bool {
	c.balance -= cost
	return c.balance < c.lowWater && !c.asking
}

// askForCredit queues a request for credit, unless one is outstanding.
func (p *PML) askForCredit(to *peer, account accountID, cost int) {
	if c := &to.credits[account]; !c.asking {
		c.asking = true
		p.queueControl(to, header{kind: frameAskCredit, account: account, length: cost})
	}
}

// onCredit takes the receiver's grant or refusal, and lets the queued sends try again.
func (p *PML) onCredit(from *peer, h *header) error {
	c := &from.credits[h.account]
	if !c.asking {
		return errors.New("credit that was not asked for")
	}
	c.refused = h.length == 0
	c.ceiling = h.offset
	if !c.refused {
		c.balance += h.length
		c.lowWater = h.length / 2
		c.asking = false
	}
	p.activate(from)
	return nil
}

// onRecallCredit records a recall, which returnRecalled answers.
func (p *PML) onRecallCredit(from *peer, h *header) {
	from.credits[h.account].recalled = true
	p.activate(from)
}

// returnRecalled gives back the balance of each of a lane's accounts that the receiver has
// recalled. The caller has let the lane's queued sends spend first. Otherwise two senders could
// have each other's grants recalled for ever, and neither would send.
func (p *PML) returnRecalled(to *peer, lane int) {
	for account := accountID(2 * lane); account.lane() == lane; account++ {
		if c := &to.credits[account]; c.recalled {
			p.queueControl(to, header{kind: frameReturnCredit, account: account, length: c.balance})
			c.balance, c.recalled = 0, false
		}
	}
}
