package limits

import (
	"bytes"
	"regexp"
)

// A crash is a way in which Go's runtime, or the dynamic loader, ends a process that has run out
// of something. None of the process's own code runs then, so the launcher recognizes the crash by
// what it prints.
type crash struct {
	keywords []string       // the line has one of these; cheap enough to search all output for
	line     *regexp.Regexp // tried only on output that has a keyword
	advice   string
}

var crashes = []crash{
	{
		[]string{"OS thread", "pthread_create"},
		regexp.MustCompile(`(?m)^runtime(: failed to create new OS thread|/cgo: pthread_create failed)`),
		"it could not start a thread: " + ThreadsRemedy + "; a thread's stack also counts against `ulimit -v` and vm.max_map_count",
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

// ExplainCrash searches whole lines of a process's standard error for a crash that a limit has
// caused. It returns the limit and the remedy, or "" if it finds no such crash.
func ExplainCrash(stderr []byte) string {
	for _, c := range crashes {
		for _, keyword := range c.keywords {
			if bytes.Contains(stderr, []byte(keyword)) && c.line.Match(stderr) {
				return c.advice
			}
		}
	}
	return ""
}
