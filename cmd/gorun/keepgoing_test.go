//go:build linux

package main

import (
	"strings"
	"syscall"
	"testing"
)

func TestKeepGoing(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		const start = "init ready barrier "
		job := func(steps ...string) *run {
			return gorun(append([]string{"-n", "3", "--keep-going", "rank"}, steps...)...)
		}
		job(start+"die", start+"await-death barrier finalize").exits(0).
			prints("lost 0, killed: true", "lost 0, killed: true").stderrHas("was killed by signal 9", "the job goes on without it")
		job(start+"exit=3", start+"await-death exit=0", start+"barrier finalize").exits(0).prints("lost 0, killed: false")

		job(start + "exit=3").exits(3) // nobody survives
		job("init die", "init ready hang").exits(137)
		job(start+"abort=7 exit=7", start+"hang").exits(7)
		job(start+"die", start+"barrier finalize exit=4", start+"barrier finalize").exits(4)
	})
}

// gorun kills a rank that Shrink has left out and that holds up Finalize. It must spare slow ranks
// that are the majority, that have themselves left out the waiting rank, or that nobody has left
// out, and a rank that has finalized.
func TestOnlyStragglersAreKilled(t *testing.T) {
	t.Parallel()
	const start, end, slow = "init ready barrier ", " barrier finalize", " sleep=3000 print barrier finalize"
	job := func(steps ...string) *run {
		return gorun(t, append([]string{"-n", "3", "--keep-going", "rank"}, steps...)...).start()
	}
	straggler := job(start+"hang", start+"left-out=0"+end)
	majority := job(start+"left-out=1 left-out=2"+end, start+slow)
	mutual := job(start+"left-out=1 barrier"+slow, start+"barrier left-out=0"+end)
	another := job(start+"left-out=2"+end, start+slow, start+end)
	hungInFinalize := job(start+"barrier hang", start+"left-out=0"+end)
	heldInFinalize := job(start+"barrier hang", start+"left-out=0 barrier await-death finalize")
	busyAfterFinalize := job(start+end+" sleep=3000 print", start+"left-out=0"+end)
	straggler.exits(0).stderrHas("rank 0 was left out by Shrink")
	hungInFinalize.exits(0).stderrHas("rank 0 was left out by Shrink")
	heldInFinalize.exits(0).stderrHas("rank 0 was left out by Shrink")
	busyAfterFinalize.exits(0).prints("here")
	majority.exits(0).prints("here", "here")
	mutual.exits(0).prints("here")
	another.exits(0).prints("here")
}

func TestKeepGoingWithoutAHost(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "localhost,a", "--keep-going", "rank", "init ready barrier print await-death barrier finalize", "init ready barrier hang")
	r.start().awaitOutput("here", 1)
	r.must(syscall.Kill(r.process("__remote-agent"), syscall.SIGKILL))
	r.exits(0).prints("here", "lost 1, killed: false").stderrHas("rank 1 on a was lost with its host")
}

func TestKeepGoingEndsWithItsOnlyHost(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "a:2", "--keep-going", "rank", "init ready barrier print hang")
	r.start().awaitOutput("here", 2)
	r.must(syscall.Kill(r.process("__remote-agent"), syscall.SIGKILL))
	if said := r.exits(1).stderr.String(); strings.Contains(said, "goes on") {
		t.Errorf("with no rank left, gorun said:\n%s", said)
	}
}

func TestKeepGoingSucceedsIfTheLostHostHadFinalized(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "a:2", "--keep-going", "rank", "init ready barrier finalize print hang")
	r.start().awaitOutput("here", 2)
	r.must(syscall.Kill(r.process("__remote-agent"), syscall.SIGKILL))
	r.exits(0)
}
