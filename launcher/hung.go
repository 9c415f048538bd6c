package launcher

import (
	"fmt"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// gorun kills a single rank only if others have given it up in Shrink. The job
// then takes that death as it would any other.

// finalizePatience is how long a rank that Shrink left out may hold up Finalize.
const finalizePatience = time.Second

// late only tells the user of a peer that holds up rank's Shrink: it may be slow, and
// still come. A rank that has complained is not named, since it waits for another.
func (j *job) late(rank, peer int) {
	j.ledger.ranks[rank].inLongShrink = true
	if h := &j.ledger.ranks[peer]; !h.inLongShrink && !h.exited {
		h.inLongShrink = true
		j.console.say("%s is keeping %s waiting in Shrink, and may be slow or hung; to have such a rank killed and go on without it, "+
			"give --keep-going --mca mpi_shrink_timeout 30s", j.placement.name(peer), j.placement.name(rank))
	}
}

// overdue kills a peer that holds up rank's Shrink. Of two that accuse each other, one lives.
func (j *job) overdue(rank, peer int) {
	if j.ledger.ranks[rank].killedFor == "" {
		j.kill(peer, fmt.Sprintf("kept %s waiting in Shrink for longer than mpi_shrink_timeout", j.placement.name(rank)))
	}
}

// leftOut records that rank has gone on without peer, which mostly is dead already.
// The job had then passed so many barriers, and the next is that of Finalize.
func (j *job) leftOut(rank, peer, barriers int) {
	if j.ledger.ranks[peer].exited || slices.Contains(j.leftOutBy[peer], rank) {
		return
	}
	if len(j.leftOutBy) == 0 {
		j.watchFinalize(barriers, nil)
	}
	j.leftOutBy[peer] = append(j.leftOutBy[peer], rank)
}

// watchFinalize kills the stragglers that it finds twice in a row.
func (j *job) watchFinalize(barriers int, before []int) {
	j.after(finalizePatience, func() {
		now := j.stragglers(barriers)
		for _, rank := range now {
			if slices.Contains(before, rank) {
				j.kill(rank, "was left out by Shrink and kept the others waiting in Finalize")
			}
		}
		j.watchFinalize(barriers, now)
	})
}

// stragglers returns the ranks that Finalize waits for, if those that wait have
// left out every one. After a cut cable each side may go on without the other, and
// the side that finishes first must not end the rest. So it returns none if they
// are the majority, or if one has itself gone on without a rank that waits.
func (j *job) stragglers(barriers int) []int {
	waiting, awaited := j.finalizing(barriers)
	if len(awaited) > len(waiting) {
		return nil
	}
	for _, late := range awaited {
		leftItOut := func(rank int) bool { return slices.Contains(j.leftOutBy[late], rank) }
		leftOutByIt := func(rank int) bool { return slices.Contains(j.leftOutBy[rank], late) }
		if !slices.ContainsFunc(waiting, leftItOut) || slices.ContainsFunc(waiting, leftOutByIt) {
			return nil
		}
	}
	return awaited
}

// finalizing returns the ranks that are in Finalize or past it, and those that they
// wait for. A rank that hangs after it has entered the barrier lets that open. It
// still holds up the job's end, and any peer into whose memory it was writing.
func (j *job) finalizing(barriers int) (waiting, awaited []int) {
	opened := j.pmi.BarriersOpened() > barriers
	entered, absent := j.pmi.Barrier()
	if !opened || len(entered) > 0 {
		return entered, absent
	}
	for _, rank := range absent {
		if h := &j.ledger.ranks[rank]; j.leftOutBy[rank] != nil && !h.finalized && !h.exited {
			awaited = append(awaited, rank)
		} else {
			waiting = append(waiting, rank)
		}
	}
	return waiting, awaited
}

// kill has a rank's agent end it. The offence completes a sentence about the rank.
func (j *job) kill(rank int, offence string) {
	h, conn := &j.ledger.ranks[rank], j.hosts[j.placement.hostOfRank[rank]].connected()
	if h.exited || h.killedFor != "" || conn == nil {
		return
	}
	if h.killedFor = offence + ", so gorun killed it"; !j.cfg.KeepGoing {
		h.killedFor += "; with --keep-going the others would go on"
	}
	conn.Send(agentproto.Kill, rank, nil)
}
