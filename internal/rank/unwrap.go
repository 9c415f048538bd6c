package rank

import "github.com/gorun-mpi/mpi/internal/coll"

// The packages beside mpi, such as rma and metrics, take a *mpi.Comm and need the Runtime
// behind it, but a Comm must export nothing that leads there. So a Comm embeds a Handle
// under an unexported name. That gives it an unexported method of this package, which
// only Unwrap can call.

// A Handle holds what Unwrap returns for the communicator that embeds it.
type Handle struct {
	runtime    *Runtime
	coll       *coll.Comm
	worldRanks []int32
}

// NewHandle returns the handle for a communicator on rt. worldRanks has the number in the job
// of each of its ranks, and must not change.
func NewHandle(rt *Runtime, c *coll.Comm, worldRanks []int32) Handle {
	return Handle{rt, c, worldRanks}
}

func (h *Handle) contents() *Handle { return h }

// A Communicator is a pointer to a struct that embeds a Handle: in practice, a *mpi.Comm.
type Communicator interface {
	comparable
	contents() *Handle
}

// Unwrap returns the runtime and the ranks that the communicator's handle was made from, or nils
// for a communicator that is nil or zero.
func Unwrap[C Communicator](c C) (rt *Runtime, worldRanks []int32) {
	var none C
	if c == none {
		return nil, nil
	}
	return c.contents().runtime, c.contents().worldRanks
}

// Collectives returns the state of a communicator's collectives. The communicator must not be nil.
func Collectives[C Communicator](c C) *coll.Comm { return c.contents().coll }
