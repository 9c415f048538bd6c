// Package mpi passes messages between the processes of a parallel job, in the manner of MPI.
//
// A program hands its work to [Main], and is started with gorun:
//
//	gorun -n 4 ./myprogram
//
// Started without gorun, the program is a job of one rank. Package mpitest runs the same code
// inside go test. Package rma adds one-sided communication, mpiio parallel files, and npy checkpoints
// of distributed arrays.
//
// # Buffers
//
// A message is a slice of any element type that holds no pointers: numbers, bools, and arrays and
// structs of them. The Go type takes the place of an MPI datatype. Sender and receiver must agree
// on the kinds and offsets in the type, but not on names: [3]float64 matches three float64, and int
// matches int64. Bytes match any type, provided that they make whole elements. A [View] stands for
// elements of a slice that are not side by side.
//
// # Goroutines and contexts
//
// Every call is safe from any goroutine, and a blocked call costs neither a thread nor CPU time. A
// blocking call never returns while its buffer is still in use: when its context ends, an operation
// that has not matched is withdrawn, and an operation that has matched runs to its end. So a
// message is delivered or cancelled, never both. Withdrawing a long or synchronous send takes an
// answer from the receiver, so a stopped receiver can hold the send past its deadline.
//
// # Collectives
//
// Every rank of a communicator must make the same collective calls on it, in the same order and
// with arguments that agree; if they do not, at least one rank gets [ErrMismatch].
//
// A collective that fails or is cancelled leaves the ranks out of step, so later collectives on
// that communicator return [ErrBroken]. The same happens if only some ranks can start a collective,
// because the others have a bad argument or a context that has ended. If no rank can start it, the
// communicator stays usable.
//
// The collectives have nonblocking forms, such as [Iallreduce], which advance in the background and
// borrow all their slices until the request is complete, and persistent forms, such as
// [AllreduceInit].
//
// # Errors
//
// An operation that fails returns an [*Error], which wraps one of this package's sentinel errors;
// test for them with errors.Is. Calls after [Comm.Finalize] give [ErrFinalized]. Calls with a
// handle that is nil or freed give [ErrInvalidArgument] or [ErrInvalidRequest].
package mpi

// For readers of the source: this package is a thin typed layer. A call checks its arguments, turns
// its slices into bytes and a type signature, and hands them to the progress engine (messages) or
// to package coll (collectives). On the way back it turns the result into a Status or an Error.
//
//	init.go                    Main, Init, Finalize and Abort
//	comm.go, comm_create.go    the communicator; Dup, Split and Free
//	group.go                   groups, and Create
//	intercomm.go               intercommunicators; intercomm_check.go checks their collectives
//	intercomm_create.go        IntercommCreate, and the exchange between its leaders
//	cart.go, dims.go           Cartesian topologies
//	graph.go                   graph topologies
//	recovery.go                fault tolerance: Revoke, Agree, Shrink and Kill
//
//	send.go, recv.go           point-to-point calls; start here
//	envelope.go                their argument checks, fast path and Status
//	request.go                 requests
//	wait.go, wait_some.go      the waits and tests for all of them, and for some
//	probe.go, recv_alloc.go    probes, and the receives built on a matched probe
//	persistent.go, view.go     persistent requests; noncontiguous buffers
//	bsend.go, partitioned.go   buffered sends; partitioned sends and receives
//	gob.go                     messages of arbitrary Go values
//
//	collective.go              blocking collectives
//	collective_nonblocking.go  nonblocking collectives
//	collective_persistent.go   persistent collectives
//	collective_alloc.go        collectives that allocate their result
//	collective_view.go         collectives on views; collective_view_call.go describes the views
//	gob_collective.go          collectives on arbitrary Go values
//	neighbor.go, sparse.go     neighborhood collectives; SparseExchange
//	collective_call.go         the path from each of those to package coll
//	collective_check.go        their argument checks
//	op.go                      reduction operations
//
//	alloc.go, counters.go      shared memory; traffic counters
//	errors.go, operation.go    errors, and the names of calls in them
