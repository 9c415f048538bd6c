package monitor

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/docker/go-units"

	"github.com/gorun-mpi/mpi/internal/diag/observe"
)

// The most rows in the tables of ranks and of pairs.
const (
	shownRanks = 16
	shownPairs = 5
)

// Statistics returns the tables for --stats.
func (m *Monitor) Statistics() string {
	usage := m.usageSnapshot()
	if len(usage) == 0 {
		return "there are no statistics: no rank got as far as reporting them"
	}
	var text strings.Builder
	text.WriteString("statistics\n")
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	writeRanks(table, usage)
	writePairs(table, usage)
	writeProtocols(table, usage)
	_ = table.Flush()
	return strings.TrimRight(text.String(), "\n")
}

// roundDuration rounds d to three significant digits, but to no unit below a microsecond or above a
// second.
func roundDuration(d time.Duration) time.Duration {
	for unit := time.Second; unit > time.Microsecond; unit /= 10 {
		if d >= 100*unit {
			return d.Round(unit)
		}
	}
	return d.Round(time.Microsecond)
}

func formatBytes(bytes uint64) string { return units.BytesSize(float64(bytes)) }

// writeRanks writes each rank's time in computation and in communication, and the load imbalance.
// Of a large job it shows only the ranks that computed least and most.
func writeRanks(w io.Writer, usage map[int]*observe.Usage) {
	computing := func(rank int) time.Duration { return usage[rank].Elapsed - usage[rank].InCalls }
	ranks := slices.SortedFunc(maps.Keys(usage), func(a, b int) int { return cmp.Compare(computing(a), computing(b)) })
	busiest, total := ranks[len(ranks)-1], time.Duration(0)
	for _, rank := range ranks {
		total += computing(rank)
	}
	if len(ranks) > shownRanks {
		fmt.Fprintf(w, "\n  Of %d ranks, those that computed least and most:", len(ranks))
		ranks = slices.Delete(ranks, shownRanks/2, len(ranks)-shownRanks/2)
	}
	slices.Sort(ranks)
	fmt.Fprintln(w, "\n  rank\tcomputing\tin communication\tshare\tlongest in")
	for _, rank := range ranks {
		u, longest := usage[rank], "-"
		for _, call := range slices.Sorted(maps.Keys(u.Calls)) {
			if u.Calls[call] > u.Calls[longest] {
				longest = call
			}
		}
		fmt.Fprintf(w, "  %d\t%v\t%v\t%.0f%%\t%s\n", rank, roundDuration(computing(rank)), roundDuration(u.InCalls), 100*u.InCalls.Seconds()/u.Elapsed.Seconds(), longest)
	}
	fmt.Fprintf(w, "\n  imbalance: rank %d computed for %.2f times the mean\n", busiest, computing(busiest).Seconds()*float64(len(usage))/total.Seconds())
}

// writePairs writes the pairs of sender and receiver with the most bytes between them.
func writePairs(w io.Writer, usage map[int]*observe.Usage) {
	type pair struct {
		from int
		observe.Link
	}
	var pairs []pair
	for rank, u := range usage {
		for _, link := range u.Links {
			if link.Sent.Messages > 0 {
				pairs = append(pairs, pair{rank, link})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b pair) int {
		return cmp.Or(cmp.Compare(b.Sent.Bytes, a.Sent.Bytes), a.from-b.from, a.Peer-b.Peer)
	})
	fmt.Fprintln(w, "\n  heaviest pairs\tmessages\tbytes\ttransport")
	for _, p := range pairs[:min(len(pairs), shownPairs)] {
		fmt.Fprintf(w, "  %d -> %d\t%d\t%s\t%s\n", p.from, p.Peer, p.Sent.Messages, formatBytes(p.Sent.Bytes), p.Transport)
	}
}

// writeProtocols writes the whole job's received messages, by transport and protocol.
func writeProtocols(w io.Writer, usage map[int]*observe.Usage) {
	var all observe.Usage
	for _, u := range usage {
		all.Links = append(all.Links, u.Links...)
	}
	fmt.Fprintln(w, "\n  protocol\tmessages\tbytes\ttransport")
	sums := all.ByTransport()
	for _, transport := range slices.Sorted(maps.Keys(sums)) {
		for i, tally := range sums[transport].Received {
			if tally != (observe.Tally{}) {
				fmt.Fprintf(w, "  %s\t%d\t%s\t%s\n", observe.Protocols[i], tally.Messages, formatBytes(tally.Bytes), transport)
			}
		}
	}
}
