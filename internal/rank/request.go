package rank

import "github.com/gorun-mpi/mpi/pml"

// Packages rma and mpiio return an mpi.Request for their nonblocking calls, but package mpi must
// export no way to make one. So it leaves its constructor here.

// An Operation is a nonblocking call of a package beside mpi.
type Operation uint8

// The operations, and then their number.
const (
	Rput Operation = iota
	Rget
	Raccumulate
	RgetAccumulate
	IreadAt
	IwriteAt
	IreadAtAll
	IwriteAtAll

	Operations
)

// String returns the name that the call's errors have.
func (op Operation) String() string {
	return [Operations]string{
		"rma.Rput", "rma.Rget", "rma.Raccumulate", "rma.RgetAccumulate",
		"mpiio.IreadAt", "mpiio.IwriteAt", "mpiio.IreadAtAll", "mpiio.IwriteAtAll",
	}[op]
}

// newRequest is the function that was given to ProvideRequests. Its type names *mpi.Comm and
// mpi.Request, which this package cannot.
var newRequest any

// ProvideRequests sets the function behind NewRequest. Package mpi calls it as it is initialized.
func ProvideRequests[Request, Comm any](f func(Comm, Operation, pml.ID, error) Request) {
	newRequest = f
}

// NewRequest returns the request for an operation on the communicator c. If err is nil, the request
// stands for id, and its status has the Count of id's result. Otherwise the operation could not
// start, and the request is complete with err.
func NewRequest[Request, Comm any](c Comm, op Operation, id pml.ID, err error) Request {
	return newRequest.(func(Comm, Operation, pml.ID, error) Request)(c, op, id, err)
}
