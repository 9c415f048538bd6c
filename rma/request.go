package rma

import (
	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// Rput is a [Put] with a request, which completes when src may be changed. The data is visible at the
// target only after a flush, as for Put.
//
// Operations on one rank's segments leave in order, so such a request also waits for the caller's
// earlier operations there. It reports the failure of any on the same segment, and so does the next
// flush.
func Rput[T any](r *Remote[T], src []T, offset int) mpi.Request {
	at, err := r.byteOffset(offset, len(src))
	if err == nil {
		err = r.handle.Put(datatype.Bytes(src), at)
	}
	return r.request(rank.Rput, "Rput", err)
}

// Rget is a [Get] with a request, which completes when dst holds the data. See [Rput].
func Rget[T any](r *Remote[T], dst []T, offset int) mpi.Request {
	at, err := r.byteOffset(offset, len(dst))
	if err == nil {
		err = r.handle.Get(datatype.Bytes(dst), at)
	}
	return r.request(rank.Rget, "Rget", err)
}

// Raccumulate is an [Accumulate] with a request, which completes when src may be changed. See [Rput].
func Raccumulate[T any](r *Remote[T], src []T, offset int, op func() mpi.Op[T]) mpi.Request {
	return r.request(rank.Raccumulate, "Raccumulate", accumulate(r, src, offset, op))
}

// RgetAccumulate is a [GetAccumulate] with a request, which completes when result holds the previous
// values. See [Rput].
func RgetAccumulate[T any](r *Remote[T], src, result []T, offset int, op func() mpi.Op[T]) mpi.Request {
	return r.request(rank.RgetAccumulate, "RgetAccumulate", getAccumulate(r, src, result, offset, op))
}

// request returns the request for the call op, which has just started or has failed with err.
func (r *Remote[T]) request(call rank.Operation, op string, err error) mpi.Request {
	var c *mpi.Comm
	var id pml.ID
	if !r.isNil() {
		c = r.comm
	}
	if err == nil {
		id, err = r.handle.Request()
	}
	return rank.NewRequest[mpi.Request](c, call, id, r.wrap(op, err))
}
