package sm

import (
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// Sizes are the settings from which [Needs] works out how much memory the transport takes.
type Sizes struct {
	Ranks                    int // on this host
	EagerLimit, FragmentSize int // of a frame, in bytes
	QueueDepth               int // slots in the ring to each peer
	PipelineDepth            int // blocks lent to one peer at a time; 0 to suit the caches
}

const (
	// The pool is as large as cachesInPool L2 caches, and one peer may hold half of it.
	//
	// Up to 1/givenShare of the pool may be given to that peer, so the given blocks of a pair's two
	// directions together fill one cache. The rest of its half is lent. That is more than a cache,
	// so a lent block has left the cache by the time it is next written.
	cachesInPool = 4
	givenShare   = 8

	// The pool shrinks as the rings grow, to keep a rank's file within fileBytes, but the rings
	// never push it below leastPoolBytes.
	fileBytes      = 6 << 20
	leastPoolBytes = 2 << 20

	// Every pair of ranks pays for two rings, so a ring carries bodies of only ringBody bytes.
	// mpool's RingMessages sizes the ring's overrun (see [ring]), which has to hold just one frame;
	// ringMessages is the least that mpool accepts.
	ringBody     = 512
	ringMessages = 2
)

// Needs returns what the transport asks of its shared-memory file, for [mpool.Plan]. What mpool
// calls fragments are this package's blocks.
func Needs(s Sizes) mpool.Needs {
	needs := mpool.Needs{
		Peers: s.Ranks - 1, EagerLimit: s.EagerLimit, RingBody: ringBody, RingMessages: ringMessages,
		FragmentSize: wholeLines(max(s.FragmentSize, s.EagerLimit)), QueueDepth: s.QueueDepth,
		// A peer may hold 1/2 of the pool, and 1/8 is given, so PipelineDepth is the other 3/8.
		Fragments: s.PipelineDepth * givenShare / (givenShare/2 - 1),
	}
	if s.PipelineDepth == 0 {
		l2, l3 := cpu.Caches()
		rings := needs.Peers * (s.QueueDepth*cacheLine + ringMessages*(ringBody+2*cacheLine))
		pool := min(cachesInPool*l2, l3/2, max(fileBytes-rings, leastPoolBytes))
		needs.Fragments = max(pool/max(needs.FragmentSize, 1), givenShare)
	}
	return needs
}
