package datatype

import "github.com/gorun-mpi/mpi/pml"

// Reorder returns a view of all the elements of the view b, in the order that lists their indexes. It is
// [Select] for a view that is used once: it makes no new list of runs, and costs more to pack instead.
func Reorder(b pml.Buffer, order *Layout) (pml.Buffer, error) {
	if b.Type.Layout == nil {
		return Select(b, order)
	}
	typ := &pml.Type{Signature: b.Type.Signature, Size: b.Type.Size, Layout: &reordered{b, order}}
	return pml.Buffer{Bytes: b.Bytes, Type: typ}, nil
}

// A reordered is the pml.Layout of such a view.
type reordered struct {
	view  pml.Buffer
	order *Layout
}

// Pack implements pml.Layout.
func (r *reordered) Pack(part, _ []byte, offset int) {
	for at, length := range r.order.Runs(r.view.Type.Size, offset, len(part)) {
		Pack(part[:length], r.view, at)
		part = part[length:]
	}
}

// Unpack implements pml.Layout.
func (r *reordered) Unpack(_, part []byte, offset int) {
	for at, length := range r.order.Runs(r.view.Type.Size, offset, len(part)) {
		Unpack(r.view, part[:length], at)
		part = part[length:]
	}
}
