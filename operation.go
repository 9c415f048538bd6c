package mpi

import (
	"strings"

	"github.com/gorun-mpi/mpi/internal/coll"
)

// An operation identifies the API call that a send, receive or request belongs to. It gives errors
// the call's name, and tells shared code which kind of call it is serving.
type operation uint8

const (
	opSend operation = iota
	opSsend
	opIsend
	opIssend
	opIsendTracked
	opSendrecvSend

	opRecv // the point-to-point operations from here on receive; see receives
	opIrecv
	opSendrecvRecv
	opRecvAlloc
	opRecvMany
	opProbe
	opIprobe
	opMprobe
	opImprobe
	opMrecv

	opCollective // a nonblocking collective is opCollective plus its coll.Kind
)

var operationNames = [...]string{
	"Send", "Ssend", "Isend", "Issend", "IsendTracked", "Sendrecv",
	"Recv", "Irecv", "Sendrecv", "RecvAlloc", "RecvMany", "Probe", "Iprobe", "Mprobe", "Improbe", "Mrecv",
}

// String returns the name of the call, such as "Isend" or "Iallreduce".
func (op operation) String() string {
	if op < opCollective {
		return operationNames[op]
	}
	blocking := op.kind().String()
	return "I" + strings.ToLower(blocking[:1]) + blocking[1:]
}

// kind returns which collective op is. It must be opCollective or above.
func (op operation) kind() coll.Kind { return coll.Kind(op - opCollective) }

// receives reports whether a point-to-point operation receives or probes, rather than sends.
func (op operation) receives() bool { return op >= opRecv }

// wrapError wraps the error of a point-to-point operation in an Error.
func (op operation) wrapError(peer, tag int, err error) error {
	e := &Error{Op: op.String(), Peer: peer, Tag: tag, Err: explain(err), preposition: toRank}
	if op.receives() {
		e.preposition = fromRank
	}
	return e
}
