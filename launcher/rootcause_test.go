package launcher

import (
	"fmt"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// initializedTable returns the status table of a job in which every rank has called Init.
func initializedTable(size int) *statusTable {
	status := newStatusTable(size, func(rank int) string { return fmt.Sprint("rank ", rank) })
	for rank := range size {
		status.recordInit(rank)
	}
	return status
}

// One rank crashes, and each of the others fails on losing a rank that failed before it. The crash
// must be found whatever the order in which gorun learns of the failures.
func TestRootCauseIgnoresTheOrderOfReports(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranks := []int{0, 1, 2, 3, 4, 5}
		failOrder := rapid.Permutation(ranks).Draw(t, "order of failing")
		status := initializedTable(len(ranks))
		for _, i := range rapid.Permutation(ranks).Draw(t, "order of reporting") {
			if i == 0 {
				status.recordExit(failOrder[0], agentproto.Exit{Signal: syscall.SIGSEGV})
				continue
			}
			status.recordLostPeer(failOrder[i], failOrder[rapid.IntRange(0, i-1).Draw(t, "lost")])
			status.recordAbort(failOrder[i], 1, "peer failed")
			status.recordExit(failOrder[i], agentproto.Exit{Code: 1})
		}
		if got := status.rootCause(); got != status.ranks[failOrder[0]].failure || got.Code != 139 {
			t.Fatalf("rank %d crashed, but: %v", failOrder[0], got)
		}
	})
}

// One rank sees a crash. The others fail because they are told of it, through a broken collective
// or Revoke, and may lose no peer or only each other.
func TestRootCauseWhenRanksFailIndirectly(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ranks := rapid.Permutation([]int{0, 1, 2, 3, 4, 5}).Draw(t, "ranks")
		crashed, reporter := ranks[0], ranks[1]
		status := initializedTable(len(ranks))
		status.recordLostPeer(reporter, crashed)
		crashReported := false
		for _, rank := range rapid.Permutation(ranks).Draw(t, "order of reporting")[:rapid.IntRange(1, len(ranks)).Draw(t, "reports")] {
			if rank == crashed {
				status.recordExit(rank, agentproto.Exit{Signal: syscall.SIGSEGV})
				crashReported = true
				continue
			}
			if rapid.Bool().Draw(t, "loses a peer") {
				status.recordLostPeer(rank, rapid.SampledFrom(ranks[1:]).Filter(func(peer int) bool { return peer != rank }).Draw(t, "lost"))
			}
			status.recordAbort(rank, 1, "revoked")
		}
		want := fmt.Sprintf("rank %d died or became unreachable, and then ", crashed)
		if crashReported {
			want = fmt.Sprintf("rank %d was killed by signal 11", crashed)
		}
		if got := status.rootCause(); !strings.HasPrefix(got.Reason, want) {
			t.Fatalf("rank %d crashed, but: %v", crashed, got)
		}
	})
}

// The first rank to lose the other knows why; the second may only have seen the first leave.
func TestRootCauseWhenRanksLoseEachOther(t *testing.T) {
	status := initializedTable(3)
	status.recordLostPeer(0, 1)
	status.recordAbort(2, 5, "rank 1 is gone")
	status.recordLostPeer(1, 0)
	status.recordAbort(1, 3, "connection closed")
	status.recordAbort(0, 4, "no route")
	if got := *status.rootCause(); got != (Error{4, "rank 0 aborted the job with code 4: no route"}) {
		t.Error(got)
	}
}

func TestExcludedPeerIsNotBlamed(t *testing.T) {
	status := initializedTable(3)
	status.recordLostPeer(0, 1)
	status.recordExit(1, agentproto.Exit{Signal: syscall.SIGKILL})
	status.exclude(1)
	status.recordLostPeer(2, 1)
	status.recordAbort(2, 5, "its own mistake")
	status.recordExit(0, agentproto.Exit{Code: 1})
	if got := *status.rootCause(); got != (Error{5, "rank 2 aborted the job with code 5: its own mistake"}) {
		t.Error(got)
	}
}

func TestPeerThatEndedProperlyIsNotBlamed(t *testing.T) {
	status := initializedTable(2)
	status.recordFinalize(1)
	status.recordLostPeer(0, 1)
	status.recordLostPeer(0, 99)
	status.recordExit(0, agentproto.Exit{Code: 5})
	if got := *status.rootCause(); got != (Error{5, "rank 0 exited with code 5"}) {
		t.Error(got)
	}
}
