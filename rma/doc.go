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
// Put, Get and Accumulate only start their work. Their buffers are in use until [Remote.FlushLocal]
// or [Remote.Flush] has succeeded. They may take effect in any order, with two exceptions: one
// rank's accumulations on a segment keep their order, and a notification never overtakes what its
// sender wrote to the segment before it.
//
// Accumulate, FetchAdd and CompareAndSwap are atomic with one another, element by element,
// whichever transports they come over. They are not atomic with Put, or with the owner's own loads
// and stores; to take part, the owner can open its own segment. If a rank dies in the middle of an
// atomic operation, later atomic operations on that segment give [mpi.ErrPeerFailed].
//
// # Windows
//
// A [Window] is a segment on every rank of a communicator, with MPI's two ways of ordering access:
// [Window.Fence] and [Window.Lock].
package rma

// For readers of the source: this package checks arguments, turns elements into bytes and a
// communicator's ranks into the job's, and words the errors. Package internal/onesided does the work.
//
//	segment.go  the owner's side of a segment
//	remote.go   the operations of other ranks on it
//	window.go   windows, built from a segment on each rank and a communicator of their own
//	checks.go   the checks for nil handles and finalized ranks
//	errors.go   the errors
