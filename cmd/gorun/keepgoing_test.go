//go:build linux

package main

import (
	"syscall"
	"testing"
)

func TestKeepGoing(t *testing.T) {
	everywhere(t, func(_ *testing.T, gorun launchFunc) {
		const start = "init ready barrier "
		job := func(steps ...string) *run {
			return gorun(append([]string{"-n", "3", "--keep-going", "rank"}, steps...)...)
		}
		job(start+"die", start+"mourn barrier finalize").exits(0).
			prints("lost 0, killed: true", "lost 0, killed: true").mentions("was killed by signal 9", "the job goes on without it")
		job(start+"exit=3", start+"mourn exit=0", start+"barrier finalize").exits(0).prints("lost 0, killed: false")

		job(start + "exit=3").exits(3) // nobody survives
		job("init die", "init ready hang").exits(137)
		job(start+"abort=7 exit=7", start+"hang").exits(7)
		job(start+"die", start+"barrier finalize exit=4", start+"barrier finalize").exits(4)
	})
}

func TestOnlyStragglersAreKilled(t *testing.T) {
	t.Parallel()
	const start, end, slow = "init ready barrier ", " barrier finalize", " sleep=3000 say barrier finalize"
	job := func(steps ...string) *run {
		return gorun(t, append([]string{"-n", "3", "--keep-going", "rank"}, steps...)...).start()
	}
	straggler := job(start+"hang", start+"without=0"+end)
	majority := job(start+"without=1 without=2"+end, start+slow)
	mutual := job(start+"without=1 barrier"+slow, start+"barrier without=0"+end)
	another := job(start+"without=2"+end, start+slow, start+end)
	hungInFinalize := job(start+"barrier hang", start+"without=0"+end)
	heldInFinalize := job(start+"barrier hang", start+"without=0 barrier mourn finalize")
	busyAfterFinalize := job(start+end+" sleep=3000 say", start+"without=0"+end)
	straggler.exits(0).mentions("rank 0 was left out by Shrink")
	hungInFinalize.exits(0).mentions("rank 0 was left out by Shrink")
	heldInFinalize.exits(0).mentions("rank 0 was left out by Shrink")
	busyAfterFinalize.exits(0).prints("here")
	majority.exits(0).prints("here", "here")
	mutual.exits(0).prints("here")
	another.exits(0).prints("here")
}

func TestKeepGoingWithoutAHost(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "localhost,a", "--keep-going", "rank", "init ready barrier say mourn barrier finalize", "init ready barrier hang")
	r.start().awaitOutput("here", 1)
	r.must(syscall.Kill(r.process("__remote-agent"), syscall.SIGKILL))
	r.exits(0).prints("here", "lost 1, killed: false").mentions("rank 1 on a was lost with its host")
}
