package mpi

import (
	"strings"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/rank"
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
	opReplaceSend
	opBsend
	opIsendGob
	opPartitionedSend

	opRecv // the point-to-point operations from here on receive; see receives
	opIrecv
	opSendrecvRecv
	opReplaceRecv
	opRecvAlloc
	opRecvMany
	opProbe
	opIprobe
	opMprobe
	opImprobe
	opMrecv
	opIrecvGob
	opPartitionedRecv

	opOtherPackage // a call of rma or mpiio is opOtherPackage plus its rank.Operation
)

// The nonblocking collectives, which come after all other operations.
const (
	opIbcastGob = opOtherPackage + operation(rank.Operations) + iota
	opIgatherGob
	opIscatterGob
	opIallgatherGob

	opCollective // any other is opCollective plus its coll.Kind
)

var operationNames = [...]string{
	"Send", "Ssend", "Isend", "Issend", "IsendTracked", "Sendrecv", "SendrecvReplace", "Bsend", "IsendGob", "PsendInit",
	"Recv", "Irecv", "Sendrecv", "SendrecvReplace", "RecvAlloc", "RecvMany", "Probe", "Iprobe", "Mprobe", "Improbe", "Mrecv",
	"IrecvGob", "PrecvInit",
}

// String returns the name of the call, such as "Isend" or "Iallreduce".
func (op operation) String() string {
	switch {
	case op < opOtherPackage:
		return operationNames[op]
	case !op.isCollective():
		return rank.Operation(op - opOtherPackage).String()
	}
	blocking := op.kind().String()
	if op < opCollective {
		blocking += "Gob"
	}
	return "I" + strings.ToLower(blocking[:1]) + blocking[1:]
}

func (op operation) isCollective() bool { return op >= opIbcastGob }

// kind returns which collective op is. It must be one.
func (op operation) kind() coll.Kind {
	if op < opCollective {
		return [...]coll.Kind{coll.Bcast, coll.Gather, coll.Scatter, coll.Allgather}[op-opIbcastGob]
	}
	return coll.Kind(op - opCollective)
}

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
