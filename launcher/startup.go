package launcher

import (
	"fmt"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/ranges"
)

// arrivalPatience is how long ranks wait in Init before gorun says for whom.
const arrivalPatience = 5 * time.Second

// arrivals are the ranks that have begun Init.
type arrivals struct {
	library bool  // one of them uses this library, and so needs all others to
	foreign []int // those that use another MPI
}

// introduced takes note of a rank's library. A job of another MPI alone is that
// library's business.
func (j *job) introduced(rank int, foreign bool) {
	a := &j.arrivals
	if foreign {
		a.foreign = append(a.foreign, rank)
	} else if !a.library {
		a.library = true
		j.after(arrivalPatience, j.nameLateRanks)
	}
	if a.library && len(a.foreign) > 0 {
		first := a.foreign[0]
		j.fail(failf(codeFailure, "%s uses another MPI library, which cannot share a job with ranks that use gorun's; it runs %s",
			j.placement.name(first), j.cfg.Apps[j.placement.appOfRank[first]].commandLine()))
	}
}

// nameLateRanks only tells the user: they may be slow, and still join.
func (j *job) nameLateRanks() {
	late, count := make([][]int, len(j.cfg.Apps)), 0
	for rank, app := range j.placement.appOfRank {
		if !j.ledger.ranks[rank].initialized {
			late[app] = append(late[app], rank)
			count++
		}
	}
	if count == 0 {
		return
	}
	lines := []string{fmt.Sprintf("the job has been waiting in Init for %v, for %d of %d ranks", arrivalPatience, count, len(j.ledger.ranks))}
	for app, ranks := range late {
		if ranks != nil {
			lines = append(lines, fmt.Sprintf("  %s: not in Init yet, running %s", ranges.Ranks(ranks), j.cfg.Apps[app].commandLine()))
		}
	}
	j.console.say("%s", strings.Join(lines, "\n"))
}

// commandLine is for messages: one line, of limited length.
func (a App) commandLine() string {
	const longest = 200
	line := []rune(strings.Join(strings.Fields(a.Program+" "+strings.Join(a.Args, " ")), " "))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}
