package binding

import (
	"math"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

// from checks a source and a tag, which may be wildcards, and returns their envelope.
func (c *comm) from(source, tag int) (pml.Envelope, error) {
	e := pml.Envelope{Context: c.context, Peer: pml.AnyPeer, Tag: int32(tag)} // MPI_ANY_TAG is pml.AnyTag
	switch {
	case tag < abi.ANY_TAG:
	case uint(source) < uint(len(c.peers.Ranks)):
		e.Peer = c.peers.Ranks[source]
		return e, nil
	case source == abi.ANY_SOURCE:
		return e, nil
	default:
		tag = 0
	}
	return pml.Envelope{Peer: nobody}, c.checkOddEnvelope(source, tag)
}

// incoming checks the arguments of a receive.
func (c *comm) incoming(d data, source, tag int) (pml.Envelope, pml.Buffer, error) {
	if t := types.get(d.datatype); d.isPlain(t) && uint(source) < uint(len(c.peers.Ranks)) && tag >= abi.ANY_TAG {
		return pml.Envelope{Context: c.context, Peer: c.peers.Ranks[source], Tag: int32(tag)}, d.plain(t), nil
	}
	from, err := c.from(source, tag)
	if err != nil || from.Peer == nobody {
		return from, pml.Buffer{}, err
	}
	b, err := d.open()
	return from, b, err
}

// procNullResult is the result of a receive from MPI_PROC_NULL.
var procNullResult = pml.Result{Peer: nobody, Tag: pml.AnyTag}

// rankOf translates the Peer of a result.
func (c *comm) rankOf(peer int32) int {
	switch peer {
	case nobody:
		return abi.PROC_NULL
	case pml.AnyPeer:
		return abi.ANY_SOURCE
	}
	return c.peers.Rank(peer)
}

// received stores the status of a receive or probe, and returns its error.
func (c *comm) received(r pml.Result, s *status) error {
	if s != nil {
		s.set(c.rankOf(r.Peer), int(r.Tag), r.Count)
	}
	if r.Err == nil {
		return nil
	}
	return &messageError{process.runtime.Cause(r.Err), "from", c.rankOf(r.Peer), int(r.Tag)}
}

func recv(d data, source, tag int, c *comm, s *status) error {
	from, b, err := c.incoming(d, source, tag)
	switch {
	case err != nil:
		return err
	case from.Peer == nobody:
		s.setProcNull()
		return nil
	}
	return c.received(process.engine.Receive(ctx, from, b), s)
}

func irecv(d data, source, tag int, c *comm, result *handle) error {
	from, b, err := c.incoming(d, source, tag)
	if err == nil {
		*result = newRequest(receiving, c, startReceive(from, b)).handle
	}
	return err
}

// startReceive returns zero for MPI_PROC_NULL.
func startReceive(from pml.Envelope, b pml.Buffer) pml.ID {
	if from.Peer == nobody {
		return 0
	}
	return process.engine.StartReceive(from, b)
}

func recvInit(d data, source, tag int, c *comm, result *handle) error {
	from, b, err := c.incoming(d, source, tag)
	if err == nil {
		*result = newPersistent(receiving, c, func() (pml.ID, error) { return startReceive(from, b), nil }).handle
	}
	return err
}

// A message is an MPI_Message: one that a matched probe holds.
type message struct {
	comm  *comm
	claim pml.ID // zero for MPI_MESSAGE_NO_PROC
}

var messages = table[message]{null: abi.MESSAGE_NULL, noun: "message", class: abi.ERR_REQUEST}

// probe is all four probes. With a variable for it, the probe takes the message out of matching.
func (c *comm) probe(source, tag int, wait bool, variable *handle, s *status) (found bool, err error) {
	from, err := c.from(source, tag)
	limit := -1
	if variable != nil {
		limit = math.MaxInt
	}
	claim, found := progress.Claim{Result: procNullResult}, true
	switch {
	case err != nil:
		return false, err
	case from.Peer == nobody:
	case wait:
		claim = process.engine.Claim(ctx, from, &coll.Untyped, limit)
	default:
		claim, found = process.engine.TryClaim(from, &coll.Untyped, limit)
	}
	switch {
	case variable == nil:
	case claim.ID != 0:
		*variable = messages.add(&message{c, claim.ID})
	case from.Peer == nobody:
		*variable = abi.MESSAGE_NO_PROC
	default:
		*variable = abi.MESSAGE_NULL
	}
	if !found {
		return false, nil
	}
	return true, c.received(claim.Result, s)
}

func probe(source, tag int, c *comm, s *status) error { return mprobe(source, tag, c, nil, s) }

func iprobe(source, tag int, c *comm, flag out, s *status) error {
	return improbe(source, tag, c, flag, nil, s)
}

func mprobe(source, tag int, c *comm, variable *handle, s *status) error {
	_, err := c.probe(source, tag, true, variable, s)
	return err
}

func improbe(source, tag int, c *comm, flag out, variable *handle, s *status) error {
	found, err := c.probe(source, tag, false, variable, s)
	flag.setBool(found)
	return err
}

// takeMessage checks the arguments of a matched receive, and frees the message's handle.
func takeMessage(d data, variable *handle) (m *message, b pml.Buffer, err error) {
	if *variable == abi.MESSAGE_NO_PROC {
		*variable = abi.MESSAGE_NULL
		return &message{comm: comms.get(abi.COMM_SELF)}, b, nil
	}
	if m, err = messages.find(*variable); err != nil {
		return nil, b, err
	}
	if b, err = d.open(); err != nil {
		return nil, b, m.comm.mark(err)
	}
	return m, b, messages.free(variable)
}

func mrecv(d data, variable *handle, s *status) error {
	m, b, err := takeMessage(d, variable)
	if err != nil {
		return err
	}
	result := procNullResult
	if m.claim != 0 {
		result = process.engine.ReceiveClaimed(ctx, m.claim, b)
	}
	return m.comm.mark(m.comm.received(result, s))
}

func imrecv(d data, variable, result *handle) error {
	m, b, err := takeMessage(d, variable)
	if err != nil {
		return err
	}
	*result = newRequest(receiving, m.comm, m.claim).handle
	if m.claim == 0 {
		return nil
	}
	return m.comm.mark(process.engine.Do(func(p *pml.PML) { p.ReceiveClaimed(m.claim, b) }))
}
