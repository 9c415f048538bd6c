package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

const (
	dataTag = iota
	ackTag
)

// An exchange is one rank's side of a run at one message size.
type exchange struct {
	c            *mpi.Comm
	peer         int
	leads        bool // sends first and keeps the time
	size, window int
	stride       int // between a window's messages: 0 when they share a buffer
	send, recv   []byte
	ack          []byte
	requests     []mpi.Request // two windows' worth
	payload      payload       // nil leaves the bytes untouched
}

// newExchange pairs each rank of c's lower half with one of its upper half.
func newExchange(c *mpi.Comm, window int, send, recv []byte) exchange {
	pairs := c.Size() / 2
	return exchange{
		c:        c,
		peer:     (c.Rank() + pairs) % c.Size(),
		leads:    c.Rank() < pairs,
		window:   window,
		send:     send,
		recv:     recv,
		ack:      make([]byte, 1),
		requests: make([]mpi.Request, 2*window),
	}
}

func (e *exchange) pairs() int { return e.c.Size() / 2 }

// touchBuffers gives the buffers pages of their own. Memory that was never
// written is one shared page of zeros, which is unrealistically quick to read.
func (e *exchange) touchBuffers() {
	for i := range (e.window-1)*e.stride + e.size {
		e.send[i], e.recv[i] = 1, 1
	}
}

// outgoing returns the buffer of a window's message i, ready to send.
func (e *exchange) outgoing(i int) []byte {
	message := e.send[i*e.stride:][:e.size]
	if e.payload != nil {
		e.payload.write(message)
	}
	return message
}

func (e *exchange) incoming(i int) []byte { return e.recv[i*e.stride:][:e.size] }

// consume hands the window that has just arrived to the payload.
func (e *exchange) consume() {
	if e.payload == nil {
		return
	}
	for i := range e.window {
		e.payload.read(e.incoming(i))
	}
}

func (e *exchange) postSends(requests []mpi.Request) {
	for i := range requests {
		requests[i] = mpi.Isend(e.c, e.outgoing(i), e.peer, dataTag)
	}
}

func (e *exchange) postReceives(requests []mpi.Request) {
	for i := range requests {
		requests[i] = mpi.Irecv(e.c, e.incoming(i), e.peer, dataTag)
	}
}

func pingPong(ctx context.Context, e *exchange, iterations int) error {
	for range iterations {
		if e.leads {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, dataTag); err != nil {
				return err
			}
		}
		if _, err := mpi.Recv(ctx, e.c, e.incoming(0), e.peer, dataTag); err != nil {
			return err
		}
		e.consume()
		if !e.leads {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, dataTag); err != nil {
				return err
			}
		}
	}
	return nil
}

func stream(ctx context.Context, e *exchange, iterations int) error {
	window := e.receiveWindow
	if e.leads {
		window = e.sendWindow
	}
	for range iterations {
		if err := window(ctx, e.requests[:e.window]); err != nil {
			return err
		}
	}
	return nil
}

func (e *exchange) sendWindow(ctx context.Context, requests []mpi.Request) error {
	e.postSends(requests)
	if err := mpi.WaitAll(ctx, requests...); err != nil {
		return err
	}
	_, err := mpi.Recv(ctx, e.c, e.ack, e.peer, ackTag)
	return err
}

func (e *exchange) receiveWindow(ctx context.Context, requests []mpi.Request) error {
	e.postReceives(requests)
	if err := mpi.WaitAll(ctx, requests...); err != nil {
		return err
	}
	e.consume()
	return mpi.Send(ctx, e.c, e.ack, e.peer, ackTag)
}

func streamBothWays(ctx context.Context, e *exchange, iterations int) error {
	for range iterations {
		e.postReceives(e.requests[:e.window])
		e.postSends(e.requests[e.window:])
		if err := mpi.WaitAll(ctx, e.requests...); err != nil {
			return err
		}
		e.consume()
	}
	return nil
}
