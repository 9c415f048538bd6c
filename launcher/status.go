package launcher

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A ledger records what the ranks did, to tell the one that ended the job from
// those that failed because of it.
type ledger struct {
	name  func(rank int) string
	ranks []history

	exited      int
	initialized bool   // some rank has called Init
	absent      []int  // ranks that exited with 0 before any had
	failed      []int  // in the order of the news
	earlyLosses []loss // reported while failed was empty
	excused     int    // ranks that the job has gone on without
}

type loss struct{ witness, peer int }

type history struct {
	initialized, finalized, exited bool
	inLongShrink                   bool // it has waited long in one, or been named as the cause

	failure   *Error
	lost      []int  // peers that it saw fail, before it did
	killedFor string // why gorun has ordered its death, if it has
	shortage  string // what its last words say that it ran out of, and the remedy
}

func newLedger(size int, name func(int) string) *ledger {
	return &ledger{name: name, ranks: make([]history, size)}
}

func (l *ledger) fail(rank, code int, format string, args ...any) {
	if h := &l.ranks[rank]; h.failure == nil {
		h.failure = &Error{code, l.name(rank) + " " + fmt.Sprintf(format, args...)}
		l.failed = append(l.failed, rank)
		h.explainFailure()
	}
}

// crash records a shortage, which may be heard of before the rank's exit or after.
func (l *ledger) crash(rank int, shortage string) {
	if h := &l.ranks[rank]; h.shortage == "" {
		h.shortage = shortage
		h.explainFailure()
	}
}

func (h *history) explainFailure() {
	if h.failure != nil && h.shortage != "" {
		h.failure.Reason += "; " + h.shortage
	}
}

func (l *ledger) initialize(rank int) {
	l.ranks[rank].initialized, l.ranks[rank].finalized, l.initialized = true, false, true
	l.failAbsent()
}

func (l *ledger) failAbsent() {
	if l.initialized {
		for _, rank := range l.absent {
			l.fail(rank, codeFailure, "exited without calling Init, and the other ranks cannot start without it")
		}
		l.absent = nil
	}
}

func (l *ledger) finalize(rank int) { l.ranks[rank].finalized = true }

func (l *ledger) abort(rank, code int, reason string) {
	status := code & 0xff
	if status == 0 && code != 0 {
		status = codeFailure // 256 must not pass for success
	}
	if reason = strings.TrimSpace(reason); reason != "" {
		reason = ": " + reason
	}
	l.fail(rank, status, "aborted the job with code %d%s", code, reason)
}

func (l *ledger) losePeer(rank, peer int) {
	if h := &l.ranks[rank]; h.failure == nil && peer >= 0 && peer < len(l.ranks) {
		h.lost = append(h.lost, peer)
		if len(l.failed) == 0 {
			l.earlyLosses = append(l.earlyLosses, loss{rank, peer})
		}
	}
}

func (l *ledger) exit(rank int, e agentproto.Exit) {
	h := &l.ranks[rank]
	h.exited = true
	l.exited++
	switch {
	case e.Signal == unix.SIGKILL && h.killedFor != "":
		l.fail(rank, codeSignalBase+int(e.Signal), "%s", h.killedFor)
	case e.Signal == unix.SIGKILL:
		l.fail(rank, codeSignalBase+int(e.Signal), "was killed by signal 9 (SIGKILL), which is also how the kernel acts when memory runs out")
	case e.Signal != 0:
		l.fail(rank, codeSignalBase+int(e.Signal), "was killed by signal %d (%s: %v)", int(e.Signal), unix.SignalName(e.Signal), e.Signal)
	case e.Code != 0:
		l.fail(rank, e.Code, "exited with code %d", e.Code)
	case !h.initialized:
		l.absent = append(l.absent, rank)
		l.failAbsent()
	case !h.finalized:
		l.fail(rank, codeFailure, "exited after Init without calling Finalize")
	}
}

// vanish is exit for a rank that was lost with its host.
func (l *ledger) vanish(rank int) {
	l.ranks[rank].exited = true
	l.exited++
	if !l.ranks[rank].finalized {
		l.fail(rank, codeFailure, "was lost with its host")
	}
}

// excuse keeps a rank's failure from being the job's, and returns its reason. It
// declines if there is none, or if nobody would survive.
func (l *ledger) excuse(rank int) (reason string, ok bool) {
	h := &l.ranks[rank]
	if h.failure == nil || l.excused == len(l.ranks)-1 {
		return "", false
	}
	reason, h.failure = h.failure.Reason, nil
	l.failed = slices.DeleteFunc(l.failed, func(r int) bool { return r == rank })
	l.excused++
	return reason, true
}

// verdict returns the failure that caused the others, or nil if there is none.
//
// A rank can fail on another's word, as when a collective breaks, and lose no peer
// itself. But a witness reports a loss before it tells anyone, so a loss that came
// before every failure is where they began.
func (l *ledger) verdict() *Error {
	if len(l.failed) == 0 {
		return nil
	}
	for _, early := range l.earlyLosses {
		witnessFailed, peerFailed := l.hasFailed(early.witness), l.hasFailed(early.peer)
		switch {
		case peerFailed && witnessFailed:
			return l.trace(early.witness)
		case peerFailed:
			return l.trace(early.peer)
		case l.missing(early.peer) && witnessFailed:
			return l.afterLosing(early.peer, early.witness)
		case l.missing(early.peer):
			return l.afterLosing(early.peer, l.failed[0])
		}
	}
	return l.trace(l.failed[0])
}

// trace follows the peers that each rank had lost, since news from different ranks
// comes in any order.
func (l *ledger) trace(rank int) *Error {
	// It comes round to a rank again if they lost each other, as across a cut cable.
	for visited := map[int]bool{}; !visited[rank]; {
		visited[rank] = true
		lost := l.ranks[rank].lost
		if i := slices.IndexFunc(lost, l.hasFailed); i >= 0 {
			rank = lost[i]
		} else if i := slices.IndexFunc(lost, l.missing); i >= 0 {
			return l.afterLosing(lost[i], rank)
		}
	}
	return l.ranks[rank].failure
}

func (l *ledger) hasFailed(rank int) bool { return l.ranks[rank].failure != nil }

// missing reports whether a lost peer's process goes on, as under a wrapper script.
func (l *ledger) missing(peer int) bool { return !l.ranks[peer].exited && !l.ranks[peer].finalized }

// afterLosing returns rank's failure, with a missing peer named first.
func (l *ledger) afterLosing(peer, rank int) *Error {
	failure := l.ranks[rank].failure
	return failf(failure.Code, "%s died or became unreachable, and then %s", l.name(peer), failure.Reason)
}
