//go:build linux

package main

import (
	"strings"
	"testing"
)

func TestRootCauseWithTheLibrary(t *testing.T) {
	t.Parallel()
	gorun(t, "-n", "4", "library", "succeed").exits(0).stderrIs("")
	gorun(t, "-n", "4", "library", "error").exits(1).stderrHas("gorun: rank 1 aborted", "out of cheese")
	gorun(t, "-n", "4", "library", "panic").exits(2).stderrHas("panic: out of cheese", "gorun: rank 1 exited with code 2")
	gorun(t, "-n", "4", "library", "abort").exits(9).stderrHas("gorun: rank 1 aborted the job with code 9")
	gorun(t, "-n", "4", "library", "leave").exits(1).stderrIs("gorun: rank 1 exited after Init without calling Finalize\n")
	gorun(t, "-n", "4", "library", "kill").exits(137).stderrHas("gorun: rank 1 was killed by signal 9")
	gorun(t, "-n", "4", "sh", "-c", "library kill; sleep 60").exits(1).stderrHas("gorun: rank 1 died or became unreachable")
	gorun(t, "-n", "2", "library", "succeed", ":", "-n", "1", "true").exits(1).
		stderrIs("gorun: rank 2 exited without calling Init, and the other ranks cannot start without it\n")
}

func TestBadParameterIsReportedOnce(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-n", "4", "--mca", "pml_protokoll", "get", "library", "succeed").exits(1)
	if got := r.stderr.String(); strings.Count(got, "\n") != 1 || !strings.Contains(got, "did you mean pml_protocol?") {
		t.Errorf("stderr is %q", got)
	}
}

func TestInfo(t *testing.T) {
	t.Parallel()
	before := gorun(t, "-n", "64", "info").exits(0).awaitOutput("pml_protocol", 1).stdout.String()
	after := gorun(t, "info", "-n", "64").exits(0).stdout.String()
	other := gorun(t, "info", "-n", "3").exits(0).stdout.String()
	if before != after || before == other {
		t.Errorf("-n 64 info:\n%s\ninfo -n 64:\n%s\ninfo -n 3:\n%s", before, after, other)
	}
	gorun(t, "info", "--mca", "pml_protocol", "fast").exits(1).stderrHas(`"fast"`)
	gorun(t, "info", "extra").exits(2).stderrHas("takes only flags")
}

func TestBench(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("bench", "latency", "-m", "8:8", "-i", "10", "-x", "1").exits(0).awaitOutput("\n8 ", 1)
		gorun("bench", "-n", "4", "mbw_mr", "-m", "8:8", "-i", "2", "-x", "1").exits(0).awaitOutput("\n8 ", 1)
		gorun("bench", "-h").exits(0).awaitOutput("mbw_mr", 1)
		gorun("bench", "nonsense").exits(2).stderrHas("nonsense")
	})
}
