package launcher

import (
	"fmt"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/ranges"
)

// initWarningDelay is how long ranks wait in Init before gorun says which ranks they are waiting
// for.
const initWarningDelay = 5 * time.Second

// mpiLibraries records which MPI libraries the ranks that have begun Init use.
type mpiLibraries struct {
	ours    bool  // some rank uses this project's library, and so needs all the others to
	foreign []int // the ranks that use another
}

// recordLibrary records which library a rank uses, as it begins Init, and ends a job that mixes
// this one with another, or in which a rank was meant to preload this one and has not. Otherwise a
// job in which all ranks use another MPI, such as MPICH, is left to that library.
func (j *job) recordLibrary(rank int, foreign bool) {
	if app := j.appOf(rank); foreign && app.LibMPI != "" {
		j.fail(newError(codeFailure, "%s uses another MPI library in spite of --libmpi: link its program to a shared libmpi, "+
			"not a static one, and have any wrapper pass LD_PRELOAD on; it runs %s", j.placement.rankName(rank), app.commandLine()))
		return
	}
	libs := &j.libraries
	if foreign {
		libs.foreign = append(libs.foreign, rank)
	} else if !libs.ours {
		libs.ours = true
		j.postAfter(initWarningDelay, j.warnOfLateRanks)
	}
	if libs.ours && len(libs.foreign) > 0 {
		first := libs.foreign[0]
		j.fail(newError(codeFailure, "%s uses another MPI library, which cannot share a job with ranks that use gorun's: "+
			"if its program was built for MPICH, put --libmpi before it; it runs %s", j.placement.rankName(first), j.appOf(first).commandLine()))
	}
}

func (j *job) appOf(rank int) App { return j.cfg.Apps[j.placement.appOfRank[rank]] }

// warnOfLateRanks prints the ranks that have not begun Init, if there are any. It does not end the
// job: they may only be slow.
func (j *job) warnOfLateRanks() {
	late, count := make([][]int, len(j.cfg.Apps)), 0
	for rank, app := range j.placement.appOfRank {
		if !j.status.ranks[rank].initialized {
			late[app] = append(late[app], rank)
			count++
		}
	}
	if count == 0 {
		return
	}
	lines := []string{fmt.Sprintf("the job has been waiting in Init for %v, for %d of %d ranks", initWarningDelay, count, len(j.status.ranks))}
	for app, ranks := range late {
		if ranks != nil {
			lines = append(lines, fmt.Sprintf("  %s: not in Init yet, running %s", ranges.Ranks(ranks), j.cfg.Apps[app].commandLine()))
		}
	}
	j.console.logf("%s", strings.Join(lines, "\n"))
}

// commandLine returns the app's program and arguments for a message: on one line, and cut if long.
func (a App) commandLine() string {
	const longest = 200
	line := []rune(strings.Join(strings.Fields(a.Program+" "+strings.Join(a.Args, " ")), " "))
	if len(line) > longest {
		return string(line[:longest]) + "..."
	}
	return string(line)
}
