package pmi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
)

// call sends a request and returns its answer, which must have the given name.
func (c *Client) call(ctx context.Context, request message, want string) (message, error) {
	// The reader frees the turn, so the answer to an abandoned call is never taken
	// for the next one's.
	answer := make(chan message, 1)
	if err := c.takeTurn(ctx, c.inFlight, answer); err != nil {
		return nil, err
	}
	if err := c.write(request); err != nil {
		return nil, err
	}
	return c.await(ctx, answer, want)
}

func (c *Client) callExtension(ctx context.Context, op string, pairs ...string) error {
	_, err := c.call(ctx, newMessage("gorun", append([]string{"op", op}, pairs...)...), "gorun_ack")
	return err
}

// post sends a request that gets no prompt answer. Nothing then shows when the
// server has read it, so it is padded to fill one of Slurm's reads: the next
// request cannot be swallowed with it.
func (c *Client) post(ctx context.Context, request message) error {
	if !c.extended {
		request = append(request, field{key: "pad"})
		request[len(request)-1].value = strings.Repeat("x", requestBytes-len(request.line()))
	}
	if err := c.takeTurn(ctx, c.inFlight, make(chan message, 1)); err != nil {
		return err
	}
	defer release(c.inFlight)
	return c.write(request)
}

func (c *Client) takeTurn(ctx context.Context, turn chan<- chan message, answer chan message) error {
	if err := cmp.Or(context.Cause(c.life), ctx.Err()); err != nil {
		return err
	}
	select {
	case turn <- answer:
		return nil
	case <-c.life.Done():
		return context.Cause(c.life)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// release frees a turn. It returns where the answer goes, or nil if no one had it.
func release(turn <-chan chan message) chan<- message {
	select {
	case answer := <-turn:
		return answer
	default:
		return nil
	}
}

func (c *Client) write(request message) error {
	if _, err := c.conn.Write(request.line()); err != nil {
		if isHangUp(err) {
			<-c.readerDone // the server's last words may say why
		}
		c.lose(err)
		return context.Cause(c.life)
	}
	return nil
}

func (c *Client) await(ctx context.Context, answer <-chan message, want string) (message, error) {
	var m message
	select {
	case m = <-answer:
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.life.Done():
		if len(answer) == 0 {
			return nil, context.Cause(c.life)
		}
		m = <-answer // a server may hang up right after its last answer
	}
	if m.command() != want {
		c.lose(fmt.Errorf("it answered %.40q in place of %s", m.command(), want))
		return nil, context.Cause(c.life)
	}
	return m, m.failure()
}

func (c *Client) read() {
	defer close(c.readerDone)
	defer c.hangUp()
	in := newReader(c.conn)
	for c.life.Err() == nil {
		m, err := in.next()
		if err == nil {
			err = c.dispatch(m)
		}
		if err != nil {
			c.lose(err)
		}
	}
}

func (c *Client) hangUp() {
	_ = c.conn.Close() // nothing is buffered, so nothing can be lost
}

func (c *Client) dispatch(m message) error {
	turn := c.inFlight
	switch m.command() {
	case "gorun":
		if m.get("op") == "end" {
			c.fail(errors.New(unescape(m.get("reason"))))
		}
		c.hear(m)
		return nil
	case "barrier_out":
		turn = c.inBarrier
	}
	answer := release(turn)
	if answer == nil {
		return fmt.Errorf("it sent %.40q unasked", m.command())
	}
	answer <- m
	return nil
}

func (c *Client) lose(err error) {
	if isHangUp(err) {
		c.fail(fmt.Errorf("%w to %s, which has probably ended", ErrLost, c.server))
	} else {
		c.fail(fmt.Errorf("%w to %s: %w", ErrLost, c.server, err))
	}
}
