package rma

import (
	"cmp"
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/mpierr"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/pml"
)

// PutView is a [Put] of a view's elements, to the positions in the segment that target lists. The view
// must have as many elements, and they must be of the segment's type.
func PutView[T any](r *Remote[T], src mpi.View, target layout.Layout) error {
	return r.wrap("PutView", r.accessViews(&src, nil, target, reduce.Op{}))
}

// GetView is a [Get] into a view's elements, from the positions in the segment that target lists.
func GetView[T any](r *Remote[T], dst mpi.View, target layout.Layout) error {
	return r.wrap("GetView", r.accessViews(nil, &dst, target, reduce.Op{}))
}

// AccumulateView is an [Accumulate] of a view's elements, into the positions in the segment that target
// lists. Unlike the target of a [PutView], that may have a position several times.
func AccumulateView[T any](r *Remote[T], src mpi.View, target layout.Layout, op func() mpi.Op[T]) error {
	return r.wrap("AccumulateView", r.accumulateViews(&src, nil, target, builtinOf(op)))
}

// GetAccumulateView is a [GetAccumulate] with the arguments of [AccumulateView]. The two views must have
// no element in common.
func GetAccumulateView[T any](r *Remote[T], src, result mpi.View, target layout.Layout, op func() mpi.Op[T]) error {
	return r.wrap("GetAccumulateView", r.accumulateViews(&src, &result, target, builtinOf(op)))
}

// accumulateViews is accessViews for an accumulation.
func (r *Remote[T]) accumulateViews(source, result *mpi.View, target layout.Layout, op reduce.Op) error {
	switch {
	case op.ID <= reduce.User:
		return errNotBuiltin
	case op.ID == reduce.NoOp && result != nil:
		source = nil
	}
	return r.accessViews(source, result, target, op)
}

// accessViews checks and starts an operation on views. Source or result may be nil, and op zero.
func (r *Remote[T]) accessViews(source, result *mpi.View, target layout.Layout, op reduce.Op) error {
	if r.isNil() {
		return errNoHandle
	}
	positions, err := datatype.SealedLayout(target).Open()
	if err != nil {
		return mpierr.Invalid("the target: %v", err)
	}
	low, high := positions.Bounds()
	if high > r.length {
		return fmt.Errorf("%w: the target has position %d, of %d", ErrOutOfRange, high-1, r.length)
	}
	t := &datatype.Of[T]().Type
	a := onesided.Access{Bytes: positions.Len() * t.Size, Target: positions, Type: t, Op: op}
	var sourceErr, resultErr error
	if source != nil {
		a.Source, sourceErr = openView(datatype.SealedView.Open, *source, positions, t)
	}
	if result != nil {
		a.Result, resultErr = openView(datatype.SealedView.OpenToWrite, *result, positions, t)
	}
	switch isPut := op.ID == 0 && source != nil; {
	case sourceErr != nil || resultErr != nil:
		return cmp.Or(sourceErr, resultErr)
	case isPut && !positions.Distinct():
		return mpierr.Invalid("the target: %v", datatype.ErrRepeats)
	case source != nil && result != nil && datatype.SurelyOverlap(a.Source, a.Result):
		return mpierr.Invalid("src and result overlap")
	case op.ID != 0 || !positions.Contiguous():
	case isPut && a.Source.Type.Layout == nil: // without gaps, a device can do it
		return r.handle.Put(a.Source.Bytes, low*t.Size)
	case !isPut && a.Result.Type.Layout == nil:
		return r.handle.Get(a.Result.Bytes, low*t.Size)
	}
	return r.handle.Access(&a)
}

// openView opens a view, and checks that it suits those positions in a segment of type t.
func openView(open func(datatype.SealedView) (pml.Buffer, error), v mpi.View, positions *datatype.Layout, t *pml.Type) (pml.Buffer, error) {
	b, err := open(datatype.SealedView(v))
	switch {
	case err != nil:
		return b, mpierr.Invalid("%v", err)
	case !datatype.Match(b.Type, t):
		return b, fmt.Errorf("%w: it holds %s, and the view %s", mpi.ErrTypeMismatch, datatype.Describe(t.Signature), datatype.Describe(b.Type.Signature))
	case len(b.Bytes)%t.Size != 0 || len(b.Bytes)/t.Size != positions.Len():
		return b, mpierr.Invalid("the view has %d elements of %d bytes, and the target %d of %d", len(b.Bytes)/b.Type.Size, b.Type.Size, positions.Len(), t.Size)
	}
	return b, nil
}
