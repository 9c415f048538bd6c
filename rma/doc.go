// Package rma provides one-sided communication (remote memory access): a rank opens memory to other
// ranks, which read and write it while that rank does something else.
//
// Every call is safe from any goroutine. Offsets and lengths count elements, not bytes.
//
// # Segments
//
// A rank makes a [Segment] whenever it likes, with [Alloc] or [Bind], and registers it with the
// ranks that need it. They then [Open] the segment by its owner's rank and its id, and use [Put],
// [Get], [Accumulate], [FetchAdd] and [CompareAndSwap]. [PutNotify] and [Segment.WaitNotify] tell
// the owner that data has arrived.
//
// [GetAccumulate] and [FetchAndOp] also return what the target held. [PutView] and its kin work on
// elements that have gaps, at either end.
//
// Put, Get, Accumulate, GetAccumulate and their forms for views only start their work. Their buffers
// are in use until [Remote.FlushLocal] or [Remote.Flush] has succeeded; [Rput] and its kin return a
// request instead. They may take effect in any order, with two exceptions: one rank's accumulations on
// a segment keep their order, and a notification never overtakes what its sender wrote to the segment
// before it.
//
// Accumulations, FetchAndOp, FetchAdd and CompareAndSwap are atomic with one another, element by
// element, whichever transports they come over. They are not atomic with Put, or with the owner's own
// loads and stores; to take part, the owner can open its own segment. If a rank dies in the middle of
// an atomic operation, later atomic operations on that segment give [mpi.ErrPeerFailed]. An element
// of more than 16 bytes, which only Replace and NoOp take, may be copied in parts, each of them atomic.
//
// # Windows
//
// A [Window] is a segment on every rank of a communicator, with MPI's three ways of ordering
// access: [Window.Fence] for all ranks, [Window.Post] and [Window.Start] between neighbors, and
// [Window.Lock] without the target. [Window.Attach] adds memory to a window, and the ranks of an
// [AllocSharedWindow] can use each other's parts as slices.
package rma

// For readers of the source: this package checks arguments, turns elements into bytes and a
// communicator's ranks into the job's, and words the errors. Package internal/onesided does the work.
//
//	segment.go  the owner's side of a segment
//	remote.go   the operations of other ranks on it
//	fetch.go    those that accumulate and fetch
//	view.go     those on views
//	request.go  those that return a request
//	window.go   windows, built from a segment on each rank and a communicator of their own
//	lock.go     their locks
//	epoch.go    post, start, complete and wait
//	dynamic.go  memory that is attached to a window
//	shared.go   windows in memory that all their ranks map
//	checks.go   the checks for nil handles and finalized ranks
//	errors.go   the errors
