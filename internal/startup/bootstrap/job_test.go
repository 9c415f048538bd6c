package bootstrap

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

func TestRanksAgreeOnHostsAndSecret(t *testing.T) {
	_, jobs := launch(t, "x", "y", "x", "z", "y")
	_, others := launch(t, "x")
	for rank, j := range jobs {
		if j.Rank != rank || j.Size != 5 || !slices.Equal(j.Hosts, []int{0, 1, 0, 2, 1}) {
			t.Errorf("rank %d is rank %d of %d, with hosts %v", rank, j.Rank, j.Size, j.Hosts)
		}
		if j.Secret != jobs[0].Secret || j.Secret == others[0].Secret {
			t.Errorf("rank %d does not have a secret that is its job's alone", rank)
		}
		if runtime.GOOS == "linux" && j.LauncherPID != os.Getpid() {
			t.Errorf("the launcher is %d, want %d", j.LauncherPID, os.Getpid())
		}
	}
}

func TestJoinTrafficIsLinear(t *testing.T) {
	layouts := map[string]func(rank, size int) int{
		"by slot": func(rank, _ int) int { return rank / 2 },
		"by node": func(rank, size int) int { return rank % (size / 2) },
	}
	for name, hostOf := range layouts {
		bytesPerRank := func(size int) int {
			hosts := make([]string, size)
			for rank := range hosts {
				hosts[rank] = fmt.Sprint(hostOf(rank, size))
			}
			l, _ := launch(t, hosts...)
			return int(l.traffic.Load()) / size
		}
		if small, large := bytesPerRank(8), bytesPerRank(128); large > small+small/20 {
			t.Errorf("%s: a rank costs %d bytes among 8 and %d among 128", name, small, large)
		}
	}
}

func TestValuesOfEveryLengthArriveWhole(t *testing.T) {
	_, jobs := launch(t, "x", "x")
	partBytes := valueEncoding.DecodedLen(jobs[0].client.MaxValue() - 1)
	value := func(n int) []byte { return bytes.Repeat([]byte("\x00 =\n\xff"), n)[:n] }
	lengths := []int{0, 1, partBytes - 1, partBytes, partBytes + 1, 2 * partBytes, 100_000}
	for _, n := range lengths {
		must(t, jobs[0].Publish(fmt.Sprint("v", n), value(n)))
	}
	onEveryRank(t, jobs, func(j *Job) error { return j.Barrier(t.Context()) })
	for _, n := range lengths {
		if got, err := jobs[1].Lookup(0, fmt.Sprint("v", n)); err != nil || !bytes.Equal(got, value(n)) {
			t.Errorf("%d bytes came back as %d, %v", n, len(got), err)
		}
	}
	_, err := jobs[0].Lookup(1, "v1")
	wantError(t, err, `rank 1's "v1"`)
	wantError(t, jobs[0].Publish("two words", nil), "two words")
}

func TestLauncherIsToldEverythingAndRankPrintsNothing(t *testing.T) {
	l, jobs := launch(t, "x", "x")
	lost := whenLost(jobs[0])
	jobs[1].PeerFailed(0)
	jobs[1].Abort(7, "a=b\nc")
	must(t, jobs[0].Finalize())
	must(t, jobs[0].Finalize())
	for _, want := range []string{"saw 1 0", "aborted 1 7 a=b\nc", "finalized 0"} {
		if got := <-l.events; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if printed(jobs[1]) != "" || len(lost) > 0 {
		t.Errorf("printed %q, with %d reports of a lost job", printed(jobs[1]), len(lost))
	}
}

func TestVanishedLauncherEndsWaits(t *testing.T) {
	l, jobs := launch(t, "x", "x")
	lost := whenLost(jobs[0])
	go func() { _ = l.conns[0].Close() }()
	for _, err := range []error{jobs[0].Barrier(t.Context()), <-lost, jobs[0].Finalize()} {
		if !errors.Is(err, pmi.ErrLost) {
			t.Errorf("got %v", err)
		}
	}
	jobs[0].Abort(3, "why\n")
	if got := printed(jobs[0]); got != "rank 0 aborted the job with code 3: why\n" {
		t.Errorf("printed %q", got)
	}
}

func TestRankThatNeverJoinsFailsTheOthers(t *testing.T) {
	l := newTestLauncher(2)
	wait := startJoin(t, "x", launcherEnv(l.serve(t, 0), 0, 2))
	must(t, os.NewFile(uintptr(l.serve(t, 1)), "rank 1").Close())
	_, err := wait()
	wantError(t, err, "rank 1 has ended")
}

func TestJobOfOne(t *testing.T) {
	j := joined(t, startJoin(t, "x", nil))[0]
	must(t, j.Publish("key", []byte("value")))
	must(t, j.Barrier(t.Context()))
	got, err := j.Lookup(0, "key")
	if j.Rank != 0 || j.Size != 1 || !slices.Equal(j.Hosts, []int{0}) || string(got) != "value" || err != nil {
		t.Errorf("rank %d of %d on %v found %q, %v", j.Rank, j.Size, j.Hosts, got, err)
	}
	j.Abort(2, "why")
	if got := printed(j); got != "rank 0 aborted the job with code 2: why\n" {
		t.Errorf("printed %q", got)
	}
}
