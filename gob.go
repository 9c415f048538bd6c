package mpi

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"
)

// SendGob sends any value that encoding/gob can encode, such as a string, a map or a pointer.
// Receive it with [RecvGob]. The value arrives as gob decodes it: unexported fields are zero, an
// empty slice is nil, and so is a field that points to a zero number or an empty string.
//
// SendGob is slow. Each value is encoded together with a description of its type, which allocates
// and takes microseconds. Use [Send] where speed matters.
func SendGob[T any](ctx context.Context, c *Comm, value T, dst, tag int) error {
	data, err := encodeGob(value)
	if err != nil {
		return &Error{Op: "SendGob", Peer: dst, Tag: tag, Err: err, preposition: toRank}
	}
	return relabelError("SendGob", Send(ctx, c, data, dst, tag))
}

// RecvGob receives a value that [SendGob] sent. The encoded value must be within the size limit of
// [RecvAlloc]. A message that cannot be decoded as a T gives [ErrTypeMismatch].
func RecvGob[T any](ctx context.Context, c *Comm, src, tag int) (value T, status Status, err error) {
	data, status, err := RecvAlloc[byte](ctx, c, src, tag)
	if err != nil || src == ProcNull {
		return value, status, relabelError("RecvGob", err)
	}
	status.Count = 1
	value, err = decodeGob[T](data)
	if err != nil {
		err = &Error{Op: "RecvGob", Peer: status.Source, Tag: status.Tag, Err: err, preposition: fromRank}
	}
	return value, status, err
}

// BcastGob returns root's value on every rank. It is a collective, and encodes the value as
// [SendGob] does, at the same cost. The root too gets a decoded copy, so that all ranks have the
// same result. On an error the result is the zero value.
func BcastGob[T any](ctx context.Context, c *Comm, value T, root int) (T, error) {
	var zero T
	var data []byte
	var encodeErr error
	if c.Rank() == root {
		// After a failure the root still broadcasts, and the empty message tells the other ranks.
		data, encodeErr = encodeGob(value)
	}
	length := []int{len(data)}
	if err := Bcast(ctx, c, length, root); err != nil {
		return zero, relabelError("BcastGob", err)
	}
	if c.rank != root {
		data = make([]byte, length[0])
	}
	if err := Bcast(ctx, c, data, root); err != nil {
		return zero, relabelError("BcastGob", err)
	}
	decoded, err := decodeGob[T](data)
	return decoded, rootError("BcastGob", root, cmp.Or(encodeErr, err))
}

// GatherGob returns every rank's value, in rank order, at the root, and nil on the other ranks. It
// is a collective, and encodes the values as [SendGob] does, at the same cost. The root's own value
// is a decoded copy too.
func GatherGob[T any](ctx context.Context, c *Comm, value T, root int) ([]T, error) {
	data, encodeErr := encodeGob(value)
	data, counts, err := GathervAlloc(ctx, c, data, root)
	err = cmp.Or(relabelError("GatherGob", err), rootError("GatherGob", root, encodeErr))
	if err != nil || c.rank != root {
		return nil, err
	}
	values := make([]T, c.size)
	for rank, count := range counts {
		values[rank], err = decodeGob[T](data[:count])
		if err != nil {
			return nil, rootError("GatherGob", root, fmt.Errorf("from rank %d: %w", rank, err))
		}
		data = data[count:]
	}
	return values, nil
}

func encodeGob[T any](value T) ([]byte, error) {
	for v := reflect.ValueOf(&value).Elem(); v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() { // gob would panic
			return nil, invalid("gob cannot encode a nil pointer")
		}
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(&value); err != nil {
		return nil, invalid("%v", err)
	}
	return data.Bytes(), nil
}

// decodeGob decodes a T. Empty data means that the sender's encodeGob failed. On an error it
// returns the zero value, not the part that gob had filled in.
func decodeGob[T any](data []byte) (value T, err error) {
	if len(data) == 0 {
		err = errors.New("the sender had no value that gob could encode")
	} else {
		err = gob.NewDecoder(bytes.NewReader(data)).Decode(&value)
	}
	if err != nil {
		var zero T
		return zero, fmt.Errorf("%w: %w", ErrTypeMismatch, err)
	}
	return value, nil
}
