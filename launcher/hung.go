package launcher

import (
	"fmt"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// This file holds the only cases in which gorun kills a single rank. Two come from Shrink, with
// which the ranks that are left after a failure form a new communicator:
//
//   - The program of another rank calls Kill (killForProgram).
//   - A rank keeps another waiting in Shrink for longer than mpi_shrink_timeout (shrinkOverdue).
//   - Shrink has left out a rank whose process is still there, because it is hung or unreachable.
//     Finalize has a PMI barrier over the whole job, in which the others would wait for that rank for
//     ever. So gorun kills it once it holds up Finalize (shrinkLeftOut).
//
// The job then treats that death like any other: it ends, or with KeepGoing goes on.

// stragglerCheckInterval is the time between the checks of watchFinalize. So a rank that Shrink
// left out may hold up Finalize for at least this long.
const stragglerCheckInterval = time.Second

// shrinkLate tells the user that peer is holding up rank's Shrink. It kills nothing: peer may only
// be slow. Each peer is named once, and not at all if it has itself reported a wait in Shrink,
// since then another rank is the cause.
func (j *job) shrinkLate(rank, peer int) {
	j.status.ranks[rank].inSlowShrink = true
	if r := &j.status.ranks[peer]; !r.inSlowShrink && !r.exited {
		r.inSlowShrink = true
		j.console.logf("%s is keeping %s waiting in Shrink, and may be slow or hung; to have such a rank killed and go on without it, "+
			"give --keep-going --mca mpi_shrink_timeout 30s", j.placement.rankName(peer), j.placement.rankName(rank))
	}
}

// shrinkOverdue kills a peer that has held up rank's Shrink for too long. A report from a rank that
// is being killed is ignored, so of two ranks that report each other, one survives.
func (j *job) shrinkOverdue(rank, peer int) {
	if j.status.ranks[rank].killReason == "" {
		j.killRank(peer, fmt.Sprintf("kept %s waiting in Shrink for longer than mpi_shrink_timeout", j.placement.rankName(rank)))
	}
}

// killForProgram kills the peer that rank has passed to Kill. As in shrinkOverdue, of two ranks that
// name each other, one survives.
func (j *job) killForProgram(rank, peer int) {
	if j.status.ranks[rank].killReason == "" {
		j.killRank(peer, fmt.Sprintf("was named in a call of Kill by %s", j.placement.rankName(rank)))
	}
}

// shrinkLeftOut records that rank has finished a Shrink without peer, unless peer has exited, as it
// usually has. The first such record starts watchFinalize. barriers is how many PMI barriers the
// job had passed at the time; the next one is that of Finalize.
func (j *job) shrinkLeftOut(rank, peer, barriers int) {
	if j.status.ranks[peer].exited || slices.Contains(j.leftOutBy[peer], rank) {
		return
	}
	if len(j.leftOutBy) == 0 {
		j.watchFinalize(barriers, nil)
	}
	j.leftOutBy[peer] = append(j.leftOutBy[peer], rank)
}

// watchFinalize looks for stragglers at intervals until the job shuts down, and kills those that it
// finds twice in a row. previous is the result of the last check.
func (j *job) watchFinalize(barriers int, previous []int) {
	j.postAfter(stragglerCheckInterval, func() {
		current := j.stragglers(barriers)
		for _, rank := range current {
			if slices.Contains(previous, rank) {
				j.killRank(rank, "was left out by Shrink and kept the others waiting in Finalize")
			}
		}
		j.watchFinalize(barriers, current)
	})
}

// stragglers returns the ranks that Finalize is waiting for, if each of them was left out by some
// waiting rank's Shrink, and otherwise nil.
//
// After a network partition each side may go on without the other, and the side that finishes first
// must not get the other killed. So the result is also nil if the awaited ranks are the majority,
// or if one of them has itself left out a waiting rank.
func (j *job) stragglers(barriers int) []int {
	waiting, awaited := j.finalizeProgress(barriers)
	if len(awaited) > len(waiting) {
		return nil
	}
	for _, straggler := range awaited {
		leftItOut := func(rank int) bool { return slices.Contains(j.leftOutBy[straggler], rank) }
		leftOutByIt := func(rank int) bool { return slices.Contains(j.leftOutBy[rank], straggler) }
		if !slices.ContainsFunc(waiting, leftItOut) || slices.ContainsFunc(waiting, leftOutByIt) {
			return nil
		}
	}
	return awaited
}

// finalizeProgress divides the ranks into those that are in Finalize or past it, and those that
// they are waiting for.
//
// Normally that is who has entered the barrier and who has not. But a rank that hangs after
// entering the barrier lets it open, and still holds up the job's end, and any peer into whose
// memory it was writing. So once the barrier has opened, the awaited ranks are those that were left
// out and have neither finalized nor exited.
func (j *job) finalizeProgress(barriers int) (waiting, awaited []int) {
	opened := j.pmi.BarriersOpened() > barriers
	entered, notEntered := j.pmi.BarrierStatus()
	if !opened || len(entered) > 0 {
		return entered, notEntered
	}
	for _, rank := range notEntered {
		if r := &j.status.ranks[rank]; j.leftOutBy[rank] != nil && !r.finalized && !r.exited {
			awaited = append(awaited, rank)
		} else {
			waiting = append(waiting, rank)
		}
	}
	return waiting, awaited
}

// killRank has a rank's agent kill it, unless the rank has exited or is being killed. reason
// completes a sentence that starts with the rank's name, and becomes its failure when the exit is
// reported.
func (j *job) killRank(rank int, reason string) {
	r := &j.status.ranks[rank]
	conn := j.hosts[j.placement.hostOfRank[rank]].connection()
	if r.exited || r.killReason != "" || conn == nil {
		return
	}
	r.killReason = reason + ", so gorun killed it"
	if !j.cfg.KeepGoing {
		r.killReason += "; with --keep-going the others would go on"
	}
	conn.Send(agentproto.Kill, rank, nil)
}
