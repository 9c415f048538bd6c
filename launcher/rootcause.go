package launcher

import "slices"

// rootCause returns the failure that caused the others, or nil if no rank has failed.
//
// When one rank crashes, its peers soon fail too, and gorun learns of these failures in any order,
// since they come over different connections. So the first failure that gorun learned of need not be
// the cause. What gives the true order is that a rank tells gorun of a lost peer before it acts on
// the loss. That allows two rules:
//
//   - A rank that lost a peer before its own failure probably failed because of that peer.
//     followLostPeers walks such a chain back to its start.
//   - A rank can also fail without losing any peer itself, because another rank told it that a
//     communicator is broken or revoked. No chain leads from that rank to the cause. But the rank
//     that first saw the loss reported it before telling any peer. So a loss that was reported before
//     every failure is where the failures began.
//
// rootCause starts from the first early loss whose peer has failed or is unaccounted for, and
// otherwise from the first failure.
func (s *statusTable) rootCause() *Error {
	if len(s.failed) == 0 {
		return nil
	}
	for _, loss := range s.earlyLosses {
		reporterFailed, peerFailed := s.hasFailed(loss.reporter), s.hasFailed(loss.peer)
		switch {
		case peerFailed && reporterFailed:
			return s.followLostPeers(loss.reporter)
		case peerFailed:
			return s.followLostPeers(loss.peer)
		case s.unaccountedFor(loss.peer) && reporterFailed:
			return s.blameLostPeer(loss.peer, loss.reporter)
		case s.unaccountedFor(loss.peer):
			return s.blameLostPeer(loss.peer, s.failed[0])
		}
	}
	return s.followLostPeers(s.failed[0])
}

// followLostPeers goes from a failed rank to a failed peer that it had lost, and on from there, and
// returns the failure at which the chain ends.
//
// The chain is a cycle if ranks lost each other, as when the network between them is cut. The result
// is then the failure of the first rank that is reached twice.
func (s *statusTable) followLostPeers(rank int) *Error {
	for visited := map[int]bool{}; !visited[rank]; {
		visited[rank] = true
		lost := s.ranks[rank].lostPeers
		if i := slices.IndexFunc(lost, s.hasFailed); i >= 0 {
			rank = lost[i]
		} else if i := slices.IndexFunc(lost, s.unaccountedFor); i >= 0 {
			return s.blameLostPeer(lost[i], rank)
		}
	}
	return s.ranks[rank].failure
}

func (s *statusTable) hasFailed(rank int) bool { return s.ranks[rank].failure != nil }

// unaccountedFor reports whether gorun has seen neither the exit nor the Finalize of a peer that
// some rank has lost. That happens when the peer is unreachable, or has died under a wrapper script
// that is still running.
func (s *statusTable) unaccountedFor(peer int) bool {
	return !s.ranks[peer].exited && !s.ranks[peer].finalized
}

// blameLostPeer returns rank's failure, with a reason that first names peer, which is unaccounted
// for and so has no exit code of its own.
func (s *statusTable) blameLostPeer(peer, rank int) *Error {
	failure := s.ranks[rank].failure
	return newError(failure.Code, "%s died or became unreachable, and then %s", s.rankName(peer), failure.Reason)
}
