package rank

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/stall"
	"github.com/gorun-mpi/mpi/pml"
)

// maxLeftovers is how many different leftovers the warning lists. A leftover is a request that the
// program has not finished, or a message that it has not received, when it calls Finalize.
const maxLeftovers = 10

// countLeftovers adds to counts the entries of list that belong to the program. It skips the
// collectives' own messages, and requests that wait for a peer's answer to a one-sided operation.
func (rt *Runtime) countLeftovers(counts map[observe.Message]int, list func(*pml.PML) iter.Seq[pml.Entry]) {
	rt.Engine.Locked(func(p *pml.PML) {
		for e := range list(p) {
			_, userContext := coll.CommOf(e.Context)
			awaitsPeersAnswer := e.State == pml.Promised && e.Peer != pml.NoPeer
			if userContext && !awaitsPeersAnswer {
				counts[toMessage(e)]++
			}
		}
	})
}

// warnOfLeftovers prints one warning that lists the leftovers in counts, if there are any.
func (rt *Runtime) warnOfLeftovers(counts map[observe.Message]int) {
	if lines := describeLeftovers(counts); lines != nil {
		rt.log("warning: finalizing with unreceived messages or unfinished requests:\n  " + strings.Join(lines, "\n  "))
	}
}

// describeLeftovers returns a line for each of the leftovers in counts, up to maxLeftovers.
func describeLeftovers(counts map[observe.Message]int) (lines []string) {
	for i, leftover := range slices.SortedFunc(maps.Keys(counts), compareMessages) {
		if i == maxLeftovers {
			lines = append(lines, fmt.Sprintf("and %d more", len(counts)-i))
			break
		}
		line := describeLeftover(leftover)
		if counts[leftover] > 1 {
			line += fmt.Sprintf(" (%d times)", counts[leftover])
		}
		lines = append(lines, line)
	}
	return lines
}

func describeLeftover(l observe.Message) string {
	envelope := stall.FormatEnvelope(l, fmt.Sprint("rank ", l.Peer), stall.CommunicatorName(l.Communicator))
	switch l.Kind {
	case observe.Held:
		return fmt.Sprintf("an unreceived message of %d bytes from %s", l.Bytes, envelope)
	case observe.Receive:
		return "an unfinished receive from " + envelope
	case observe.Answer:
		return "an unfinished " + cmp.Or(l.Purpose, "nonblocking collective")
	case observe.Transfer:
		return fmt.Sprintf("an unfinished transfer of %d bytes with %s", l.Bytes, envelope)
	default:
		return fmt.Sprintf("an unfinished send of %d bytes to %s", l.Bytes, envelope)
	}
}
