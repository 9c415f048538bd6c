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

// SendGob sends any value that encoding/gob can: strings, maps, pointers. What
// arrives is what gob makes of it: unexported fields are zero, and an empty slice,
// or a field that points to a zero number or string, is nil.
//
// This is the slow path. Each value is encoded together with a description of its
// type, which allocates and takes microseconds. Send slices where speed matters.
func SendGob[T any](ctx context.Context, c *Comm, value T, dst, tag int) error {
	data, err := encode(value)
	if err != nil {
		return &Error{Op: "SendGob", Peer: dst, Tag: tag, Err: err, preposition: toRank}
	}
	return attribute("SendGob", Send(ctx, c, data, dst, tag))
}

// RecvGob receives what [SendGob] sent, within the limit of [RecvAlloc].
func RecvGob[T any](ctx context.Context, c *Comm, src, tag int) (value T, status Status, err error) {
	data, status, err := RecvAlloc[byte](ctx, c, src, tag)
	if err != nil || src == ProcNull {
		return value, status, attribute("RecvGob", err)
	}
	status.Count = 1
	if value, err = decode[T](data); err != nil {
		err = &Error{Op: "RecvGob", Peer: status.Source, Tag: status.Tag, Err: err, preposition: fromRank}
	}
	return value, status, err
}

// BcastGob returns root's value on every rank, by the slow path of [SendGob]. The
// root too gets a decoded copy, so that all ranks have the same. With an error
// the result is zero.
func BcastGob[T any](ctx context.Context, c *Comm, value T, root int) (T, error) {
	var zero T
	var data []byte
	var encodeErr error
	if c.Rank() == root {
		data, encodeErr = encode(value) // the others hear of a failure by getting nothing
	}
	length := []int{len(data)}
	if err := Bcast(ctx, c, length, root); err != nil {
		return zero, attribute("BcastGob", err)
	}
	if c.rank != root {
		data = make([]byte, length[0])
	}
	if err := Bcast(ctx, c, data, root); err != nil {
		return zero, attribute("BcastGob", err)
	}
	decoded, err := decode[T](data)
	return decoded, rootError("BcastGob", root, cmp.Or(encodeErr, err))
}

// GatherGob returns every rank's value at the root, and nil elsewhere, by the
// slow path of [SendGob]. The root's own is a decoded copy, like the others.
func GatherGob[T any](ctx context.Context, c *Comm, value T, root int) ([]T, error) {
	data, encodeErr := encode(value)
	data, counts, err := GathervAlloc(ctx, c, data, root)
	if err = cmp.Or(attribute("GatherGob", err), rootError("GatherGob", root, encodeErr)); err != nil || c.rank != root {
		return nil, err
	}
	values := make([]T, c.size)
	for rank, count := range counts {
		if values[rank], err = decode[T](data[:count]); err != nil {
			return nil, rootError("GatherGob", root, fmt.Errorf("from rank %d: %w", rank, err))
		}
		data = data[count:]
	}
	return values, nil
}

func encode[T any](value T) ([]byte, error) {
	for v := reflect.ValueOf(&value).Elem(); v.Kind() == reflect.Pointer; v = v.Elem() {
		if v.IsNil() { // on which gob panics
			return nil, invalid("gob cannot encode a nil pointer")
		}
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(&value); err != nil {
		return nil, invalid("%v", err)
	}
	return data.Bytes(), nil
}

// decode returns zero with an error, not the part that gob had filled in.
func decode[T any](data []byte) (value T, err error) {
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
