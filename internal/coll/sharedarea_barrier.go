package coll

import "github.com/gorun-mpi/mpi/pml"

// stepOnBoard runs a step of the board, and reports whether the call has suspended.
func (x *executor) stepOnBoard() (suspended bool) {
	b := x.schedule.board
	b.post(&x.wire, x.sequence)
	x.engine().RecordActivity()
	switch {
	case b.complete(): // so this member may be the last, which the sleepers count on
		if b.header.sleepers.Load() != 0 {
			b.wakeSleepers()
		}
	case !x.blocking && x.engine().Suspend(x, nil, b):
		return true
	}
	x.finishBoardStep()
	return false
}

// finishBoardStep fails the call unless every member has come, to the same call. Only
// a blocking call can have to wait for them here.
func (x *executor) finishBoardStep() {
	b := x.schedule.board
	var err error
	if b.seen < len(b.seats) {
		err = x.engine().WaitCondition(x, b)
	}
	if b.armed {
		b.armed = false
		b.seats[b.me].asleep.Store(0)
	}
	if !b.complete() {
		if err == nil {
			err = x.team.breachAt(x.sequence).err
		}
		x.failed(pml.NoPeer, err)
		return
	}
	for i := range b.seats {
		c := b.cell(i, b.stamp)
		if i != b.me && (c.label != x.wire.Label || c.sequence != int64(x.sequence) || c.signature != x.wire.Signature) {
			x.compare(b.ranks[i], int32(c.sequence), c.label, c.signature)
		}
	}
}

// Met implements progress.Condition.
func (b *board) Met() bool {
	return b.complete() || b.executor.team.breachAt(b.executor.sequence) != nil
}

// Arm implements progress.Condition.
func (b *board) Arm() {
	b.armed = true
	b.seats[b.me].asleep.Store(1)
	b.header.sleepers.Store(1)
}

func (b *board) wakeSleepers() {
	b.header.sleepers.Store(0)
	_ = b.executor.engine().Do(func(p *pml.PML) { // a closed engine fails the next wait
		for i := range b.seats {
			if b.seats[i].asleep.Swap(0) != 0 {
				p.Note(int(b.ranks[i]), nil)
			}
		}
	})
}
