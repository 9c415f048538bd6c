package mpi

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// BcastGob returns root's value on every rank. It is a collective, and encodes the value as
// [SendGob] does, at the same cost. The root too gets a decoded copy, so that all ranks have the
// same result. On an error the result is the zero value.
func BcastGob[T any](ctx context.Context, c *Comm, value T, root int) (result T, err error) {
	err = c.runGob(ctx, "BcastGob", bcastGob(c, value, &result, root))
	return result, err
}

// GatherGob returns every rank's value, in rank order, at the root, and nil on the other ranks. It
// is a collective, and encodes the values as [SendGob] does, at the same cost. The root's own value
// is a decoded copy too.
func GatherGob[T any](ctx context.Context, c *Comm, value T, root int) (values []T, err error) {
	err = c.runGob(ctx, "GatherGob", gatherGob(c, coll.Gather, value, &values, root))
	return values, err
}

// AllgatherGob is a [GatherGob] that returns the values on every rank.
func AllgatherGob[T any](ctx context.Context, c *Comm, value T) (values []T, err error) {
	err = c.runGob(ctx, "AllgatherGob", gatherGob(c, coll.Allgather, value, &values, 0))
	return values, err
}

// ScatterGob returns root's values[i] on rank i. Only the root needs values. It is a collective, and
// encodes the values as [SendGob] does, at the same cost.
func ScatterGob[T any](ctx context.Context, c *Comm, values []T, root int) (value T, err error) {
	err = c.runGob(ctx, "ScatterGob", scatterGob(c, values, &value, root))
	return value, err
}

// IbcastGob starts a [BcastGob] of the root's *value, and returns without waiting. Every rank gets
// the result in *value; do not use that until the request is complete.
//
// The nonblocking gob collectives encode before they return, and decode as they complete. A type's
// own decoding method is then bound by the rules for the function of [NewOp]. If the request fails,
// the result is unchanged.
func IbcastGob[T any](c *Comm, value *T, root int) Request {
	if value == nil {
		return c.refuseNilResult(opIbcastGob, root)
	}
	return c.startGob(opIbcastGob, bcastGob(c, *value, value, root))
}

// IgatherGob starts a [GatherGob], and returns without waiting. The root gets the result in *values,
// and other ranks may pass nil. See [IbcastGob] for the rules.
func IgatherGob[T any](c *Comm, value T, values *[]T, root int) Request {
	if values == nil && c.isRoot(root) {
		return c.refuseNilResult(opIgatherGob, root)
	}
	return c.startGob(opIgatherGob, gatherGob(c, coll.Gather, value, values, root))
}

// IallgatherGob starts an [AllgatherGob], and returns without waiting. The result goes in *values.
// See [IbcastGob] for the rules.
func IallgatherGob[T any](c *Comm, value T, values *[]T) Request {
	if values == nil {
		return c.refuseNilResult(opIallgatherGob, 0)
	}
	return c.startGob(opIallgatherGob, gatherGob(c, coll.Allgather, value, values, 0))
}

// IscatterGob starts a [ScatterGob], and returns without waiting. The result goes in *value. See
// [IbcastGob] for the rules.
func IscatterGob[T any](c *Comm, values []T, value *T, root int) Request {
	if value == nil {
		return c.refuseNilResult(opIscatterGob, root)
	}
	return c.startGob(opIscatterGob, scatterGob(c, values, value, root))
}

// A gobCollective is a collective on encoded values. It takes two calls, since the ranks must learn
// the lengths before they can make room for the data.
//
// A rank that cannot encode its value takes part all the same. Its empty message tells the others.
type gobCollective struct {
	lengths *collectiveCall
	data    func() *collectiveCall // is called once lengths has ended
	decode  func() error           // is called once data has ended
}

