package launcher

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A statusTable records what each rank has done: whether it initialized, finalized, exited or
// failed, and which peers it lost. From that, rootCause tells the failure that ended the job from
// the failures that followed. Only the job's event loop uses the table.
type statusTable struct {
	rankName func(rank int) string // for messages
	ranks    []rankStatus

	exited            int        // how many ranks have exited, or were lost with their host
	anyInitialized    bool       // some rank has called Init
	exitedWithoutInit []int      // ranks that exited with 0 while no rank had called Init
	failed            []int      // ranks with a failure, in the order in which gorun learned of them
	earlyLosses       []peerLoss // those reported while failed was empty
	excluded          int        // how many ranks the job has gone on without
}

// A peerLoss is a report from one rank that a peer has died or become unreachable.
type peerLoss struct{ reporter, peer int }

// A rankStatus is one rank's entry in a statusTable.
type rankStatus struct {
	initialized, finalized, exited bool
	inSlowShrink                   bool // it has reported a slow Shrink, or been named as the cause
	excluded                       bool // the job has gone on without it

	failure    *Error // its first failure, or nil
	lostPeers  []int  // the peers that it reported lost before its own failure
	killReason string // if gorun has had it killed, why
	hint       string // the cause that its standard error points to, and the remedy
}

func newStatusTable(size int, rankName func(int) string) *statusTable {
	return &statusTable{rankName: rankName, ranks: make([]rankStatus, size)}
}

// recordFailure gives a rank a failure with an exit code, unless it has one already. The format
// completes a sentence that starts with the rank's name.
func (s *statusTable) recordFailure(rank, code int, format string, args ...any) {
	if r := &s.ranks[rank]; r.failure == nil {
		r.failure = &Error{code, s.rankName(rank) + " " + fmt.Sprintf(format, args...)}
		s.failed = append(s.failed, rank)
		r.appendHint()
	}
}

// recordHint records why a rank fails, such as a resource limit. The hint comes from the rank's
// standard error, and so may arrive before or after its exit.
func (s *statusTable) recordHint(rank int, hint string) {
	if r := &s.ranks[rank]; r.hint == "" {
		r.hint = hint
		r.appendHint()
	}
}

// appendHint adds the hint to the failure's reason, if both are known.
func (r *rankStatus) appendHint() {
	if r.failure != nil && r.hint != "" {
		r.failure.Reason += "; " + r.hint
	}
}

// recordInit records that a rank has begun Init. A rank may do so again after Finalize, as when it
// is a script that runs two programs in turn.
func (s *statusTable) recordInit(rank int) {
	s.ranks[rank].initialized = true
	s.ranks[rank].finalized = false
	s.anyInitialized = true
	s.failRanksWithoutInit()
}

// failRanksWithoutInit counts an exit without Init as a failure, once any rank has called Init and
// so needs all the others. Until then the job may be one like `gorun hostname`, which uses no MPI.
func (s *statusTable) failRanksWithoutInit() {
	if s.anyInitialized {
		for _, rank := range s.exitedWithoutInit {
			s.recordFailure(rank, codeFailure, "exited without calling Init, and the other ranks cannot start without it")
		}
		s.exitedWithoutInit = nil
	}
}

func (s *statusTable) recordFinalize(rank int) { s.ranks[rank].finalized = true }

// recordAbort records a rank's call of Abort as its failure. An exit code has only eight bits.
func (s *statusTable) recordAbort(rank, code int, reason string) {
	exitCode := code & 0xff
	if exitCode == 0 && code != 0 {
		exitCode = codeFailure // 256 must not pass for success
	}
	reason = strings.TrimSpace(reason)
	if reason != "" {
		reason = ": " + reason
	}
	s.recordFailure(rank, exitCode, "aborted the job with code %d%s", code, reason)
}

// recordLostPeer records that rank has lost peer. A loss after the rank's own failure cannot have
// caused that failure, and is ignored, as is a peer that is not in the job.
func (s *statusTable) recordLostPeer(rank, peer int) {
	if r := &s.ranks[rank]; r.failure == nil && peer >= 0 && peer < len(s.ranks) {
		r.lostPeers = append(r.lostPeers, peer)
		if len(s.failed) == 0 {
			s.earlyLosses = append(s.earlyLosses, peerLoss{rank, peer})
		}
	}
}

// recordExit records the end of a rank's process. That is a failure unless the process exited with
// 0 after Finalize, or with 0 in a job where no rank calls Init.
func (s *statusTable) recordExit(rank int, e agentproto.Exit) {
	r := &s.ranks[rank]
	r.exited = true
	s.exited++
	switch {
	case e.Signal == unix.SIGKILL && r.killReason != "":
		s.recordFailure(rank, codeSignalBase+int(e.Signal), "%s", r.killReason)
	case e.Signal == unix.SIGKILL:
		s.recordFailure(rank, codeSignalBase+int(e.Signal), "was killed by signal 9 (SIGKILL), which is also how the kernel acts when memory runs out")
	case e.Signal != 0:
		s.recordFailure(rank, codeSignalBase+int(e.Signal), "was killed by signal %d (%s: %v)", int(e.Signal), unix.SignalName(e.Signal), e.Signal)
	case e.Code != 0:
		s.recordFailure(rank, e.Code, "exited with code %d", e.Code)
	case !r.initialized:
		s.exitedWithoutInit = append(s.exitedWithoutInit, rank)
		s.failRanksWithoutInit()
	case !r.finalized:
		s.recordFailure(rank, codeFailure, "exited after Init without calling Finalize")
	}
}

// recordLostWithHost takes the place of recordExit for a rank whose host was lost.
func (s *statusTable) recordLostWithHost(rank int) {
	s.ranks[rank].exited = true
	s.exited++
	if !s.ranks[rank].finalized {
		s.recordFailure(rank, codeFailure, "was lost with its host")
	}
}

// exclude removes a rank's failure from the table, so that it does not end the job, and returns the
// failure's reason. It reports false if the rank has not failed, or is the last one not excluded.
func (s *statusTable) exclude(rank int) (reason string, ok bool) {
	r := &s.ranks[rank]
	if r.failure == nil || s.excluded == len(s.ranks)-1 {
		return "", false
	}
	reason = r.failure.Reason
	r.failure = nil
	r.excluded = true
	s.failed = slices.DeleteFunc(s.failed, func(failed int) bool { return failed == rank })
	s.excluded++
	return reason, true
}

// anyLeftWithout reports whether the job would still have a rank if these were lost. A rank that
// has finalized is never excluded, and so still counts.
func (s *statusTable) anyLeftWithout(ranks []int) bool {
	left := len(s.ranks) - s.excluded
	for _, rank := range ranks {
		if r := &s.ranks[rank]; !r.excluded && !r.finalized {
			left--
		}
	}
	return left > 0
}
