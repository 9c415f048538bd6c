package mpi

import (
	"math"
	"strings"

	"github.com/gorun-mpi/mpi/internal/coll"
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

// An operation is the call that started a request, for the sake of its errors.
type operation uint8

const (
	opSend operation = iota
	opSsend
	opIsend
	opIssend
	opIsendTracked
	opSendrecvOut

	opRecv // and so on: those that receive
	opIrecv
	opSendrecvIn
	opRecvAlloc
	opRecvMany
	opProbe
	opIprobe
	opMprobe
	opImprobe
	opMrecv

	opCollective // plus its kind
)

var operationNames = [...]string{
	"Send", "Ssend", "Isend", "Issend", "IsendTracked", "Sendrecv",
	"Recv", "Irecv", "Sendrecv", "RecvAlloc", "RecvMany", "Probe", "Iprobe", "Mprobe", "Improbe", "Mrecv",
}

func (op operation) String() string {
	if op < opCollective {
		return operationNames[op]
	}
	blocking := op.kind().String()
	return "I" + strings.ToLower(blocking[:1]) + blocking[1:]
}

func (op operation) kind() coll.Kind { return coll.Kind(op - opCollective) }
func (op operation) receives() bool  { return op >= opRecv }

func (op operation) error(peer, tag int, err error) error {
	e := &Error{Op: op.String(), Peer: peer, Tag: tag, Err: explain(err), preposition: toRank}
	if op.receives() {
		e.preposition = fromRank
	}
	return e
}

// bufferOf is valid if the error is nil.
func bufferOf[T any](elements []T) (pml.Buffer, error) {
	t := datatype.Of[T]()
	return datatype.Buffer(elements, t), typeError(t)
}

func typeError(t *datatype.Type) error {
	if t.Err != nil {
		return invalid("%v", t.Err)
	}
	return nil
}

// ordinary reports whether the arguments of a call are valid and name one rank
// and one tag, and t is not nil. Such a call skips all of envelope's work.
func (c *Comm) ordinary(peer, tag int, t *datatype.Type) bool {
	return c != nil && uint(peer) < uint(c.shortcut.Load()) && uint(tag) <= MaxTag && t != nil
}

func (c *Comm) address(peer, tag int) pml.Envelope {
	return pml.Envelope{Context: c.context, Peer: c.peers[peer], Tag: int32(tag)}
}

// envelope checks the arguments of op, and passes on bufferErr as one of theirs.
// The envelope means nothing if peer is ProcNull.
func (c *Comm) envelope(op operation, peer, tag int, bufferErr error) (pml.Envelope, error) {
	if c.missing() || c.member.Finalized() || c.freed.Load() {
		return pml.Envelope{}, op.error(peer, tag, c.checkUsable())
	}
	e := pml.Envelope{Context: c.context, Tag: int32(tag)}
	err := bufferErr
	if tag == AnyTag && op.receives() {
		e.Tag = pml.AnyTag
	} else if uint(tag) > MaxTag {
		err = invalid("tags run from 0 to %d, and only a receive takes AnyTag", MaxTag)
	}
	switch {
	case c.has(peer):
		e.Peer = c.peers[peer]
	case peer == AnySource && op.receives():
		e.Peer = pml.AnyPeer
	case peer != ProcNull:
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
	status := Status{Source: AnySource, Tag: int(r.Tag), Count: r.Count}
	if r.Peer != pml.AnyPeer {
		status.Source = c.members.Rank(r.Peer)
	}
	if r.Err == nil {
		return status, nil
	}
	if r.Tag == pml.AnyTag {
		status.Tag = AnyTag
	}
	return status, op.error(status.Source, status.Tag, c.member.Cause(r.Err))
}
