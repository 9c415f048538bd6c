// Package ranges formats sets of ranks compactly, for messages to the user.
package ranges

import (
	"fmt"
	"strings"
)

// Ranks formats a list of ranks, which must be in ascending order, as in "ranks 0-3,8" or "rank
// 5".
func Ranks(ranks []int) string {
	if len(ranks) == 1 {
		return fmt.Sprint("rank ", ranks[0])
	}
	var runs []string
	for len(ranks) > 0 {
		n := 1
		for n < len(ranks) && ranks[n] == ranks[0]+n {
			n++
		}
		run := fmt.Sprint(ranks[0])
		if n > 1 {
			run += fmt.Sprint("-", ranks[n-1])
		}
		runs = append(runs, run)
		ranks = ranks[n:]
	}
	return "ranks " + strings.Join(runs, ",")
}
