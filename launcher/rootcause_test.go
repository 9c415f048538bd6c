package launcher

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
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
				l.exit(fell[0], agentproto.Exit{Signal: syscall.SIGSEGV})
				continue
			}
			l.losePeer(fell[i], fell[rapid.IntRange(0, i-1).Draw(t, "lost")])
			l.abort(fell[i], 1, "peer failed")
			l.exit(fell[i], agentproto.Exit{Code: 1})
		}
		if got := l.verdict(); got != l.ranks[fell[0]].failure || got.Code != 139 {
			t.Fatalf("rank %d crashed, but: %v", fell[0], got)
		}
	})
}

// One rank sees a crash. The others fail on its word, through a broken collective
// or Revoke, and may lose nobody or only each other.
func TestVerdictWhenRanksFailOnHearsay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranks := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "ranks")
		crashed, witness := ranks[0], ranks[1]
		l := testLedger(len(ranks))
		l.losePeer(witness, crashed)
		crashHeard := false
		for _, rank := range rapid.Permutation(ranks).Draw(t, "order of the news")[:rapid.IntRange(1, len(ranks)).Draw(t, "news")] {
			if rank == crashed {
				l.exit(rank, agentproto.Exit{Signal: syscall.SIGSEGV})
				crashHeard = true
				continue
			}
			if rapid.Bool().Draw(t, "loses a peer") {
				l.losePeer(rank, rapid.SampledFrom(ranks[1:]).Filter(func(peer int) bool { return peer != rank }).Draw(t, "lost"))
			}
			l.abort(rank, 1, "revoked")
		}
		want := fmt.Sprintf("rank %d died or became unreachable, and then ", crashed)
		if crashHeard {
			want = fmt.Sprintf("rank %d was killed by signal 11", crashed)
		}
		if got := l.verdict(); !strings.HasPrefix(got.Reason, want) {
			t.Fatalf("rank %d crashed, but: %v", crashed, got)
		}
	})
}

// The first to lose the other knows why; the second may only have seen it leave.
func TestVerdictWhenRanksLoseEachOther(t *testing.T) {
	l := testLedger(3)
	l.losePeer(0, 1)
	l.abort(2, 5, "rank 1 is gone")
	l.losePeer(1, 0)
	l.abort(1, 3, "connection closed")
	l.abort(0, 4, "no route")
	if got := *l.verdict(); got != (Error{4, "rank 0 aborted the job with code 4: no route"}) {
		t.Error(got)
	}
}

func TestExcusedPeerIsNotBlamed(t *testing.T) {
	l := testLedger(3)
	l.losePeer(0, 1)
	l.exit(1, agentproto.Exit{Signal: syscall.SIGKILL})
	l.excuse(1)
	l.losePeer(2, 1)
	l.abort(2, 5, "its own mistake")
	l.exit(0, agentproto.Exit{Code: 1})
	if got := *l.verdict(); got != (Error{5, "rank 2 aborted the job with code 5: its own mistake"}) {
		t.Error(got)
	}
}

func TestPeerThatEndedProperlyIsNotBlamed(t *testing.T) {
	l := testLedger(2)
	l.finalize(1)
	l.losePeer(0, 1)
	l.losePeer(0, 99)
	l.exit(0, agentproto.Exit{Code: 5})
	if got := *l.verdict(); got != (Error{5, "rank 0 exited with code 5"}) {
		t.Error(got)
	}
}
