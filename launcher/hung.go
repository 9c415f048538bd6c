package launcher

import (
	"fmt"
	"slices"
	"time"

	"github.com/gorun-mpi/mpi/internal/link"
)

// gorun kills a single rank only if others have given it up in Shrink. The job
// then takes that death as it would any other.

// finalizePatience is how long a rank that Shrink left out may hold up Finalize.
const finalizePatience = time.Second

// overdue kills a peer that holds up rank's Shrink. Of two that accuse each other, one lives.
func (j *job) overdue(rank, peer int) {
	if j.ledger.ranks[rank].killedFor == "" {
		j.kill(peer, fmt.Sprintf("kept %s waiting in Shrink for longer than mpi_shrink_timeout", j.placement.name(rank)))
	}
}

// leftOut records that rank has gone on without peer. Mostly that is dead already.
func (j *job) leftOut(rank, peer int) {
	if j.ledger.ranks[peer].exited || slices.Contains(j.leftOutBy[peer], rank) {
		return
	}
	if len(j.leftOutBy) == 0 {
		j.watchFinalize(nil)
	}
	j.leftOutBy[peer] = append(j.leftOutBy[peer], rank)
}

// watchFinalize kills the stragglers that it finds twice in a row.
func (j *job) watchFinalize(before []int) {
	j.after(finalizePatience, func() {
		now := j.stragglers()
		for _, rank := range now {
			if slices.Contains(before, rank) {
				j.kill(rank, "was left out by Shrink and kept the others waiting in Finalize")
			}
		}
		j.watchFinalize(now)
	})
}

// stragglers returns the ranks that Finalize waits for, if those that wait have
// left out every one. After a cut cable each side may go on without the other, and
// the side that finishes first must not end the rest. So it returns none if they
// are the majority, or if one has itself gone on without a rank that waits.
func (j *job) stragglers() []int {
	waiting, awaited := j.pmi.Barrier() // after Init, the only barrier is that of Finalize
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

// kill has a rank's agent end it. The offence completes a sentence about the rank.
func (j *job) kill(rank int, offence string) {
	h, conn := &j.ledger.ranks[rank], j.hosts[j.placement.hostOfRank[rank]].connected()
	if h.exited || h.killedFor != "" || conn == nil {
		return
	}
	if h.killedFor = offence + ", so gorun killed it"; !j.cfg.KeepGoing {
		h.killedFor += "; with --keep-going the others would go on"
	}
	conn.Send(link.Kill, rank, nil)
}
