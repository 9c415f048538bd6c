package binding

import (
	"errors"
	"sync"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/partitioned"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// A partitionedEnd is the operation of a partitioned request. Package partitioned needs a buffer with no
// gaps, so data that has some goes through a packed copy.
type partitionedEnd struct {
	partitioned.Config
	data     pml.Buffer
	sender   *partitioned.Sender   // nil unless this sends, to a rank
	receiver *partitioned.Receiver // likewise
	mu       sync.Mutex            // is held while a partition is unpacked, since any thread may ask for it
	unpacked []bool                // by partition, in this round; nil unless this receives through a copy
}

func (c *comm) newPartitionedEnd(address uintptr, partitions, count int, t *typeObject, peer, tag int) (*partitionedEnd, error) {
	if partitions < 0 || count < 0 || !typemap.Fits(partitions, count) {
		return nil, errorf(abi.ERR_COUNT, "no buffer has %d partitions of %d values", partitions, count)
	}
	to, b, err := c.outgoing(data{address, partitions * count, t.handle}, peer, tag)
	e := &partitionedEnd{data: b, Config: partitioned.Config{
		Engine: process.engine, Rounds: &c.coll.PartitionedRounds, Setup: to, Buffer: b, Partitions: partitions,
	}}
	e.Setup.Context, e.DataContext = c.coll.PartitionContexts()
	if b.Type != nil && b.Type.Layout != nil {
		e.Buffer = pml.Buffer{Bytes: make([]byte, len(b.Bytes)), Type: &t.wire}
	}
	return e, err
}

// config returns the end's Config, in which no partitions count as an empty one.
func (e *partitionedEnd) config() partitioned.Config {
	c := e.Config
	c.Partitions = max(c.Partitions, 1)
	return c
}

func psendInit(address uintptr, partitions, count int, t *typeObject, dest, tag int, c *comm, _ *info, result *handle) error {
	e, err := c.newPartitionedEnd(address, partitions, count, t, dest, tag)
	if err != nil {
		return err
	}
	if e.Setup.Peer != nobody {
		firstTag, ok := c.coll.TakePartitionTags(e.config().Partitions)
		if !ok {
			return errorf(abi.ERR_OTHER, "a rank's sends on one communicator can have %d partitions in all; use a duplicate", mpi.MaxTag)
		}
		e.sender = partitioned.NewSender(e.config(), firstTag)
	}
	*result = newPersistent(sending, c, e.start).with(e).handle
	return nil
}

func precvInit(address uintptr, partitions, count int, t *typeObject, source, tag int, c *comm, _ *info, result *handle) error {
	e, err := c.newPartitionedEnd(address, partitions, count, t, source, tag)
	if err != nil {
		return err
	}
	if e.Setup.Peer != nobody {
		e.receiver = partitioned.NewReceiver(e.config())
	}
	if e.receiver != nil && e.data.Type.Layout != nil {
		e.unpacked = make([]bool, partitions)
	}
	*result = newPersistent(receiving, c, e.start).with(e).handle
	return nil
}

func (e *partitionedEnd) start() (id pml.ID, err error) {
	switch {
	case e.receiver != nil:
		clear(e.unpacked)
		return e.receiver.Start()
	case e.sender == nil:
		return 0, nil
	}
	if id, err = e.sender.Start(); err == nil && e.Partitions == 0 {
		err = e.sender.Ready(0)
	}
	return id, err
}

// part returns a partition of the packed buffer, and its offset.
func (e *partitionedEnd) part(partition int) ([]byte, int) {
	n := len(e.Buffer.Bytes) / e.Partitions
	return e.Buffer.Bytes[partition*n:][:n], partition * n
}

// unpack stores what has come of a partition in the program's buffer, once in each round.
func (e *partitionedEnd) unpack(partition, received int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if part, offset := e.part(partition); !e.unpacked[partition] && offset < received {
		e.unpacked[partition] = true
		datatype.Unpack(e.data, part[:min(len(part), received-offset)], offset)
	}
}

func (e *partitionedEnd) complete(r *request, s *status) error {
	for partition := range e.unpacked {
		e.unpack(partition, r.result.Count)
	}
	return r.plainStatus(s)
}

func (e *partitionedEnd) release() error { return nil }

// partitionsOf returns the end that a request stands for, having checked some partitions of it.
func partitionsOf(h handle, kind requestKind, low, high int) (*request, *partitionedEnd, error) {
	r, err := findRequest(h)
	if err != nil {
		return nil, nil, err
	}
	e, ok := r.operation.(*partitionedEnd)
	switch {
	case !ok || r.kind != kind:
		err = errorf(abi.ERR_REQUEST, "the request is not that of a partitioned send for MPI_Pready, or receive for MPI_Parrived")
	case low < 0 || high >= e.Partitions:
		err = errorf(abi.ERR_ARG, "the partitions are 0 to %d", e.Partitions-1)
	}
	return r, e, r.on.mark(err)
}

func pready(partition int, h handle) error { return preadyRange(partition, partition, h) }

func preadyRange(low, high int, h handle) error {
	r, e, err := partitionsOf(h, sending, low, high)
	for partition := low; err == nil && partition <= high && e.sender != nil; partition++ {
		if e.data.Type.Layout != nil {
			part, offset := e.part(partition)
			datatype.Pack(part, e.data, offset)
		}
		err = r.on.mark(e.sender.Ready(partition))
	}
	return err
}

func preadyList(n int, partitions array, h handle) error {
	err := partitions.check("partitions", n)
	for i := 0; i < n && err == nil; i++ {
		err = pready(partitions.get(i), h)
	}
	return err
}

func parrived(h handle, partition int, flag out) error {
	flag.setBool(true)
	if h == abi.REQUEST_NULL {
		return nil
	}
	r, e, err := partitionsOf(h, receiving, partition, partition)
	if err != nil || e.receiver == nil {
		return err
	}
	arrived, err := e.receiver.Arrived(partition)
	if errors.Is(err, partitioned.ErrInactive) {
		return nil
	}
	if arrived && e.unpacked != nil {
		e.unpack(partition, len(e.Buffer.Bytes))
	}
	flag.setBool(arrived)
	return r.on.mark(err)
}
