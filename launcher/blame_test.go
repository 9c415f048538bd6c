package launcher

import (
	"fmt"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/internal/link"
)

func testLedger(size int) *ledger {
	l := newLedger(size, func(rank int) string { return fmt.Sprint("rank ", rank) })
	for rank := range size {
		l.initialize(rank)
	}
	return l
}

// One rank crashes, and each of the others fails on losing one that failed before it.
func TestVerdictIgnoresTheOrderOfTheNews(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranks := []int{0, 1, 2, 3, 4, 5}
		fell := rapid.Permutation(ranks).Draw(t, "order of failing")
		l := testLedger(len(ranks))
		for _, i := range rapid.Permutation(ranks).Draw(t, "order of the news") {
			if i == 0 {
				l.exit(fell[0], link.Exit{Signal: syscall.SIGSEGV})
				continue
			}
			l.losePeer(fell[i], fell[rapid.IntRange(0, i-1).Draw(t, "lost")])
			l.abort(fell[i], 1, "peer failed")
			l.exit(fell[i], link.Exit{Code: 1})
		}
		if got := l.verdict(); got != l.ranks[fell[0]].failure || got.Code != 139 {
			t.Fatalf("rank %d crashed, but: %v", fell[0], got)
		}
	})
}

func TestVerdictWhenRanksLoseEachOther(t *testing.T) {
	l := testLedger(2)
	l.losePeer(0, 1)
	l.losePeer(1, 0)
	l.abort(1, 3, "cut off")
	l.abort(0, 4, "cut off")
	if got := *l.verdict(); got != (Error{3, "rank 1 aborted the job with code 3: cut off"}) {
		t.Error(got)
	}
}

func TestPeerThatEndedProperlyIsNotBlamed(t *testing.T) {
	l := testLedger(2)
	l.finalize(1)
	l.losePeer(0, 1)
	l.losePeer(0, 99)
	l.exit(0, link.Exit{Code: 5})
	if got := *l.verdict(); got != (Error{5, "rank 0 exited with code 5"}) {
		t.Error(got)
	}
}
