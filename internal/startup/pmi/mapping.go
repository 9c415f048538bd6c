package pmi

import (
	"fmt"
	"strings"
)

// A block gives ranksEach consecutive ranks to each of hosts consecutive hosts.
type block struct{ firstHost, hosts, ranksEach int }

// FormatMapping writes each rank's host in the notation of PMI_process_mapping: a
// list of blocks that repeats until every rank is placed. Placement by slot or by
// node takes a block or two, whatever the job's size:
//
//	0 0 1 1 2 2   (vector,(0,3,2))
//	0 1 2 0 1 2   (vector,(0,3,1))
func FormatMapping(hostOfRank []int) string {
	var text strings.Builder
	text.WriteString("(vector")
	for _, b := range blocksOf(hostOfRank[:period(hostOfRank)]) {
		fmt.Fprintf(&text, ",(%d,%d,%d)", b.firstHost, b.hosts, b.ranksEach)
	}
	text.WriteString(")")
	return text.String()
}

// blocksOf describes a list of hosts, one for each rank, as blocks.
func blocksOf(hosts []int) []block {
	var blocks []block
	for len(hosts) > 0 {
		run := 1
		for run < len(hosts) && hosts[run] == hosts[0] {
			run++
		}
		last := len(blocks) - 1
		if last >= 0 && blocks[last].ranksEach == run && blocks[last].firstHost+blocks[last].hosts == hosts[0] {
			blocks[last].hosts++
		} else {
			blocks = append(blocks, block{hosts[0], 1, run})
		}
		hosts = hosts[run:]
	}
	return blocks
}

// period returns the length of the shortest prefix that gives s when it is repeated and cut to
// length. It uses the failure function of the Knuth-Morris-Pratt algorithm.
func period(s []int) int {
	if len(s) == 0 {
		return 0
	}
	// border[i] is the length of the longest proper prefix of s[:i+1] that also ends it.
	border := make([]int, len(s))
	for i := 1; i < len(s); i++ {
		n := border[i-1]
		for n > 0 && s[i] != s[n] {
			n = border[n-1]
		}
		if s[i] == s[n] {
			n++
		}
		border[i] = n
	}
	return len(s) - border[len(s)-1]
}

// ParseMapping undoes FormatMapping for a job of size ranks whose hosts are
// numbered below size.
func ParseMapping(text string, size int) ([]int, error) {
	blocks, ok := parseBlocks(text, size)
	if !ok {
		return nil, fmt.Errorf("%.60q does not place %d ranks on hosts", text, size)
	}
	hostOfRank := make([]int, 0, size)
	for i := 0; len(hostOfRank) < size; i++ {
		b := blocks[i%len(blocks)]
		for n := 0; n/b.ranksEach < b.hosts && len(hostOfRank) < size; n++ {
			hostOfRank = append(hostOfRank, b.firstHost+n/b.ranksEach)
		}
	}
	return hostOfRank, nil
}

// parseBlocks parses a mapping's text, and checks that every block is non-empty and has only hosts
// below size.
func parseBlocks(text string, size int) (blocks []block, ok bool) {
	text, opened := strings.CutPrefix(text, "(vector,(")
	text, closed := strings.CutSuffix(text, "))")
	for triple := range strings.SplitSeq(text, "),(") {
		var b block
		_, err := fmt.Sscanf(triple+"\n", "%d,%d,%d\n", &b.firstHost, &b.hosts, &b.ranksEach)
		if err != nil || b.firstHost < 0 || b.hosts < 1 || b.hosts > size-b.firstHost || b.ranksEach < 1 {
			return nil, false
		}
		blocks = append(blocks, b)
	}
	return blocks, opened && closed
}
