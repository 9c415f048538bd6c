package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

const ackTag = 1

// An exchange is one rank's side of a run at one message size.
type exchange struct {
	c            *mpi.Comm
	peer, tag    int
	leads        bool // sends first and keeps the time
	size, window int
	stride       int // between a window's messages: 0 when they share a buffer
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
		requests[i] = mpi.Isend(e.c, e.outgoing(i), e.peer, e.tag)
	}
}

func (e *exchange) postReceives(requests []mpi.Request) {
	for i := range requests {
		requests[i] = mpi.Irecv(e.c, e.incoming(i), e.peer, e.tag)
	}
}

func pingPong(ctx context.Context, e *exchange, iterations int) error {
	for range iterations {
		if e.leads {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, e.tag); err != nil {
				return err
			}
		}
		if _, err := mpi.Recv(ctx, e.c, e.incoming(0), e.peer, e.tag); err != nil {
			return err
		}
		e.consume()
		if !e.leads {
			if err := mpi.Send(ctx, e.c, e.outgoing(0), e.peer, e.tag); err != nil {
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
