package mpi

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"reflect"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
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

// IsendGob starts a [SendGob] and returns without waiting. It has encoded the value by then, so the
// value may be changed at once.
func IsendGob[T any](c *Comm, value T, dst, tag int) Request {
	data, err := encodeGob(value)
	b, _ := bufferOf(data)
	return c.start(opIsendGob, &b, err, dst, tag)
}

// IrecvGob starts a [RecvGob] and returns without waiting. It stores the value that it receives in
// *value; do not use that until the request is complete. If the request fails, *value is unchanged.
func IrecvGob[T any](c *Comm, value *T, src, tag int) Request {
	defer c.recorderOrNil().Begin("IrecvGob").End()
	var err error
	if value == nil {
		err = asInvalid(errNilResult)
	}
	from, err := c.checkEnvelope(opIrecvGob, src, tag, err)
	if err != nil || src == ProcNull {
		return c.completedRequest(opIrecvGob, err)
	}
	// The claim takes its place among the receives now. The goroutine makes room for the message.
	untyped := datatype.Of[byte]()
	var id pml.ID
	c.engine.Locked(func(p *pml.PML) { id = p.Claim(from, &untyped.Type, c.runtime.RecvAllocLimit) })
	return Request{comm: c, op: opIrecvGob, id: c.engine.Go("IrecvGob", func(ctx context.Context) pml.Result {
		claim := c.engine.FinishClaim(ctx, id)
		if errors.Is(claim.Err, ErrTooLong) {
			claim.Err = explainAllocLimit(claim.Err)
		}
		if claim.ID == 0 {
			return claim.Result
		}
		data := make([]byte, claim.Count)
		result := c.engine.ReceiveClaimed(ctx, claim.ID, datatype.Buffer(data, untyped))
		if result.Err == nil {
			result.Count, result.Err = 1, catchPanic(func() error { return decodeGobInto(value, data) })
		}
		return result
	})}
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

// decodeGobInto is decodeGob that stores the value, unless there is an error.
func decodeGobInto[T any](result *T, data []byte) error {
	value, err := decodeGob[T](data)
	if err == nil {
		*result = value
	}
	return err
}

// catchPanic calls decode, and turns its panic into an error. A nonblocking call decodes on a goroutine
// that is not its caller's, where the program could not recover.
func catchPanic(decode func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("%w: decoding panicked: %v", ErrTypeMismatch, value)
		}
	}()
	return decode()
}
