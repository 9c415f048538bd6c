package mpi

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Special ranks and tags. They are far from zero and from each other, so that a
// slip such as rank-1 on rank 0 is an error and not a wildcard.
const (
	// AnySource receives from whichever rank's message comes first.
	AnySource = -1<<30 - iota
	// AnyTag receives a message whatever its tag.
	AnyTag
	// ProcNull is nobody: a send to it or a receive from it succeeds at once and
	// moves nothing. It suits the edges of a grid.
	ProcNull
)

// MaxTag is the highest tag. The lowest is 0.
const MaxTag = math.MaxInt32

// A Status describes a message that was received.
type Status struct {
	Source int
	Tag    int
	Count  int // elements stored in the buffer
}

// An operation is a point-to-point call, for the sake of its errors.
type operation uint8

const (
	opSend operation = iota
	opSsend
	opIsend
	opIssend
	opSendrecvOut

	opRecv // and so on: those that receive
	opIrecv
	opSendrecvIn
)

var operationNames = [...]string{"Send", "Ssend", "Isend", "Issend", "Sendrecv", "Recv", "Irecv", "Sendrecv"}

func (op operation) receives() bool { return op >= opRecv }

func (op operation) error(peer, tag int, err error) error {
	e := &Error{Op: operationNames[op], Peer: peer, Tag: tag, Err: explain(err), preposition: toRank}
	if op.receives() {
		e.preposition = fromRank
	}
	return e
}

// bufferOf is valid if the error is nil.
func bufferOf[T any](elements []T) (pml.Buffer, error) {
	t := datatype.Of[T]()
	if t.Err != nil {
		return pml.Buffer{}, invalid("%v", t.Err)
	}
	return datatype.Buffer(elements, t), nil
}

// ordinary reports whether the arguments of a call are valid and name one rank
// and one tag. Such a call skips all of envelope's work.
func (c *Comm) ordinary(peer, tag int, t *datatype.Type) bool {
	return c.has(peer) && uint(tag) <= MaxTag && t.Err == nil
}

func (c *Comm) address(peer, tag int) pml.Envelope {
	return pml.Envelope{Context: c.context, Peer: int32(peer), Tag: int32(tag)}
}

// envelope checks the arguments of op, and passes on bufferErr as one of theirs.
// The envelope means nothing if peer is ProcNull.
func (c *Comm) envelope(op operation, peer, tag int, bufferErr error) (pml.Envelope, error) {
	e := c.address(peer, tag)
	err := bufferErr
	if tag == AnyTag && op.receives() {
		e.Tag = pml.AnyTag
	} else if uint(tag) > MaxTag {
		err = invalid("tags run from 0 to %d, and only a receive takes AnyTag", MaxTag)
	}
	if peer == AnySource && op.receives() {
		e.Peer = pml.AnyPeer
	} else if !c.has(peer) && peer != ProcNull {
		err = invalid("the ranks here are 0 to %d; ProcNull is nobody, and only a receive takes AnySource", c.size-1)
	}
	if err != nil {
		return e, op.error(peer, tag, err)
	}
	return e, nil
}

// nobody is the outcome of an operation with ProcNull.
var nobody = Status{Source: ProcNull, Tag: AnyTag}

// outcome turns the PML's result of op into the caller's.
func (c *Comm) outcome(op operation, r pml.Result) (Status, error) {
	status := Status{Source: int(r.Peer), Tag: int(r.Tag), Count: r.Count}
	if r.Err == nil {
		return status, nil
	}
	if r.Peer == pml.AnyPeer {
		status.Source = AnySource
	}
	if r.Tag == pml.AnyTag {
		status.Tag = AnyTag
	}
	return status, op.error(status.Source, status.Tag, r.Err)
}
