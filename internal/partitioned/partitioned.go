// Package partitioned implements partitioned communication (MPI_Psend_init and MPI_Precv_init): a
// persistent message whose parts leave as each becomes ready.
//
// A [Sender] and a [Receiver] find each other once. The sender's first message is a setup, which
// matches as any message does, but in a context of its own. It says how the buffer is divided, and
// which tags the sender has set aside. From then on each of the sender's partitions is an ordinary
// message in a second context, under its own tag. So partitions may leave in any order, each goes
// straight to its place, and one round's cannot overtake the last's.
//
// A round is one Start and its request, which is a promise that the last message completes. The
// engine's lock guards all state.
//
// sender.go and receiver.go have the two ends.
package partitioned

import (
	"errors"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/diag/ranges"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// The errors of calls that come at the wrong time.
var (
	ErrActive   = errors.New("the request of the last Start is not complete")
	ErrInactive = errors.New("no round is under way: call Start first")
	ErrReady    = errors.New("the partition is ready already")
)

// Config holds the arguments of either end, which the caller has checked.
type Config struct {
	Engine      *progress.Engine
	Rounds      *atomic.Int32 // counts those under way, for which a freed communicator's contexts stay open
	Setup       pml.Envelope  // the program's peer and tag, in the context for setups
	DataContext uint64
	Buffer      pml.Buffer // contiguous
	Partitions  int        // at least one; they divide the buffer equally
}

// A setup is what a sender tells its receiver.
type setup struct{ FirstTag, Partitions, PartitionBytes int64 }

// A round is the state that both ends keep from a Start until its request completes.
type round struct {
	request  pml.ID
	marked   []bool // by the sender's partition: ready, or arrived
	unmarked int
	inFlight int   // messages that have started and not ended
	err      error // of the first that failed
}

// begin starts a round, for which request is the promise.
func (r *round) begin(request pml.ID) {
	clear(r.marked)
	*r = round{request: request, marked: r.marked, unmarked: len(r.marked)}
}

// describeUnmarked lists the partitions that are not marked.
func (r *round) describeUnmarked() string {
	var unmarked []int
	for i, marked := range r.marked {
		if !marked {
			unmarked = append(unmarked, i)
		}
	}
	return ranges.List(unmarked)
}

// partition returns the envelope and the buffer of one of the sender's partitions.
func (c *Config) partition(s *setup, i int) (pml.Envelope, pml.Buffer) {
	n := int(s.PartitionBytes)
	return pml.Envelope{Context: c.DataContext, Peer: c.Setup.Peer, Tag: int32(s.FirstTag) + int32(i)},
		pml.Buffer{Bytes: c.Buffer.Bytes[i*n:][:n], Type: c.Buffer.Type}
}
