// Package mpi passes messages between the processes of a parallel job, in the
// manner of MPI.
//
// A program hands its work to [Main], and is started with gorun:
//
//	gorun -n 4 ./myprogram
//
// Started on its own it is a job of one rank. Package mpitest runs the same code
// inside go test.
//
// # Buffers
//
// Messages are slices of any element type that holds no pointers: numbers,
// bools, and arrays and structs of them. Sender and receiver must agree on the
// kinds and offsets in the type, but not on names: [3]float64 matches three
// float64, and int matches int64. Bytes match anything that makes whole elements.
//
// # Goroutines and contexts
//
// Every call is safe from any goroutine, and a blocked one costs neither a thread
// nor CPU time. A blocking call never returns while its buffer is still in use:
// when its context ends, an operation that has not matched is withdrawn, and one
// that has matched runs to its end. So a message is delivered or cancelled, never
// both. Withdrawing a long or synchronous send takes an answer from its receiver,
// so a stopped process can hold that call past its deadline.
//
// # Collectives
//
// Every rank of a communicator must make the same collective calls on it, in the
// same order and with arguments that agree; if they do not, at least one gets
// [ErrMismatch]. A collective that fails or is cancelled leaves the ranks out of
// step, so later ones return [ErrBroken]. So does one that only some ranks cannot
// start, for a bad argument or a context that has ended; if none can, the
// communicator stays usable. Each has a nonblocking form, such as [Iallreduce],
// which advances in the background and borrows all its slices until its request is
// complete.
//
// # Errors
//
// An operation that fails returns an [*Error], which wraps one of this package's
// sentinels; test for them with errors.Is. After [Comm.Finalize] that is
// [ErrFinalized], and with a handle that is nil or freed, [ErrInvalidArgument] or
// [ErrInvalidRequest].
package mpi
