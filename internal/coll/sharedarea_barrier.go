package coll

import "github.com/gorun-mpi/mpi/pml"

// At a barrier of the shared area, a member publishes its cell and then polls the others' cells. If
// it has to wait long, the engine puts it to sleep, and the last member to arrive must wake it:
//
//	a member that goes to sleep       a member that arrives
//	  sets its asleep flag              publishes its cell
//	  sets anyAsleep                    reads the cells
//	  reads the cells again             if all have arrived, reads anyAsleep
//
// Each side writes before it reads. So either the sleeper sees the last arrival and stays awake, or
// the last member to arrive sees the flags and wakes the sleeper with an empty note.
// sharedarea_model_test.go checks this in every order that x86's store buffers allow.

// runAreaBarrier runs a stepAreaBarrier, and reports whether the call has suspended.
func (x *executor) runAreaBarrier() (suspended bool) {
	a := x.schedule.area
	a.arrive(&x.messageType, x.sequence)
	x.engine().RecordActivity()
	if a.allArrived() { // so this member may be the last, on which the sleepers rely
		if a.header.anyAsleep.Load() != 0 {
			a.wakeSleepers()
		}
	} else if !x.blocking {
		suspended = x.engine().Suspend(x, nil, a)
		if suspended {
			return true
		}
	}
	x.finishAreaBarrier()
	return false
}

// finishAreaBarrier fails the call unless every member has arrived, and is in the same call as this
// one. A blocking call waits for the members here. A nonblocking call's wait has already ended.
func (x *executor) finishAreaBarrier() {
	a := x.schedule.area
	var err error
	if a.arrived < len(a.controls) {
		err = x.engine().WaitCondition(x, a)
	}
	if a.armed {
		a.armed = false
		a.controls[a.me].asleep.Store(0)
	}
	if !a.allArrived() {
		if err == nil { // the only other way for Met to be true
			err = x.comm.brokenAt(x.sequence).err
		}
		x.fail(pml.NoPeer, err)
		return
	}
	for i := range a.controls {
		c := a.cell(i, a.phase)
		if i != a.me && (c.label != x.messageType.Label || c.sequence != int64(x.sequence) ||
			c.signature != x.messageType.Signature) {
			x.checkPeerCall(a.ranks[i], int32(c.sequence), c.label, c.signature)
		}
	}
}

// Met implements progress.Condition. The wait ends when all have arrived or the communicator breaks.
func (a *sharedArea) Met() bool {
	return a.allArrived() || a.executor.comm.brokenAt(a.executor.sequence) != nil
}

// Arm implements progress.Condition. It asks the last member to arrive to wake this one.
func (a *sharedArea) Arm() {
	a.armed = true
	a.controls[a.me].asleep.Store(1)
	a.header.anyAsleep.Store(1)
}

// wakeSleepers clears every asleep flag, and sends an empty note to the members that had set theirs.
func (a *sharedArea) wakeSleepers() {
	a.header.anyAsleep.Store(0)
	_ = a.executor.engine().Do(func(p *pml.PML) { // a closed engine fails the next wait
		for i := range a.controls {
			wasAsleep := a.controls[i].asleep.Swap(0) != 0
			if wasAsleep {
				p.Note(int(a.ranks[i]), nil)
			}
		}
	})
}
