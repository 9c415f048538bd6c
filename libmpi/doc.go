// Package libmpi gives a Go program MPI's C interface, on the runtime that package mpi uses. Import it if
// the program calls, through cgo, a C library that was built for MPICH. The library's MPI calls then come
// to gorun, and [Handle] turns a communicator into the MPI_Comm that it takes:
//
//	handle, err := libmpi.Handle(c)
//	C.solve(C.MPI_Comm(handle))
//
// The program joins and leaves the job with [mpi.Main], or Init and Finalize, as ever. In between, MPI_Init
// and MPI_Finalize do nothing. The package needs Linux and cgo, and does not work under mpitest, whose
// ranks share a process.
//
// Programs in other languages get the same interface from `gorun --libmpi` or `gorun cc`; see
// docs/libmpi.md.
package libmpi

// For readers of the source:
//
//	mpi.table          every function, type and constant; the generated files come from it
//	include/mpi.h      the header (generated)
//	functions.c        the C functions that enter Go (generated), through front.c
//	local.c, fast.h    those that need not
//	threads.c          what keeps a thread's signals working; abort.c lets their handlers abort
//	internal/binding   handles, checks and conversions, in Go
//	internal/typemap   datatypes, down to the layouts of package datatype
//	internal/bridge    the cgo between those and C
//	internal/loader    what libmpi.so.12 has beside the C files here
//	internal/shared    libgorun.so, which that loads

//go:generate go run ./internal/generate
