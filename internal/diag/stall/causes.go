package stall

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/ranges"
)

// waits visits every wait of every rank.
func (j job) waits(yield func(rank int, w observe.Wait) bool) {
	for rank, r := range j {
		for i := 0; r.State != nil && i < len(r.Waits); i++ {
			if !yield(rank, r.Waits[i]) {
				return
			}
		}
	}
}

// absentFrom returns the ranks that are known not to have entered the collective that w waits in.
func (j job) absentFrom(w observe.Wait) []int {
	return slices.DeleteFunc(j.members(w.Communicator), func(rank int) bool {
		return j[rank].State == nil || j[rank].Entered[w.Communicator] >= w.Collective
	})
}

// describeCollectives returns a line for each collective that some ranks wait in and others have
// not entered.
func (j job) describeCollectives() (lines []string) {
	type call struct {
		communicator uint64
		number       int32
	}
	seen := map[call]bool{}
	for _, w := range j.waits {
		key := call{w.Communicator, w.Collective}
		if w.Collective == 0 || seen[key] {
			continue
		}
		seen[key] = true
		if absent := j.absentFrom(w); len(absent) > 0 {
			lines = append(lines, fmt.Sprintf("not entered: %s, collective %d on %s, by %s",
				w.Call, w.Collective, j.describeCommunicator(w.Communicator), ranges.Ranks(absent)))
		}
	}
	return capped(lines, maxFindings, "collectives")
}

// waitForGraph returns, for each rank, the ranks that it waits for. A receive from any rank adds
// no edge.
func (j job) waitForGraph() [][]int {
	edges := make([][]int, len(j))
	for rank, w := range j.waits {
		if w.Collective != 0 {
			edges[rank] = append(edges[rank], j.absentFrom(w)...)
			continue
		}
		for _, m := range w.For {
			if uint(m.Peer) < uint(len(j)) {
				edges[rank] = append(edges[rank], m.Peer)
			}
		}
	}
	return edges
}

// describeCycle searches the wait-for graph depth first, and describes the first cycle that it
// finds. It returns "" if there is none.
func (j job) describeCycle() string {
	edges := j.waitForGraph()
	finished := make([]bool, len(j)) // no cycle can be reached from these ranks
	var path []int
	var visit func(rank int) []int
	visit = func(rank int) []int {
		if start := slices.Index(path, rank); start >= 0 {
			return append(path[start:], rank)
		}
		path = append(path, rank)
		for i := 0; !finished[rank] && i < len(edges[rank]); i++ {
			if cycle := visit(edges[rank][i]); cycle != nil {
				return cycle
			}
		}
		path = path[:len(path)-1]
		finished[rank] = true
		return nil
	}
	for rank := range j {
		if cycle := visit(rank); cycle != nil {
			return "cycle: " + formatCycle(cycle) + ", each waiting for the next"
		}
	}
	return ""
}

// formatCycle writes a cycle as "rank 0 -> rank 1 -> rank 0", without the middle of a long one.
func formatCycle(cycle []int) string {
	const shown = 6 // at each end
	var steps []string
	for i, rank := range cycle {
		if i < shown || i >= len(cycle)-shown {
			steps = append(steps, fmt.Sprint("rank ", rank))
		} else if i == shown {
			steps = append(steps, "...")
		}
	}
	return strings.Join(steps, " -> ")
}

// nearMisses returns a line for each different explanation that nearMiss finds.
func (j job) nearMisses() (lines []string) {
	seen := map[string]bool{}
	for rank, w := range j.waits {
		for _, m := range w.For {
			if text := j.nearMiss(rank, m); text != "" && !seen[text] {
				seen[text] = true
				lines = append(lines, "near miss: "+text)
			}
		}
	}
	return lines
}

// nearMiss looks for a simple reason why rank's request m does not complete: flow control holds it
// back, an unreceived message almost matches it, or the peer has reached Finalize. It returns ""
// if none applies.
func (j job) nearMiss(rank int, m observe.Message) string {
	known := uint(m.Peer) < uint(len(j)) && j[m.Peer].State != nil
	switch m.Kind {
	case observe.Starved:
		return fmt.Sprintf("flow control holds back rank %d's send, because rank %d is full of messages that it has not received: "+
			"receive those first, or raise pml_unexpected_limit", rank, m.Peer)
	case observe.Receive:
		for _, held := range j[rank].Held {
			if difference := j.difference(m, held); difference != "" {
				return fmt.Sprintf("rank %d holds an unreceived message from rank %d %s", rank, held.Peer, difference)
			}
		}
	}
	if known && j[m.Peer].Finalizing && len(j[m.Peer].Waits) == 0 {
		verb := "receiving from"
		if m.Kind == observe.Receive {
			verb = "sending to"
		}
		return fmt.Sprintf("rank %d has finished without %s rank %d", m.Peer, verb, rank)
	}
	return ""
}

// difference describes how an unreceived message differs from what a receive wants, if they differ
// in exactly one of source, tag and communicator. Otherwise it returns "".
func (j job) difference(wanted, held observe.Message) string {
	peer := wanted.Peer == held.Peer || wanted.Peer == observe.Any
	tag := wanted.Tag == held.Tag || wanted.Tag == observe.Any
	switch communicator := wanted.Communicator == held.Communicator; {
	case peer && communicator && !tag:
		return fmt.Sprintf("with tag %d, but asks for tag %d", held.Tag, wanted.Tag)
	case peer && tag && !communicator:
		return fmt.Sprintf("on %s, but asks on %s", j.describeCommunicator(held.Communicator), j.describeCommunicator(wanted.Communicator))
	case tag && communicator && !peer:
		return fmt.Sprintf("with tag %d, but asks for one from rank %d", held.Tag, wanted.Peer)
	}
	return ""
}
