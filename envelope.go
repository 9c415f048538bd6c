package mpi

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// Special ranks and tags. They are far from zero and from each other, so that a
// slip such as rank-1 on rank 0 is an error and not a wildcard.
const (
	// AnySource, as the source of a receive, matches a message from any rank.
	AnySource = -1<<30 - iota
	// AnyTag, as the tag of a receive, matches a message with any tag.
	AnyTag
	// ProcNull stands for no rank: a send to it or a receive from it succeeds at once and moves
	// nothing. It suits the edges of a grid.
	ProcNull
	// Root is what the root of a collective on an intercommunicator passes as the root. The other
	// ranks of its group pass ProcNull, and the other group passes the root's rank.
	Root
)

// MaxTag is the highest tag. The lowest is 0.
const MaxTag = math.MaxInt32

// A Status describes a message that was received or probed.
type Status struct {
	Source int // the sender's rank in the communicator
	Tag    int
	Count  int // how many elements were stored in the buffer; after a probe, how many the message has
}

// bufferOf describes a slice to the PML, as bytes and an element type. It fails if T cannot be
// sent, and the buffer must then not be used.
func bufferOf[T any](elements []T) (pml.Buffer, error) {
	t := datatype.Of[T]()
	return datatype.Buffer(elements, t), typeError(t)
}

// typeError returns an ErrInvalidArgument if elements of type t cannot be sent, and otherwise nil.
func typeError(t *datatype.Type) error {
	if t.Err != nil {
		return invalid("%v", t.Err)
	}
	return nil
}

// canUseFastPath reports whether a point-to-point call may skip checkEnvelope and go straight to
// the engine. The call must name one valid rank and tag, with no wildcard or ProcNull, and its
// element type t must have been found in the cache of valid types, which gives nil on a miss.
//
// The one comparison with fastPathSize also rules out a communicator that is zero, freed or being
// recorded. Finalize needs no test here, because the closed engine fails the call.
func (c *Comm) canUseFastPath(peer, tag int, t *datatype.Type) bool {
	return c != nil && uint(peer) < uint(c.fastPathSize.Load()) && uint(tag) <= MaxTag && t != nil
}

// fastEnvelope returns the envelope for arguments that canUseFastPath has accepted.
func (c *Comm) fastEnvelope(peer, tag int) pml.Envelope {
	return pml.Envelope{Context: c.contextID, Peer: c.worldRanks[peer], Tag: int32(tag)}
}

// checkEnvelope checks the arguments of a point-to-point call, and translates its peer and tag into
// the PML's envelope. The envelope means nothing if peer is ProcNull. bufferErr is the result of
// the caller's check of its buffer, and is reported like any other bad argument.
func (c *Comm) checkEnvelope(op operation, peer, tag int, bufferErr error) (pml.Envelope, error) {
	if c.isNil() || c.runtime.Finalized() || c.freed.Load() {
		return pml.Envelope{}, op.wrapError(peer, tag, c.checkUsable())
	}
	e := pml.Envelope{Context: c.contextID, Tag: int32(tag)}
	err := bufferErr
	if tag == AnyTag && op.receives() {
		e.Tag = pml.AnyTag
	} else if uint(tag) > MaxTag {
		err = invalid("tags run from 0 to %d, and only a receive takes AnyTag", MaxTag)
	}
	switch {
	case c.hasRank(peer):
		e.Peer = c.worldRanks[peer]
	case peer == AnySource && op.receives():
		e.Peer = pml.AnyPeer
	case peer != ProcNull:
		err = invalid("the ranks here are 0 to %d; ProcNull is nobody, and only a receive takes AnySource", c.size-1)
	}
	if err != nil {
		return e, op.wrapError(peer, tag, err)
	}
	return e, nil
}

// procNullStatus is the status of an operation with ProcNull.
var procNullStatus = Status{Source: ProcNull, Tag: AnyTag}

// statusOf translates the PML's result of op into the status and error that the program sees, with
// ranks numbered as in c.
func (c *Comm) statusOf(op operation, r pml.Result) (Status, error) {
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
	return status, op.wrapError(status.Source, status.Tag, c.runtime.Cause(r.Err))
}