func bcastGob[T any](c *Comm, value T, result *T, root int) gobCollective {
	var data []byte
	var encodeErr error
	if c.isRoot(root) {
		data, encodeErr = encodeGob(value)
	}
	length := []int{len(data)}
	return gobCollective{
		lengths: movementCall(coll.Bcast, nil, length, root),
		data: func() *collectiveCall {
			if data == nil {
				data = make([]byte, length[0])
			}
			return movementCall(coll.Bcast, nil, data, root)
		},
		decode: func() error {
			if encodeErr != nil || root == ProcNull {
				return encodeErr
			}
			return decodeGobInto(result, data)
		},
	}
}

// gatherGob describes a gob collective of the kind Gather or Allgather.
func gatherGob[T any](c *Comm, kind coll.Kind, value T, result *[]T, root int) gobCollective {
	var mine, all []byte
	var lengths []int
	var encodeErr error
	if hasBlock(root) {
		mine, encodeErr = encodeGob(value)
	}
	vForm := coll.Gatherv
	if kind == coll.Allgather {
		vForm = coll.Allgatherv
	}
	if kind == coll.Allgather || c.isRoot(root) {
		lengths = make([]int, c.peers())
	}
	return gobCollective{
		lengths: movementCall(kind, []int{len(mine)}, lengths, root),
		data: func() *collectiveCall {
			all = make([]byte, sum(lengths))
			return movementCall(vForm, mine, all, root).withRecvLayout(lengths, nil)
		},
		decode: func() error {
			if encodeErr != nil || lengths == nil {
				return encodeErr
			}
			values := make([]T, len(lengths))
			for rank, length := range lengths {
				if err := decodeGobInto(&values[rank], all[:length]); err != nil {
					return fmt.Errorf("from rank %d: %w", rank, err)
				}
				all = all[length:]
			}
			*result = values
			return nil
		},
	}
}

func scatterGob[T any](c *Comm, values []T, result *T, root int) gobCollective {
	var all, mine []byte
	var lengths []int
	var encodeErr error
	if c.isRoot(root) {
		lengths = make([]int, len(values))
		for rank, value := range values {
			data, err := encodeGob(value)
			if err != nil {
				encodeErr = cmp.Or(encodeErr, fmt.Errorf("for rank %d: %w", rank, err))
			}
			all, lengths[rank] = append(all, data...), len(data)
		}
	}
	length := []int{0}
	call := gobCollective{
		lengths: movementCall(coll.Scatter, lengths, length, root),
		data: func() *collectiveCall {
			mine = make([]byte, length[0])
			return movementCall(coll.Scatterv, all, mine, root).withSendLayout(lengths, nil)
		},
		decode: func() error {
			if encodeErr != nil || !hasBlock(root) {
				return encodeErr
			}
			return decodeGobInto(result, mine)
		},
	}
	if c.isRoot(root) && len(values) != c.size {
		call.lengths.err = fmt.Errorf("there are %d values for %d ranks", len(values), c.size)
	}
	return call
}

// runGob runs a gob collective to its end. Its errors name the call op.
func (c *Comm) runGob(ctx context.Context, op string, call gobCollective) error {
	kind, root := call.lengths.Kind, call.lengths.Root
	if err := c.runCollective(ctx, call.lengths); err != nil {
		return relabelError(op, err)
	}
	if err := c.runCollective(ctx, call.data()); err != nil {
		return relabelError(op, err)
	}
	return collectiveError(op, kind, root, call.decode())
}

// startGob starts a gob collective. Its second call keeps the first's place among the collectives.
func (c *Comm) startGob(op operation, call gobCollective) Request {
	call.lengths.Then = func() (*coll.Call, error) {
		data := call.data()
		data.Then = func() (*coll.Call, error) { return nil, catchPanic(call.decode) }
		if err := c.checkArguments(data); err != nil {
			return nil, err
		}
		return &data.Call, nil
	}
	return c.startCollectiveAs(op, call.lengths)
}

// refuseNilResult returns the request of a nonblocking collective that has nowhere to put its result.
func (c *Comm) refuseNilResult(op operation, root int) Request {
	return c.startCollectiveAs(op, &collectiveCall{Call: coll.Call{Kind: op.kind(), Root: root}, err: errNilResult})
}

var errNilResult = errors.New("the pointer for the result is nil")
