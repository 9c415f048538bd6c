//go:build linux

package main

import (
	"syscall"
	"testing"
)

// gorun's one line of error, and its exit code, must be those of the failure that caused the
// others. Each rank's steps are for testdata/rank.
func TestRootCause(t *testing.T) {
	const ok, waits = "init barrier finalize", "init barrier hang"
	const killed = "rank 1 was killed by signal 9 (SIGKILL), which is also how the kernel acts when memory runs out"
	const noInit = "rank 1 exited without calling Init, and the other ranks cannot start without it"
	tests := map[string]struct {
		ranks  [3]string
		code   int
		reason string
	}{
		"exit code":      {[3]string{waits, "init barrier exit=7", waits}, 7, "rank 1 exited with code 7"},
		"after Finalize": {[3]string{ok, ok, ok + " exit=3"}, 3, "rank 2 exited with code 3"},
		"signal":         {[3]string{waits, "init barrier die", waits}, 137, killed},
		"no Finalize":    {[3]string{waits, "init barrier", waits}, 1, "rank 1 exited after Init without calling Finalize"},
		"no Init, early": {[3]string{"sleep=100 " + ok, "exit=0", "sleep=100 " + ok}, 1, noInit},
		"no Init, late":  {[3]string{ok, "sleep=100", ok}, 1, noInit},
		"abort":          {[3]string{waits, waits, "init barrier abort=42 hang"}, 42, "rank 2 aborted the job with code 42: reason 2"},
		"abort with 256": {[3]string{waits, waits, "init barrier abort=256"}, 1, "rank 2 aborted the job with code 256: reason 2"},
		"cause reported last": {
			[3]string{"init barrier lost=2 abort=1 exit=1", "init barrier sleep=30 die", "init barrier lost=1 sleep=10 exit=2"}, 137, killed,
		},
		"cause seen by a rank that does not fail": {
			[3]string{"init lost=1 barrier hang", "init barrier sleep=30 die", "init barrier abort=1 exit=1"}, 137, killed,
		},
		"cause still running": {
			[3]string{"init barrier lost=1 exit=5", waits, waits}, 5, "rank 1 died or became unreachable, and then rank 0 exited with code 5",
		},
	}
	locallyAndOverSSH(t, func(t *testing.T, gorun launchFunc) {
		for name, test := range tests {
			r := gorun("-n", "3", "rank", test.ranks[0], test.ranks[1], test.ranks[2])
			t.Run(name, func(t *testing.T) {
				r.t = t
				r.exits(test.code).stderrIs("gorun: " + test.reason + "\n")
			})
		}
	})
}

func TestSuccessIsSilent(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-n", "3", "rank", "init barrier finalize").exits(0).stderrIs("")
		// Without the library, a rank may end long before the others.
		gorun("-n", "2", "sh", "-c", "[ $PMI_RANK = 0 ] || { sleep 0.6; echo late; }").exits(0).prints("late").stderrIs("")
	})
}

func TestJunkOnPMI(t *testing.T) {
	t.Parallel()
	gorun(t, "-n", "1", "rank", "junk hang").exits(1).stderrHas("rank 0 broke the PMI protocol")
}

// After one rank fails, the others get a moment in which to print why, as rank 0 does with a usage
// message.
func TestOthersMayExplainAFailure(t *testing.T) {
	t.Parallel()
	gorun(t, "-n", "2", "sh", "-c", "[ $PMI_RANK = 1 ] && exit 2; sleep 0.05; echo usage; exec sleep 60").exits(2).prints("usage")
}

// leaveChildren starts a shell script. It leaves children in the shell's process group, in another
// session and as orphans, all of which ignore SIGTERM, SIGINT and SIGHUP.
const leaveChildren = `trap "" TERM INT HUP; sleep 60 & setsid sleep 60 & (setsid sh -c 'sleep 60 & sleep 60' &); echo ready; `

func TestNothingOutlivesTheJob(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-n", "2", "sh", "-c", leaveChildren+"exit 0").exits(0).stderrIs("")
		gorun("-n", "2", "sh", "-c", leaveChildren+"[ $PMI_RANK = 1 ] && exit 4; wait").exits(4)
	})
}

func TestNothingOutlivesGorun(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		start := func() *run {
			return gorun("-n", "2", "./wrapper").file("wrapper", "#!/bin/sh\n"+leaveChildren+"rank hang\n").start().awaitOutput("ready", 2)
		}
		start().signal(syscall.SIGKILL).exits(-1)

		r := start()
		r.must(syscall.Kill(-r.Process.Pid, syscall.SIGKILL))
		r.exits(-1)
	})
}

func TestNothingOutlivesTheAgent(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-n", "2", "sh", "-c", "sleep 60 & echo ready; wait").start().awaitOutput("ready", 2)
	r.must(syscall.Kill(r.process("__local-agent"), syscall.SIGKILL))
	r.exits(1).stderrIs("gorun: lost localhost, with ranks 0-1: gorun's agent ended (signal: killed)\n")
}

func TestTimeout(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-n", "2", "--timeout", "0.3", "sleep", "60").exits(124).stderrIs("gorun: the job did not end within its --timeout of 300ms\n")
	})
}
