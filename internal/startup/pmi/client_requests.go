package pmi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// PMI has no request ids, so a client can tell which request an answer belongs to only by having
// one request outstanding at a time. A barrier lasts long, and other goroutines must be able to
// get values meanwhile. Its answer, barrier_out, can be told by its name, so it is tracked apart.
//
// Each of the two has a "turn": a channel with room for one element, which serves as a lock and
// also tells the reader where to deliver. A caller takes the turn by putting in the channel on
// which it wants the answer, and then writes its request. When the answer arrives, the reader
// goroutine takes that channel out, which frees the turn, and delivers the answer to it.
//
// Because the reader frees the turn, and not the caller, a caller whose context ends can simply
// leave. The turn stays taken until the late answer comes, so that answer is never mistaken for
// the answer to the next request.

// call sends a request and returns its answer, which must have the given name.
func (c *Client) call(ctx context.Context, request message, want string) (message, error) {
	answer := make(chan message, 1)
	if err := c.takeTurn(ctx, c.requestTurn, answer); err != nil {
		return nil, err
	}
	if err := c.write(request); err != nil {
		return nil, err
	}
	return c.awaitAnswer(ctx, answer, want)
}

// callExtension sends the request op of gorun's extension, with alternating keys and values, and
// waits for the acknowledgement.
func (c *Client) callExtension(ctx context.Context, op string, pairs ...string) error {
	_, err := c.call(ctx, newMessage("gorun", append([]string{"op", op}, pairs...)...), "gorun_ack")
	return err
}

// post sends a request that gets no prompt answer, and frees the turn itself. With no answer,
// nothing shows when the server has read the request. So for a server other than gorun's, post
// pads the request to fill one of Slurm's reads, and the next request cannot be read along with
// it.
func (c *Client) post(ctx context.Context, request message) error {
	if !c.extended {
		request = append(request, field{key: "pad"})
		request[len(request)-1].value = strings.Repeat("x", requestBytes-len(request.line()))
	}
	if err := c.takeTurn(ctx, c.requestTurn, make(chan message, 1)); err != nil {
		return err
	}
	defer releaseTurn(c.requestTurn)
	return c.write(request)
}

// takeTurn waits until turn is free, and takes it by putting answer in.
func (c *Client) takeTurn(ctx context.Context, turn chan<- chan message, answer chan message) error {
	if err := cmp.Or(context.Cause(c.lifetime), ctx.Err()); err != nil {
		return err
	}
	select {
	case turn <- answer:
		return nil
	case <-c.lifetime.Done():
		return context.Cause(c.lifetime)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// releaseTurn frees a turn. It returns the channel that awaits the answer, or nil if the turn was
// free already.
func releaseTurn(turn <-chan chan message) chan<- message {
	select {
	case answer := <-turn:
		return answer
	default:
		return nil
	}
}

// write sends a request. If that fails, the client stops working, and write returns the cause.
func (c *Client) write(request message) error {
	if _, err := c.conn.Write(request.line()); err != nil {
		if isHangUp(err) {
			<-c.readerDone // an end notice that is still unread would give a better cause
		}
		c.connectionLost(err)
		return context.Cause(c.lifetime)
	}
	return nil
}

// awaitAnswer waits for an answer, and returns it with the error that it reports, if any. An
// answer that is not named want breaks the protocol, and ends the client.
func (c *Client) awaitAnswer(ctx context.Context, answer <-chan message, want string) (message, error) {
	var m message
	select {
	case m = <-answer:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.lifetime.Done():
		if len(answer) == 0 {
			return nil, context.Cause(c.lifetime)
		}
		m = <-answer // a server may hang up right after its last answer
	}
	if m.command() != want {
		c.connectionLost(fmt.Errorf("it answered %.40q in place of %s", m.command(), want))
		return nil, context.Cause(c.lifetime)
	}
	return m, m.failure()
}

// read is the reader goroutine. It dispatches the server's messages until the client stops
// working.
func (c *Client) read() {
	defer close(c.readerDone)
	defer c.closeConn()
	in := newReader(c.conn)
	for c.lifetime.Err() == nil {
		m, err := in.next()
		if err == nil {
			err = c.dispatch(m)
		}
		if err != nil {
			c.connectionLost(err)
		}
	}
}

func (c *Client) closeConn() {
	_ = c.conn.Close() // nothing is buffered, so nothing can be lost
}

// dispatch handles a notice, or delivers an answer to the caller that holds the matching turn.
func (c *Client) dispatch(m message) error {
	turn := c.requestTurn
	switch m.command() {
	case "gorun":
		if m.get("op") == "end" {
			c.fail(errors.New(unescape(m.get("reason"))))
		}
		c.handleNotice(m)
		return nil
	case "barrier_out":
		turn = c.barrierTurn
	}
	answer := releaseTurn(turn)
	if answer == nil {
		return fmt.Errorf("it sent %.40q unasked", m.command())
	}
	answer <- m
	return nil
}

// connectionLost ends the client with [ErrLost], unless it has ended for another cause already.
func (c *Client) connectionLost(err error) {
	if isHangUp(err) {
		c.fail(fmt.Errorf("%w to %s, which has probably ended", ErrLost, c.server))
	} else {
		c.fail(fmt.Errorf("%w to %s: %w", ErrLost, c.server, err))
	}
}
