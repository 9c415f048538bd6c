package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

// ackTag is the tag of the one-byte reply that ends each window of a stream.
const ackTag = 1

// An exchange is one rank's side of a point-to-point benchmark at one message size.
type exchange struct {
	c            *mpi.Comm
	peer, tag    int
	sendsFirst   bool // this side starts the exchange, and its time is the one reported
	size, window int  // bytes in a message; messages in flight at once
	stride       int  // bytes between the starts of a window's messages; 0 when they share a buffer
	send, recv   []byte
	ack          []byte
	requests     []mpi.Request // two windows' worth
	payload      payload       // nil leaves the bytes untouched
}

// outgoing returns the buffer of a window's message i, ready to send.
func (e *exchange) outgoing(i int) []byte {
	message := e.send[i*e.stride:][:e.size]
	if e.payload != nil {
		e.payload.write(message)
	}
	return message
}

// incoming returns the receive buffer of a window's message i.
func (e *exchange) incoming(i int) []byte { return e.recv[i*e.stride:][:e.size] }

// consume has the payload read each message of the window that has just arrived.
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
		requests[i] = mpi.Isend(e.c, e.outgoing(i), e.peer, e.tag)
	}
}

func (e *exchange) postReceives(requests []mpi.Request) {
	for i := range requests {
		requests[i] = mpi.Irecv(e.c, e.incoming(i), e.peer, e.tag)
	}
}

// pingPong is the pairLoop for latency. An iteration is one round trip of blocking calls.
func pingPong(ctx context.Context, e *exchange, iterations int) error {
	for range iterations {
		if e.sendsFirst {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, e.tag); err != nil {
				return err
			}
		}
		if _, err := mpi.Recv(ctx, e.c, e.incoming(0), e.peer, e.tag); err != nil {
			return err
		}
		e.consume()
		if !e.sendsFirst {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, e.tag); err != nil {
				return err
			}
		}
	}
	return nil
}

// stream is the pairLoop for bandwidth. In an iteration, one side sends a window of messages and
// the other replies once it has received them all.
func stream(ctx context.Context, e *exchange, iterations int) error {
	window := e.receiveWindow
	if e.sendsFirst {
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

// streamBothWays is the pairLoop for bidirectional bandwidth. In an iteration, each side receives a
// window and sends a window.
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
