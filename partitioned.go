package mpi

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/internal/partitioned"
	"github.com/gorun-mpi/mpi/pml"
)

// A PartitionedSend is a persistent send whose buffer is made of equal partitions, each of which
// leaves as soon as it is ready. It suits many goroutines that fill one buffer. [PsendInit] makes
// one. It need not be freed.
type PartitionedSend struct {
	partitionedEnd
	sender *partitioned.Sender // nil if there is an error, or the destination is ProcNull
}

// A PartitionedRecv is the receive for a [PartitionedSend]. [PrecvInit] makes one. It need not be
// freed.
type PartitionedRecv struct {
	partitionedEnd
	receiver *partitioned.Receiver // nil if there is an error, or the source is ProcNull
}

// A partitionedEnd is what a partitioned send and receive have in common.
type partitionedEnd struct {
	comm                  *Comm
	peer, tag, partitions int
	err                   error // what was wrong with the arguments; each use reports it
}

// PsendInit prepares a send of buf in that many equal partitions, like MPI_Psend_init. It matches
// only a [PrecvInit], once and for all: the calls that two ranks make for each other with one tag
// pair up in order. If an argument is bad, each use returns the error.
func PsendInit[T any](c *Comm, buf []T, partitions, dst, tag int) *PartitionedSend {
	s := &PartitionedSend{partitionedEnd: partitionedEnd{comm: c, peer: dst, tag: tag, partitions: partitions}}
	config := configurePartitions(&s.partitionedEnd, opPartitionedSend, buf)
	if s.err != nil || dst == ProcNull {
		return s
	}
	firstTag, ok := c.coll.TakePartitionTags(partitions)
	if !ok {
		s.err = opPartitionedSend.wrapError(dst, tag, invalid("a rank's sends on one communicator can have %d partitions in all; use a Dup", MaxTag))
		return s
	}
	s.sender = partitioned.NewSender(config, firstTag)
	return s
}

// PrecvInit prepares a receive into buf, in that many equal partitions, like MPI_Precv_init. The
// sender may divide its buffer differently, and its buffer may be shorter. The source and the tag
// cannot be wildcards. If an argument is bad, each use returns the error.
func PrecvInit[T any](c *Comm, buf []T, partitions, src, tag int) *PartitionedRecv {
	r := &PartitionedRecv{partitionedEnd: partitionedEnd{comm: c, peer: src, tag: tag, partitions: partitions}}
	config := configurePartitions(&r.partitionedEnd, opPartitionedRecv, buf)
	if r.err == nil && src != ProcNull {
		r.receiver = partitioned.NewReceiver(config)
	}
	return r
}

// configurePartitions checks the arguments of either end, and sets e.err if one is bad.
func configurePartitions[T any](e *partitionedEnd, op operation, buf []T) partitioned.Config {
	b, err := bufferOf(buf)
	switch {
	case e.partitions < 1 || e.partitions > max(len(buf), 1) || len(buf)%e.partitions != 0:
		err = invalid("%d elements do not make %d equal partitions", len(buf), e.partitions)
	case e.peer == AnySource || e.tag == AnyTag:
		err = invalid("a partitioned call takes neither AnySource nor AnyTag")
	}
	config := partitioned.Config{Buffer: b, Partitions: e.partitions}
	config.Setup, e.err = e.comm.checkEnvelope(op, e.peer, e.tag, err)
	if e.err == nil {
		config.Engine, config.Rounds = e.comm.engine, &e.comm.coll.PartitionedRounds
		config.Setup.Context, config.DataContext = e.comm.coll.PartitionContexts()
	}
	return config
}

// Start begins a round, in which no partition is ready yet. The request completes once all have
// been made ready and have left the buffer. Only then can the next round begin.
func (s *PartitionedSend) Start() Request {
	if s == nil {
		return new(partitionedEnd).start(opPartitionedSend, nil)
	}
	return s.start(opPartitionedSend, s.sender.Start)
}

// Ready sends a partition, which the caller has filled, and must now leave unchanged until the
// round's request is complete. It does not wait. Call it once for each partition in each round.
func (s *PartitionedSend) Ready(partition int) error {
	if s == nil {
		return callError("Ready", errNoComm)
	}
	defer s.comm.recorderOrNil().Begin("Ready").End()
	err := s.checkPartition(partition)
	if err == nil && s.peer != ProcNull {
		err = s.sender.Ready(partition)
	}
	return s.wrapError("Ready", partition, err)
}

// Start begins a round. The request completes once the whole message is in the buffer. Only then can
// the next round begin.
func (r *PartitionedRecv) Start() Request {
	if r == nil {
		return new(partitionedEnd).start(opPartitionedRecv, nil)
	}
	return r.start(opPartitionedRecv, r.receiver.Start)
}

// Arrived reports whether a partition of the latest round is in the buffer, without waiting. If it
// is, the caller may read it although the round's request is not complete.
func (r *PartitionedRecv) Arrived(partition int) (arrived bool, err error) {
	if r == nil {
		return false, callError("Arrived", errNoComm)
	}
	defer r.comm.recorderOrNil().BeginPoll("Arrived").End()
	err = r.checkPartition(partition)
	arrived = err == nil
	if err == nil && r.peer != ProcNull {
		arrived, err = r.receiver.Arrived(partition)
	}
	return arrived, r.wrapError("Arrived", partition, err)
}

// start begins a round with begin, unless there is nothing to do.
func (e *partitionedEnd) start(op operation, begin func() (pml.ID, error)) Request {
	c := e.comm
	defer c.recorderOrNil().Begin("Start").End()
	_, err := c.checkEnvelope(op, e.peer, e.tag, nil)
	if err = cmp.Or(e.err, err); err != nil || e.peer == ProcNull {
		return c.completedRequest(op, err)
	}
	id, err := begin()
	if errors.Is(err, partitioned.ErrActive) {
		err = asInvalid(err)
	}
	if err != nil {
		return c.completedRequest(op, op.wrapError(e.peer, e.tag, err))
	}
	return Request{comm: c, op: op, id: id}
}

// checkPartition checks the arguments of a call on one partition.
func (e *partitionedEnd) checkPartition(partition int) error {
	switch err := e.comm.checkRuntime(); { // a round goes on after Free
	case err != nil:
		return err
	case e.err != nil:
		return errors.Unwrap(e.err)
	case uint(partition) >= uint(e.partitions):
		return invalid("the partitions are 0 to %d", e.partitions-1)
	}
	return nil
}

// wrapError wraps the error of a call on one partition. It returns nil if err is nil.
func (e *partitionedEnd) wrapError(op string, partition int, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, partitioned.ErrInactive), errors.Is(err, partitioned.ErrReady):
		err = asInvalid(err)
	case !e.comm.isNil():
		err = e.comm.runtime.Cause(err)
	}
	return &Error{Op: op, Peer: e.peer, Tag: e.tag, Err: fmt.Errorf("partition %d: %w", partition, explain(err))}
}
