package mpi

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/pml"
)

// A View is some elements of a slice, such as a column of a matrix, the ghost cells of a mesh or one
// field of many structs. It takes the place of a derived datatype in MPI. Its elements are sent or
// received as if they were side by side, so the other rank may use any view or slice with as many
// elements. They are packed a fragment at a time, so the extra memory is bounded.
//
// [ViewOf], [Strided], [Subarray], [Indexed], [Blocks] and [Field] make a view, and [View.Select]
// makes a view of a view. Making one works out where its elements are, so make it once and use it
// any number of times. If its arguments were bad, each use returns the error. A view may have an
// element twice, but can then only be read from.
type View datatype.SealedView

func sealView(b pml.Buffer, err error) View { return View(datatype.SealView(b, err)) }

// open returns the view as a buffer to read from, or an ErrInvalidArgument.
func (v View) open() (pml.Buffer, error) {
	b, err := datatype.SealedView(v).Open()
	return b, asInvalid(err)
}

// openToWrite is open for a view that is received into.
func (v View) openToWrite() (pml.Buffer, error) {
	b, err := datatype.SealedView(v).OpenToWrite()
	return b, asInvalid(err)
}

// ViewOf returns a view of all of buf, for the calls that take only views, and for [View.Select].
func ViewOf[T any](buf []T) View {
	t := datatype.Of[T]()
	return sealView(datatype.Buffer(buf, t), t.Err)
}

// Strided returns a view of count blocks of buf, like MPI_Type_vector. Each block has length
// elements, and starts stride elements after the start of the block before. Column j of a row-major
// matrix m is Strided(m[j:], rows, 1, columns).
func Strided[T any](buf []T, count, length, stride int) View {
	return ViewOf(buf).Select(layout.Strided(count, length, stride))
}

// Subarray returns a view of a box within a multidimensional array, like MPI_Type_create_subarray.
// The array is stored in buf in row-major order, and has the extents sizes. The box has the extents
// subsizes, and its first element is at the coordinates starts.
func Subarray[T any](buf []T, sizes, subsizes, starts []int) View {
	room := len(buf)
	for _, size := range sizes {
		if size < 1 || size > room {
			return badView("a buffer of %d elements holds no array of %v", len(buf), sizes)
		}
		room /= size
	}
	return ViewOf(buf).Select(layout.Subarray(sizes, subsizes, starts))
}

// Indexed returns a view of the elements of buf that have the given indexes, in the order given. It
// does not keep the indexes.
func Indexed[T any](buf []T, indexes []int) View { return ViewOf(buf).Select(layout.Indexed(indexes)) }

// Blocks returns a view of lengths[i] elements of buf from each starts[i] on, like
// MPI_Type_indexed. It keeps neither starts nor lengths.
func Blocks[T any](buf []T, starts, lengths []int) View {
	return ViewOf(buf).Select(layout.Blocks(starts, lengths))
}

// Field returns a view of one field of each struct in buf. The function field says which, by
// returning its address:
//
//	mpi.Field(particles, func(p *Particle) *float64 { return &p.Mass })
//
// The view's elements have the field's type, which must hold no pointers. The other fields may.
func Field[S, F any](buf []S, field func(*S) *F) View {
	t := datatype.Of[F]()
	switch {
	case field == nil:
		return badView("the function that chooses the field is nil")
	case t.Err != nil || len(buf) == 0:
		return ViewOf([]F(nil))
	}
	first, size := unsafe.Pointer(&buf[0]), unsafe.Sizeof(buf[0])
	offset := uintptr(unsafe.Pointer(field(&buf[0]))) - uintptr(first)
	if offset >= size || offset+uintptr(t.Size) > size {
		return badView("the function that chooses the field must return an address within the struct that it is given")
	}
	return sealView(datatype.Field(first, len(buf), int(size), int(offset), &t.Type))
}

// badView returns a view whose every use gives an ErrInvalidArgument with a formatted explanation.
func badView(format string, args ...any) View {
	return sealView(pml.Buffer{}, fmt.Errorf(format, args...))
}

// Select returns a view of the elements that l chooses from v's. Position 0 of l is v's first
// element, and so on.
func (v View) Select(l layout.Layout) View {
	b, err := datatype.SealedView(v).Open()
	if err != nil {
		return sealView(b, err)
	}
	chosen, err := datatype.SealedLayout(l).Open()
	if err != nil {
		return sealView(b, err)
	}
	return sealView(datatype.Select(b, chosen))
}

// Len returns the number of elements in the view, or zero if it was made from bad arguments.
func (v View) Len() int {
	b, err := datatype.SealedView(v).Open()
	if err != nil {
		return 0
	}
	return len(b.Bytes) / b.Type.Size
}

// Send sends the view's elements to rank dst, as the function [Send] sends a slice.
func (v View) Send(ctx context.Context, c *Comm, dst, tag int) error {
	b, err := v.open()
	return c.send(ctx, opSend, &b, err, dst, tag)
}

// Recv receives a message into the view's elements, as the function [Recv] does into a slice.
func (v View) Recv(ctx context.Context, c *Comm, src, tag int) (Status, error) {
	b, err := v.openToWrite()
	return c.receive(ctx, &b, err, src, tag)
}

// Isend starts a [View.Send]. Leave the elements unchanged until the request is complete.
func (v View) Isend(c *Comm, dst, tag int) Request {
	b, err := v.open()
	return c.start(opIsend, &b, err, dst, tag)
}

// Irecv starts a [View.Recv]. Do not read or write the elements until the request is complete.
func (v View) Irecv(c *Comm, src, tag int) Request {
	b, err := v.openToWrite()
	return c.start(opIrecv, &b, err, src, tag)
}

// SendInit prepares a [View.Isend] that can be started many times.
func (v View) SendInit(c *Comm, dst, tag int) Persistent {
	b, err := v.open()
	return newPersistent(c, opIsend, b, err, dst, tag)
}

// RecvInit prepares a [View.Irecv] that can be started many times.
func (v View) RecvInit(c *Comm, src, tag int) Persistent {
	b, err := v.openToWrite()
	return newPersistent(c, opIrecv, b, err, src, tag)
}
