// Package mpiio reads and writes one file from many ranks, in the manner of MPI-IO. Package npy builds
// on it, to save and load a distributed array in one call.
//
// The ranks of a communicator [Open] a file together. A read or write then takes an [mpi.View] for the
// elements in memory ([mpi.ViewOf] makes one of a slice), and a [Position] for where they are in the
// file: side by side at an offset, or scattered as a layout says, such as the rank's box in a global
// array. Elements are stored as they are in memory, in the machine's byte order.
//
//	             alone                collectively
//	blocking     ReadAt, WriteAt      ReadAtAll, WriteAtAll
//	nonblocking  IreadAt, IwriteAt    IreadAtAll, IwriteAtAll
//	appending    ReadShared,          ReadOrdered,
//	             WriteShared          WriteOrdered
//
// Prefer the collective calls: they gather the ranks' small pieces into large reads and writes.
//
// # Order
//
// Every call is safe from any goroutine. All ranks must make the same collective calls on a file in the
// same order; if they do not, all get [mpi.ErrMismatch]. A collective call returns once it is finished
// on every rank.
//
// Writes to different bytes never disturb each other. Where writes that are under way at once overlap,
// each byte comes from one of them. Ranks on one host see each other's finished writes at once. Between
// hosts that is up to the file system: after [File.Sync] it holds on most, and on NFS after the reader
// has opened the file again.
//
// # Errors
//
// An error is an [*mpi.Error] that names the file, and wraps the system's error, so errors.Is works with
// [io/fs.ErrNotExist] or [syscall.ENOSPC]. If a collective call fails on one rank, every rank gets that
// error, and the file can still be used. A death, a cancellation or a Close that only some ranks call
// instead fails all later collective calls on the file; [File.Close] then still releases it. After a
// cancelled call at the shared pointer, the pointer may have moved.
package mpiio

// For readers of the source: this package names the calls and words the errors. Package internal/fileio
// does the work.
//
//	file.go      Open, Close, and the other calls on the whole file
//	position.go  where elements are in a file
//	access.go    reads and writes
