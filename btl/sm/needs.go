package sm

import (
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// Sizes are those that the transport's needs follow from.
type Sizes struct {
	Ranks                    int // on this host
	EagerLimit, FragmentSize int // of a frame, in bytes
	QueueDepth               int // slots in the ring to each peer
	PipelineDepth            int // blocks lent to one peer at a time; 0 to suit the caches
}

const (
	// cachesInPool is the pool's size in L2 caches. One peer may hold half of it: an
	// eighth in given blocks, so that a pair's together fill one cache, and the rest
	// in lent ones, each of which has left that cache when it is next written.
	cachesInPool = 4
	givenShare   = 8

	// The pool shrinks as the rings grow, to keep a rank's file within fileBytes.
	fileBytes      = 6 << 20
	leastPoolBytes = 2 << 20

	// Every pair pays for its rings, so they carry only short bodies. What the pool calls
	// a ring's messages is its overrun, which has to hold just one.
	ringBody     = 512
	ringMessages = 2
)

// Needs returns what the transport asks of the pool.
func Needs(s Sizes) mpool.Needs {
	needs := mpool.Needs{
		Peers: s.Ranks - 1, EagerLimit: s.EagerLimit, RingBody: ringBody, RingMessages: ringMessages,
		FragmentSize: wholeLines(max(s.FragmentSize, s.EagerLimit)), QueueDepth: s.QueueDepth,
		Fragments: s.PipelineDepth * givenShare / (givenShare/2 - 1), // so that one peer's lent blocks are that many
	}
	if s.PipelineDepth == 0 {
		l2, l3 := cpu.Caches()
		rings := needs.Peers * (s.QueueDepth*cacheLine + ringMessages*(ringBody+2*cacheLine))
		pool := min(cachesInPool*l2, l3/2, max(fileBytes-rings, leastPoolBytes))
		needs.Fragments = max(pool/max(needs.FragmentSize, 1), givenShare)
	}
	return needs
}
