package coll

import (
	"cmp"
	"context"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// AgreeOnID returns an id for a communicator of some of c's members, as MPI_Comm_create_group needs. Only
// they call it, each during a creation: ranks lists them as ranks of the job, and me is the caller's
// index. The tag keeps apart calls that run at once.
//
// The least of their proposals spreads as in a dissemination barrier, so that none returns before all
// have begun.
func (c *Comm) AgreeOnID(ctx context.Context, ranks []int32, me int, tag int32) (uint64, error) {
	ids, t := []uint64{c.registry.NewID(), 0}, datatype.Of[uint64]()
	envelope := func(member int) pml.Envelope {
		return pml.Envelope{Context: c.context(subgroupContext), Peer: ranks[member%len(ranks)], Tag: tag}
	}
	for distance := 1; distance < len(ranks); distance *= 2 {
		to, from := envelope(me+distance), envelope(me+len(ranks)-distance)
		received, sendErr := c.registry.Engine.Exchange(ctx, to, datatype.Buffer(ids[:1], t), from, datatype.Buffer(ids[1:], t))
		if err := cmp.Or(sendErr, received.Err); err != nil {
			return 0, err
		}
		ids[0] = min(ids[0], ids[1])
	}
	return ids[0], nil
}
