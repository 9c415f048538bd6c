package rank

// The packages beside mpi, such as rma and metrics, take a *mpi.Comm and need the Runtime
// behind it, but a Comm must export nothing that leads there. So a Comm embeds a Handle
// under an unexported name. That gives it an unexported method of this package, which
// only Unwrap can call.

// A Handle holds what Unwrap returns for the communicator that embeds it.
type Handle struct {
	runtime    *Runtime
	worldRanks []int32
}

// NewHandle returns the handle for a communicator on rt. worldRanks has the number in the job
// of each of its ranks, and must not change.
func NewHandle(rt *Runtime, worldRanks []int32) Handle { return Handle{rt, worldRanks} }

func (h *Handle) contents() (*Runtime, []int32) { return h.runtime, h.worldRanks }

// A Communicator is a pointer to a struct that embeds a Handle: in practice, a *mpi.Comm.
type Communicator interface {
	comparable
	contents() (*Runtime, []int32)
}

// Unwrap returns what the communicator's handle was made from, or nils for a communicator
// that is nil or zero.
func Unwrap[C Communicator](c C) (rt *Runtime, worldRanks []int32) {
	var none C
	if c == none {
		return nil, nil
	}
	return c.contents()
}
