// Package onesided implements one-sided communication below the typed API of package rma. It deals
// in bytes, and in ranks as the job numbers them.
//
// Each rank has one [Service]. The rank that owns some memory (the owner, or target) makes a
// [Segment] of it with [Service.Bind], and registers the segment with other ranks. Each of those
// (an origin) then gets a [Handle] from [Service.Open], and puts, gets and accumulates through it.
//
// # The three paths
//
// Registration chooses how each origin reaches the segment:
//
//   - Direct: the origin maps the memory, and uses plain loads and stores. The memory must be in
//     the owner's shared heap, and the origin on the same host. A rank always reaches its own
//     segments directly.
//   - Device: an RDMA device reads and writes the memory. It does puts and gets, and 64-bit atomics
//     if those are coherent with the owner's processor.
//   - Messages: the origin sends frames, and the owner's progress engine does the work. This path
//     works for anything, and takes whatever the other two cannot do.
//
// # The life of a segment
//
// Register sends each origin a frameRegister with a descriptor, from which the origin builds its
// Handle, and waits for the replies. An id can be reused, so every frame and handle also carries
// the segment's generation, which its owner never uses again. A stale handle therefore cannot reach
// the id's next segment.
//
// Unbind must not return while anything can still touch the memory. It closes each path in its own
// way. The owner refuses frames from the moment that Segment.closing is set. It waits for every
// origin with a device to answer a frameRevoke, which the origin does once its transfers have
// ended. And it clears the grant of every direct origin, and waits for the accesses in progress.
//
// # Ordering and flushes
//
// An origin keeps one queue of operations for each peer, and sends from it in order. A frame waits
// until the device has finished the transfers before it, so a notification never overtakes a put.
//
// The owner does not acknowledge a write; it answers only to refuse one. Instead the origin counts
// its writes, and a flush sends that count and waits for the echo. Frames arrive in order in both
// directions, so by then the owner has seen every earlier write, and the origin every refusal.
//
// Accumulations and atomics need the segment's atomic lock, whose holder may be a stopped process.
// atomiclock.go and backlog.go explain how operations keep their order while that lock is busy.
//
// # Locks
//
// The package has no mutex of its own. The engine's lock guards the Service and all that it leads
// to, apart from atomic fields and shared memory. The PML calls Frame, Pump, Done and Failed with
// that lock held, and the other exported methods take it when they need it. The direct path does
// not need it, except to wake an owner that sleeps.
//
// The atomic lock may be taken with or without the engine's lock, but its holder takes no other
// lock. A direct access may take the engine's lock, so Unbind waits for accesses without holding it.
//
// # Files
//
//	service.go        the Service, and its state for each peer
//	wire.go           frames, descriptors and status codes
//	segment.go        the owner's calls: Bind, Register and Unbind
//	handle.go         how an origin gets a Handle, and starts an operation on either path
//	operations.go     the origin's calls: Put, Get, Accumulate, atomics and Lock
//	flush.go          waiting for those calls, and their deferred errors
//	access.go         the origin's call for views and for fetching accumulations, on the direct path
//	runs.go           the same as messages
//	send.go           turning queued operations into frames
//	receive.go        handling the frames that arrive, as owner and as origin
//	device.go         the device path
//	memory.go         the layout of shared memory, and the operations on it
//	atomiclock.go     the lock that makes accumulations and atomics atomic
//	backlog.go        frames that wait for that lock
//	notifications.go  taking and waiting for notifications
//	windowlock.go     the lock that a program takes on a window
//	shared*.go        segments in memory that all their users map, whatever the transport
//	addressspace.go   segments whose offsets are addresses, for MPI's dynamic windows
//	unwrap.go         how the C interface gets from a window to its parts
//	ids.go            the set of segment ids in use
//	race.go           annotations for the race detector
package onesided
