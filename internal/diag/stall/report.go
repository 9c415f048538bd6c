package stall

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/ranges"
)

// A Rank is what is known of one: its state, or else why that is not, or nothing.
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
	maxWaits    = 8 // kinds of them, for each rank
	maxRequests = 4 // for each wait
	maxLines    = 64
	maxHints    = 16
)

// Report says who waits for whom, in lines that are indented.
func Report(ranks []Rank) string {
	j := job(ranks)
	lines := capped(j.describeRanks(), maxLines, "states")
	lines = append(lines, j.describeCollectives()...)
	if cycle := j.cycle(); cycle != "" {
		lines = append(lines, cycle)
	}
	lines = append(lines, capped(j.nearMisses(), maxHints, "near misses")...)
	return "  " + strings.Join(lines, "\n  ")
}

func capped(lines []string, most int, what string) []string {
	if len(lines) <= most {
		return lines
	}
	return append(lines[:most:most], fmt.Sprintf("and %d more %s", len(lines)-most, what))
}

type job []Rank

// describeRanks gives one line to ranks that are in the same state. Three or more
// also share one if only their peers differ, and are at the same distance.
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

func relative(peer, rank, size int) string {
	distance := (peer - rank + size) % size
	if distance > size/2 {
		distance -= size
	}
	return fmt.Sprintf("rank (own%+d) mod %d", distance, size)
}

func (j job) describe(rank int, peer func(int) string) string {
	r := j[rank]
	if r.State == nil {
		return r.Absence
	}
	counts := map[string]int{}
	for _, w := range r.Waits {
		counts[j.describeWait(w, peer)]++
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

func (j job) describeWait(w observe.Wait, peer func(int) string) string {
	text := "waiting in " + w.Call
	if w.Site != "" {
		text += " at " + w.Site
	}
	if w.Collective != 0 {
		return fmt.Sprintf("%s, collective %d on %s", text, w.Collective, j.communicator(w.Communicator))
	}
	var requests []string
	for _, m := range w.For {
		requests = append(requests, j.describeMessage(m, peer))
	}
	if len(requests) == 0 {
		return text
	}
	return text + " for " + strings.Join(capped(requests, maxRequests, "requests"), "; ")
}

func (j job) describeMessage(m observe.Message, peer func(int) string) string {
	envelope := Envelope(m, peer(m.Peer), j.communicator(m.Communicator))
	switch m.Kind {
	case observe.Receive:
		return "a message from " + envelope
	case observe.Send, observe.Starved:
		return fmt.Sprintf("a receive of its %d bytes by %s", m.Bytes, envelope)
	case observe.Answer:
		return "an answer from " + peer(m.Peer)
	default:
		return fmt.Sprintf("a transfer of %d bytes with %s", m.Bytes, envelope)
	}
}

// Envelope writes a message's, given the names of its peer and communicator.
func Envelope(m observe.Message, peer, communicator string) string {
	tag := fmt.Sprint("tag ", m.Tag)
	if m.Peer == observe.Any {
		peer = "any rank"
	}
	if m.Tag == observe.Any {
		tag = "any tag"
	}
	return fmt.Sprintf("%s, %s, on %s", peer, tag, communicator)
}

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

// Communicator names one by its id.
func Communicator(id uint64) string {
	switch id {
	case 0:
		return "the world communicator"
	case 1:
		return "the self communicator"
	}
	return fmt.Sprintf("communicator %d.%d", id>>38, id&(1<<38-1)-1) // the rank that chose it, and its count
}

func (j job) communicator(id uint64) string {
	if members := j.members(id); id > 1 && members != nil {
		return fmt.Sprintf("%s (%s)", Communicator(id), ranges.Ranks(members))
	}
	return Communicator(id)
}
