// Package rma is one-sided communication: a rank opens memory to others, which
// read and write it while that rank does something else.
//
// # Segments
//
// A rank makes a [Segment] whenever it likes, with [Alloc] or [Bind], and
// registers it with the ranks that need it. They then [Open] it by its rank and
// id, and use [Put], [Get], [Accumulate], [FetchAdd] and [CompareAndSwap].
//
// Put, Get and Accumulate only start their work. Their buffers are in use until
// [Remote.FlushLocal] or [Remote.Flush] has succeeded, and their order is not
// defined, except that accumulations keep theirs and that a notification never
// overtakes what was written before it.
//
// Accumulate, FetchAdd and CompareAndSwap are atomic with one another, element by
// element, whichever transports they come over. They are not atomic with Put, or
// with the owner's own loads and stores; the owner can open its own segment. If a
// rank dies in the middle of one, later ones on that segment give [mpi.ErrPeerFailed].
//
// # Windows
//
// A [Window] is a segment on every rank of a communicator, with MPI's two ways of
// ordering access: [Window.Fence] and [Window.Lock].
//
// Every call is safe from any goroutine. Offsets and lengths count elements.
package rma
