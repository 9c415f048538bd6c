// Package binding implements MPI's C functions. It looks up handles, checks arguments and converts them,
// and leaves the work to the layers below package mpi. It has no cgo: C's pointers arrive as numbers, and
// calls back into C go through [Callbacks].
//
// A C function puts its arguments in a [Call] for [Enter]. The generated function of the same name then
// has a decoder turn them into Go values, and calls its namesake in camel case: MPI_Comm_dup calls commDup.
// That returns an error, which is raised on the call's communicator, window or file.
//
// Lengths are in bytes throughout, so the PML's types here have the size 1.
//
// The way in:
//
//	enter.go, functions.go   from C to the implementation; the second is generated
//	decoder.go               handles and pointers, checked
//	values.go                C's integers, arrays and strings
//	handles.go               the tables of objects
//	errors.go, errhandler.go error codes, and what becomes of an error
//	process.go               MPI_Init, MPI_Finalize and the rank's state
//	memory.go                MPI_Alloc_mem
//
// Messages:
//
//	data.go                  a buffer, count and datatype
//	send.go, receive.go      point-to-point calls; sendrecv.go has those that do both
//	bsend.go, partitioned.go buffered and partitioned sends
//	request.go, wait.go      requests, and their completion
//	generalized.go           requests that the program completes
//	status.go                statuses
//
// Collectives:
//
//	collective.go            the blocking, nonblocking and persistent forms
//	blocks.go                their buffers
//	movement.go              those that only move data; neighbor.go those on a topology
//	reduction.go             those that combine it
//	op.go, builtinops.go     operations
//
// Objects:
//
//	datatype.go              datatypes; constructors.go makes them, and fortran.go those of Fortran's kinds
//	pack.go                  packing
//	group.go, comm.go        groups and communicators; comm_create.go makes communicators
//	cart.go, graph.go        topologies
//	attribute.go, info.go    attributes, and info objects
//	name.go                  the names of objects
//	window.go                windows; epoch.go synchronizes them, and rma.go accesses them
//	file.go                  files; fileview.go has views and pointers, and fileaccess.go reads and writes
package binding
