package binding

import (
	"fmt"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// nobody is the Peer of an envelope for MPI_PROC_NULL.
const nobody = pml.NoPeer

// checkOddEnvelope checks a rank and a tag that do not make an ordinary envelope.
func (c *comm) checkOddEnvelope(rank, tag int) error {
	switch {
	case rank == abi.PROC_NULL && tag >= abi.ANY_TAG:
		return nil
	case tag < 0:
		return errorf(abi.ERR_TAG, "the tag is %d: tags run from 0 to %d, and only a receive takes MPI_ANY_TAG", tag, mpi.MaxTag)
	}
	return errRank(rank, len(c.peers.Ranks))
}

func errRank(rank, size int) error {
	return errorf(abi.ERR_RANK, "there is no rank %d: the ranks here are 0 to %d", rank, size-1)
}

// outgoing checks the arguments of a send.
func (c *comm) outgoing(d data, dest, tag int) (pml.Envelope, pml.Buffer, error) {
	if uint(dest) >= uint(len(c.peers.Ranks)) || tag < 0 {
		return pml.Envelope{Peer: nobody}, pml.Buffer{}, c.checkOddEnvelope(dest, tag)
	}
	to := pml.Envelope{Context: c.context, Peer: c.peers.Ranks[dest], Tag: int32(tag)}
	if t := types.get(d.datatype); d.isPlain(t) {
		return to, d.plain(t), nil
	}
	b, err := d.open()
	return to, b, err
}

// A messageError is the failure of one message.
type messageError struct {
	error
	preposition string
	rank, tag   int
}

func (e *messageError) Unwrap() error { return e.error }

func (e *messageError) envelope() string {
	rank, tag := fmt.Sprint("rank ", e.rank), fmt.Sprint("tag ", e.tag)
	if e.rank == abi.ANY_SOURCE {
		rank = "any rank"
	}
	if e.tag == abi.ANY_TAG {
		tag = "any tag"
	}
	return fmt.Sprintf("%s %s, %s", e.preposition, rank, tag)
}

// sendError returns the error of a send, or nil if err is nil.
func sendError(err error, dest, tag int) error {
	if err == nil {
		return nil
	}
	return &messageError{process.runtime.Cause(err), "to", dest, tag}
}

func send(d data, dest, tag int, c *comm) error  { return c.send(d, dest, tag, false) }
func ssend(d data, dest, tag int, c *comm) error { return c.send(d, dest, tag, true) }

func (c *comm) send(d data, dest, tag int, synchronous bool) error {
	to, b, err := c.outgoing(d, dest, tag)
	if err != nil || to.Peer == nobody {
		return err
	}
	return sendError(process.engine.Send(ctx, to, b, synchronous), dest, tag)
}

func isend(d data, dest, tag int, c *comm, result *handle) error {
	to, b, err := c.outgoing(d, dest, tag)
	if err != nil {
		return err
	}
	*result = finishedSend
	if to.Peer == nobody {
		return nil
	}
	if id := process.engine.SendOrStart(to, b); id != 0 {
		*result = newRequest(sending, c, id).handle
	}
	return nil
}

func issend(d data, dest, tag int, c *comm, result *handle) error {
	to, b, err := c.outgoing(d, dest, tag)
	if err != nil {
		return err
	}
	*result = finishedSend
	if to.Peer != nobody {
		*result = newRequest(sending, c, process.engine.StartSend(to, b, true)).handle
	}
	return nil
}

func sendInit(d data, dest, tag int, c *comm, result *handle) error {
	return c.persistentSend(d, dest, tag, result, func(to pml.Envelope, b pml.Buffer) (pml.ID, error) {
		return process.engine.SendOrStart(to, b), nil
	})
}

func ssendInit(d data, dest, tag int, c *comm, result *handle) error {
	return c.persistentSend(d, dest, tag, result, func(to pml.Envelope, b pml.Buffer) (pml.ID, error) {
		return process.engine.StartSend(to, b, true), nil
	})
}

// persistentSend makes a persistent request, each start of which calls begin.
func (c *comm) persistentSend(d data, dest, tag int, result *handle, begin func(pml.Envelope, pml.Buffer) (pml.ID, error)) error {
	to, b, err := c.outgoing(d, dest, tag)
	if err != nil {
		return err
	}
	*result = newPersistent(sending, c, func() (pml.ID, error) {
		if to.Peer == nobody {
			return 0, nil
		}
		return begin(to, b)
	}).handle
	return nil
}
