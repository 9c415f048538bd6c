package stall

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/ranges"
)

// A Rank is what is known of one rank. If State is nil, Absence says why. A Rank with neither is
// left out of the report.
type Rank struct {
	*observe.State
	Absence string // as in "has ended"
}

// Headline introduces the report on a job that Await has found stalled.
func Headline(after time.Duration) string {
	return fmt.Sprintf("the job has stalled: every rank is waiting, and nothing has moved for %v", after)
}

// Limits that keep a report readable.
const (
	maxWaits    = 8  // different waits, for each rank
	maxRequests = 4  // requests, for each wait
	maxLines    = 64 // groups of ranks in the same state
	maxFindings = 16 // collectives not entered, and likewise near misses
)

// Report explains a stall, in indented lines: what each rank waits for, which collectives some
// ranks have not entered, a cycle of waiting ranks if there is one, and the near misses. ranks is
// indexed by rank.
func Report(ranks []Rank) string {
	j := job(ranks)
	lines := capped(j.describeRanks(), maxLines, "states")
	lines = append(lines, j.describeCollectives()...)
	if cycle := j.describeCycle(); cycle != "" {
		lines = append(lines, cycle)
	}
	lines = append(lines, capped(j.nearMisses(), maxFindings, "near misses")...)
	return "  " + strings.Join(lines, "\n  ")
}

// capped returns the first most lines, followed by a count of the rest, which it calls what.
func capped(lines []string, most int, what string) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("and %d more %s", len(lines)-most, what))
}

// A job is the ranks of a stalled job, indexed by rank.
type job []Rank

// describeRanks returns a line for each group of ranks that are in the same state. Three or more
// ranks also share a line if their states are the same relative to their own numbers, as when each
// waits for its left neighbour.
func (j job) describeRanks() (lines []string) {
	absolute := func(peer int) string { return fmt.Sprint("rank ", peer) }
	same, similar := map[string][]int{}, map[string][]int{}
	sameKey, similarKey := make([]string, len(j)), make([]string, len(j))
	for rank := range j {
		sameKey[rank] = j.describe(rank, absolute)
		same[sameKey[rank]] = append(same[sameKey[rank]], rank)
	}
	for rank := range j {
		if len(same[sameKey[rank]]) == 1 {
			similarKey[rank] = j.describe(rank, func(peer int) string { return relative(peer, rank, len(j)) })
			similar[similarKey[rank]] = append(similar[similarKey[rank]], rank)
		}
	}
	for rank := range j {
		text, group := sameKey[rank], same[sameKey[rank]]
		if len(similar[similarKey[rank]]) >= 3 {
			text, group = similarKey[rank], similar[similarKey[rank]]
		}
		if group[0] == rank && text != "" {
			lines = append(lines, ranges.Ranks(group)+": "+text)
		}
	}
	return lines
}

// relative names peer by its distance from rank around a ring, as in "rank (own-1) mod 8".
func relative(peer, rank, size int) string {
	distance := (peer - rank + size) % size
	if distance > size/2 {
		distance -= size
	}
	return fmt.Sprintf("rank (own%+d) mod %d", distance, size)
}

// describe says what rank is waiting for. peerName says how to write a peer.
func (j job) describe(rank int, peerName func(int) string) string {
	r := j[rank]
	if r.State == nil {
		return r.Absence
	}
	counts := map[string]int{}
	for _, w := range r.Waits {
		counts[j.describeWait(w, peerName)]++
	}
	var waits []string
	for _, text := range slices.Sorted(maps.Keys(counts)) {
		if counts[text] > 1 {
			text += fmt.Sprintf(" (%d goroutines)", counts[text])
		}
		waits = append(waits, text)
	}
	if r.Finalizing {
		waits = append(waits, "finished, and waiting in Finalize")
	}
	if len(waits) == 0 {
		return "not waiting: computing, or blocked outside the library"
	}
	return strings.Join(capped(waits, maxWaits, "waits"), "\n      also ")
}

func (j job) describeWait(w observe.Wait, peerName func(int) string) string {
	text := "waiting in " + w.Call
	if w.Site != "" {
		text += " at " + w.Site
	}
	if w.Collective != 0 {
		return fmt.Sprintf("%s, collective %d on %s", text, w.Collective, j.describeCommunicator(w.Communicator))
	}
	var requests []string
	for _, m := range w.For {
		requests = append(requests, j.describeMessage(m, peerName))
	}
	if len(requests) == 0 {
		return text
	}
	return text + " for " + strings.Join(capped(requests, maxRequests, "requests"), "; ")
}

func (j job) describeMessage(m observe.Message, peerName func(int) string) string {
	envelope := FormatEnvelope(m, peerName(m.Peer), j.describeCommunicator(m.Communicator))
	switch m.Kind {
	case observe.Receive:
		return "a message from " + envelope
	case observe.Send, observe.Starved:
		return fmt.Sprintf("a receive of its %d bytes by %s", m.Bytes, envelope)
	case observe.Answer:
		return cmp.Or(m.Purpose, "an answer from") + " " + peerName(m.Peer)
	default:
		return fmt.Sprintf("a transfer of %d bytes with %s", m.Bytes, envelope)
	}
}

// FormatEnvelope writes a message's envelope, as in "rank 3, tag 7, on the world communicator",
// given the names of its peer and communicator.
func FormatEnvelope(m observe.Message, peer, communicator string) string {
	tag := fmt.Sprint("tag ", m.Tag)
	if m.Peer == observe.Any {
		peer = "any rank"
	}
	if m.Tag == observe.Any {
		tag = "any tag"
	}
	return fmt.Sprintf("%s, %s, on %s", peer, tag, communicator)
}

// members returns a communicator's ranks in ascending order, as told by the first rank whose state
// lists them. It returns nil if no state does.
func (j job) members(communicator uint64) (members []int) {
	for _, r := range j {
		if r.State != nil && r.Members[communicator] != nil {
			for _, peer := range r.Members[communicator] {
				if uint(peer) < uint(len(j)) {
					members = append(members, int(peer))
				}
			}
			break
		}
	}
	slices.Sort(members)
	return members
}

// CommunicatorName names a communicator by its id. One that the program made is called
// "communicator R.N", where rank R chose the id, as the Nth that it chose.
func CommunicatorName(id uint64) string {
	switch id {
	case 0:
		return "the world communicator"
	case 1:
		return "the self communicator"
	}
	return fmt.Sprintf("communicator %d.%d", id>>38, id&(1<<38-1)-1) // the split is that of coll's NewID
}

// describeCommunicator is CommunicatorName, followed by the ranks of a communicator that the
// program made, if they are known.
func (j job) describeCommunicator(id uint64) string {
	if members := j.members(id); id > 1 && members != nil {
		return fmt.Sprintf("%s (%s)", CommunicatorName(id), ranges.Ranks(members))
	}
	return CommunicatorName(id)
}
