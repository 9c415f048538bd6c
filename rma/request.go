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
	return r.request(rank.Rput, "Rput", func() error {
		at, err := r.byteOffset(offset, len(src))
		if err != nil {
			return err
		}
		return r.handle.Put(datatype.Bytes(src), at)
	})
}

// Rget is a [Get] with a request, which completes when dst holds the data. See [Rput].
func Rget[T any](r *Remote[T], dst []T, offset int) mpi.Request {
	return r.request(rank.Rget, "Rget", func() error {
		at, err := r.byteOffset(offset, len(dst))
		if err != nil {
			return err
		}
		return r.handle.Get(datatype.Bytes(dst), at)
	})
}

// Raccumulate is an [Accumulate] with a request, which completes when src may be changed. See [Rput].
func Raccumulate[T any](r *Remote[T], src []T, offset int, op func() mpi.Op[T]) mpi.Request {
	return r.request(rank.Raccumulate, "Raccumulate", func() error { return accumulate(r, src, offset, op) })
}

// RgetAccumulate is a [GetAccumulate] with a request, which completes when result holds the previous
// values. See [Rput].
func RgetAccumulate[T any](r *Remote[T], src, result []T, offset int, op func() mpi.Op[T]) mpi.Request {
	return r.request(rank.RgetAccumulate, "RgetAccumulate", func() error { return getAccumulate(r, src, result, offset, op, nil) })
}

// request calls start, and returns the request of that call.
func (r *Remote[T]) request(call rank.Operation, op string, start func() error) mpi.Request {
	if r.isNil() {
		return rank.NewRequest[mpi.Request]((*mpi.Comm)(nil), call, 0, r.wrap(op, errNoHandle))
	}
	var id pml.ID
	failures := r.handle.Failures()
	err := start()
	if err == nil {
		id, err = r.handle.Request(failures)
	}
	return rank.NewRequest[mpi.Request](r.comm, call, id, r.wrap(op, err))
}
