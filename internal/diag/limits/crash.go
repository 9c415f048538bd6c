package limits

import (
	"bytes"
	"regexp"
)

// A crash is a way for Go's runtime, or the dynamic loader, to end a process that
// has run out of something. No code of ours gets to run then.
type crash struct {
	clues  []string // one of which is in the line: a search that is cheap enough for all output
	line   *regexp.Regexp
	advice string
}

var crashes = []crash{
	{
		[]string{"OS thread", "pthread_create"},
		regexp.MustCompile(`(?m)^runtime(: failed to create new OS thread|/cgo: pthread_create failed)`),
		"it could not start a thread: " + Threads + "; a thread's stack also counts against `ulimit -v` and vm.max_map_count",
	},
	{
		[]string{"fatal error: ", "runtime/cgo: ", "shared libraries"},
		regexp.MustCompile(`(?m)^(fatal error: |runtime/cgo: ).*(out of memory|cannot allocate memory|failed to (reserve|allocate))` +
			`|error while loading shared libraries: .*(failed to map segment|cannot allocate memory)`),
		"it ran out of memory: raise `ulimit -v` (a Go program reserves over 1 GiB at its start), `ulimit -d` or the sysctl vm.max_map_count, or use less",
	},
	{
		[]string{"failed with 24", "Error 24"},
		regexp.MustCompile(`(?m)^runtime: \w+ failed with 24$|error while loading shared libraries: .*Error 24$`),
		"it ran out of file descriptors: raise `ulimit -n`",
	},
}

// ExplainCrash looks in whole lines of a process's standard error for the last words
// of Go's runtime. It returns the limit and the remedy, or "" if there are none.
func ExplainCrash(stderr []byte) string {
	for _, c := range crashes {
		for _, clue := range c.clues {
			if bytes.Contains(stderr, []byte(clue)) && c.line.Match(stderr) {
				return c.advice
			}
		}
	}
	return ""
}
