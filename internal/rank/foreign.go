package rank

import "github.com/gorun-mpi/mpi/internal/coll"

// MPI's C interface shares the process's Runtime with package mpi, and works on its communicators. This
// file has what it needs of that package beyond the API.

// onWorld is the function that was given to OnWorld, or nil.
var onWorld any

// OnWorld has f called with the communicator of all the job's ranks, once Init or Main has joined a job.
// Call it as a package is initialized.
func OnWorld[Comm any](f func(world Comm)) { onWorld = f }

// AnnounceWorld calls that function, unless the ranks are goroutines.
func AnnounceWorld[Comm any](rt *Runtime, world Comm) {
	if f, ok := onWorld.(func(Comm)); ok && rt.engineStarted != nil {
		f(world)
	}
}

// These may be set as a package is initialized.
var (
	OnFault       func(address uintptr) // is the progress.Config.OnFault of the process's rank
	OnPeerFailure func()                // is called with the engine locked
)

// derive is the function that was given to ProvideDerive.
var derive any

// ProvideDerive sets the function behind Derive. Package mpi calls it as it is initialized.
func ProvideDerive[Comm any](f func(parent Comm, id uint64, members *coll.Members) Comm) { derive = f }

// Derive returns a new communicator with an id that its members have agreed on, during a creation. With
// nil members it is a duplicate of parent.
func Derive[Comm any](parent Comm, id uint64, members *coll.Members) Comm {
	return derive.(func(Comm, uint64, *coll.Members) Comm)(parent, id, members)
}
