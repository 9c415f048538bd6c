package binding

import (
	"cmp"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// An exchange holds the checked arguments of a send and a receive that go on at once.
type exchange struct {
	to, from pml.Envelope
	out, in  pml.Buffer
}

func (x *exchange) check(c *comm, out data, dest, sendTag int, in data, source, recvTag int) error {
	var sendErr, recvErr error
	x.to, x.out, sendErr = c.outgoing(out, dest, sendTag)
	x.from, x.in, recvErr = c.incoming(in, source, recvTag)
	return cmp.Or(sendErr, recvErr)
}

// sendFromCopy lets the receive overwrite what is being sent.
func (x *exchange) sendFromCopy() {
	if x.to.Peer != nobody && x.from.Peer != nobody {
		x.out = packedCopy(x.out)
	}
}

// packedCopy returns a buffer's data in new memory.
func packedCopy(b pml.Buffer) pml.Buffer {
	bytes := make([]byte, len(b.Bytes))
	datatype.Pack(bytes, b, 0)
	return pml.Buffer{Bytes: bytes, Type: &pml.Type{Signature: b.Type.Signature, Size: 1}}
}

func (x *exchange) run(c *comm, s *status) error {
	result, sendErr := procNullResult, error(nil)
	switch {
	case x.to.Peer != nobody && x.from.Peer != nobody:
		result, sendErr = process.engine.Exchange(ctx, x.to, x.out, x.from, x.in)
	case x.to.Peer != nobody:
		sendErr = process.engine.Send(ctx, x.to, x.out, false)
	case x.from.Peer != nobody:
		result = process.engine.Receive(ctx, x.from, x.in)
	}
	if err := c.received(result, s); err != nil || sendErr == nil {
		return err
	}
	return sendError(sendErr, c.rankOf(x.to.Peer), int(x.to.Tag))
}

// start returns the request for an exchange.
func (x *exchange) start(c *comm) handle {
	both := &bothHalves{unfinished: 2, result: procNullResult}
	process.engine.Locked(func(p *pml.PML) {
		both.promise = p.Promise(pml.NoPeer)
		if x.from.Peer == nobody {
			both.Observe(p, procNullResult)
		} else {
			p.Detach(p.Receive(x.from, x.in), both)
		}
		if x.to.Peer == nobody {
			sendHalf{both}.Observe(p, pml.Result{})
		} else {
			p.Detach(p.Send(x.to, x.out, false), sendHalf{both})
		}
	})
	return newRequest(receiving, c, both.promise).with(both).handle
}

// A bothHalves completes a promise with a receive's result, once a send has ended too. It observes the receive,
// and a sendHalf the send.
type bothHalves struct {
	promise    pml.ID
	unfinished int
	result     pml.Result
}

type sendHalf struct{ *bothHalves }

func (*bothHalves) complete(r *request, s *status) error { return r.plainStatus(s) }
func (*bothHalves) release() error                       { return nil }

// Observe implements pml.Observer.
func (b *bothHalves) Observe(p *pml.PML, result pml.Result) {
	sendErr := b.result.Err
	b.result = result
	sendHalf{b}.Observe(p, pml.Result{Err: sendErr})
}

// Observe implements pml.Observer.
func (s sendHalf) Observe(p *pml.PML, result pml.Result) {
	s.result.Err = cmp.Or(s.result.Err, result.Err)
	s.unfinished--
	if s.unfinished == 0 {
		p.Resolve(s.promise, s.result)
	}
}

func sendrecv(out data, dest, sendTag int, in data, source, recvTag int, c *comm, s *status) error {
	var x exchange
	if err := x.check(c, out, dest, sendTag, in, source, recvTag); err != nil {
		return err
	}
	return x.run(c, s)
}

func sendrecvReplace(d data, dest, sendTag, source, recvTag int, c *comm, s *status) error {
	var x exchange
	if err := x.check(c, d, dest, sendTag, d, source, recvTag); err != nil {
		return err
	}
	x.sendFromCopy()
	return x.run(c, s)
}

func isendrecv(out data, dest, sendTag int, in data, source, recvTag int, c *comm, result *handle) error {
	var x exchange
	err := x.check(c, out, dest, sendTag, in, source, recvTag)
	if err == nil {
		*result = x.start(c)
	}
	return err
}

func isendrecvReplace(d data, dest, sendTag, source, recvTag int, c *comm, result *handle) error {
	var x exchange
	err := x.check(c, d, dest, sendTag, d, source, recvTag)
	if err == nil {
		x.sendFromCopy()
		*result = x.start(c)
	}
	return err
}
