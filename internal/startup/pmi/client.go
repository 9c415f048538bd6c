package pmi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
)

// requestBytes is the most that Slurm reads at once. It takes whatever one read
// returns for exactly one request, so none may be longer, and none may reach the
// socket while a shorter one could still be unread.
const requestBytes = 1024

var (
	// ErrLost says that the connection to the server broke.
	ErrLost = errors.New("lost the connection")
	// ErrClosed says that this side closed the connection.
	ErrClosed = errors.New("this rank has left the job")
)

// A Client is a rank's side of PMI. Its methods are safe from any goroutine, and
// all work while another goroutine waits in Barrier.
//
// PMI has no request ids, so one request is in flight at a time. The exception is
// the barrier, whose answer is known by its name.
type Client struct {
	conn   io.ReadWriteCloser
	server string // what errors call the other side

	storeName          string
	keyBytes, putBytes int
	extended           bool

	inFlight   chan chan message // holds where the next answer goes, and so is the turn to send
	inBarrier  chan chan message // the same for the barrier's answer
	life       context.Context   // ends, with the cause, when the client stops working
	fail       context.CancelCauseFunc
	readerDone chan struct{}

	listener atomic.Pointer[Listener] // nil before Ready
	hearing  sync.WaitGroup           // the calls to it
	reports  atomic.Uint64            // sent so far
}

// Connect introduces a rank to the server on conn, which errors call by the given
// name. The client owns conn, also if Connect fails.
func Connect(ctx context.Context, conn io.ReadWriteCloser, server string) (*Client, error) {
	c := &Client{
		conn:       conn,
		server:     server,
		inFlight:   make(chan chan message, 1),
		inBarrier:  make(chan chan message, 1),
		readerDone: make(chan struct{}),
	}
	c.life, c.fail = context.WithCancelCause(context.WithoutCancel(ctx))
	go c.read()
	if err := c.introduce(ctx); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

func (c *Client) introduce(ctx context.Context) error {
	welcome, err := c.call(ctx, newMessage("init", "pmi_version", "1", "pmi_subversion", "1"), "response_to_init")
	if err != nil {
		return err
	}
	if c.extended = welcome.get("gorun") != ""; c.extended {
		if err := c.callExtension(ctx, "hello", "version", extensionVersion); err != nil {
			return err
		}
	}
	maxes, err := c.call(ctx, newMessage("get_maxes"), "maxes")
	if err != nil {
		return err
	}
	store, err := c.call(ctx, newMessage("get_my_kvsname"), "my_kvsname")
	if err != nil {
		return err
	}
	c.storeName = store.get("kvsname")
	return c.adoptLimits(maxes)
}

func (c *Client) adoptLimits(maxes message) error {
	keyBytes, keyErr := maxes.number("keylen_max")
	valueBytes, valueErr := maxes.number("vallen_max")
	if err := errors.Join(keyErr, valueErr); err != nil {
		return err
	}
	// The limits count C's terminating zero.
	c.keyBytes = min(keyBytes, maxKeyBytes) - 1
	c.putBytes = min(valueBytes-1, requestBytes-len(c.putRequest("", "").line())-c.keyBytes)
	if least := 16; keyBytes <= least || valueBytes <= least || c.putBytes < least {
		return fmt.Errorf("%s leaves too little room for keys (%d bytes) or values (%d)", c.server, c.keyBytes, c.putBytes)
	}
	return nil
}

// Extended reports whether the server speaks gorun's extension.
func (c *Client) Extended() bool { return c.extended }

// MaxValue is the length of the longest value that Put takes.
func (c *Client) MaxValue() int { return c.putBytes }

// Put stores a value, which every rank can get after the next barrier. Keys and
// values are printable ASCII without spaces or equals signs.
func (c *Client) Put(ctx context.Context, key, value string) error {
	if err := errors.Join(checkWord("key", key, c.keyBytes), checkWord("value", value, c.putBytes)); err != nil {
		return err
	}
	_, err := c.call(ctx, c.putRequest(key, value), "put_result")
	return err
}

func (c *Client) putRequest(key, value string) message {
	return newMessage("put", "kvsname", c.storeName, "key", key, "value", value)
}

// Get returns the value of key.
func (c *Client) Get(ctx context.Context, key string) (string, error) {
	if err := checkWord("key", key, c.keyBytes); err != nil {
		return "", err
	}
	answer, err := c.call(ctx, newMessage("get", "kvsname", c.storeName, "key", key), "get_result")
	if err != nil {
		return "", err
	}
	return answer.get("value"), nil
}

func checkWord(kind, word string, limit int) error {
	if word == "" || len(word) > limit || strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' || r > '~' || r == '=' }) {
		return fmt.Errorf("PMI %s %.70q is not 1 to %d printable characters without spaces and equals signs", kind, word, limit)
	}
	return nil
}

// Barrier waits until every rank has called it. If ctx ends first, the rank may
// still count as having entered.
func (c *Client) Barrier(ctx context.Context) error {
	answer := make(chan message, 1)
	if err := c.takeTurn(ctx, c.inBarrier, answer); err != nil {
		return err
	}
	if err := c.post(ctx, newMessage("barrier_in")); err != nil {
		release(c.inBarrier)
		return err
	}
	_, err := c.await(ctx, answer, "barrier_out")
	return err
}

// Abort asks the server to end the job. Only an extended server gets the reason,
// and confirms.
func (c *Client) Abort(ctx context.Context, code int, reason string) error {
	if c.extended {
		return c.callExtension(ctx, "abort", "exitcode", strconv.Itoa(code), "reason", escape(reason))
	}
	return c.post(ctx, newMessage("abort", "exitcode", strconv.Itoa(code)))
}

// PeerFailed tells an extended server that this rank saw peer die.
func (c *Client) PeerFailed(ctx context.Context, peer int) error {
	return c.aboutPeer(ctx, "peer_failed", peer)
}

// PeerLate has an extended server tell the user of a peer that holds up Shrink.
func (c *Client) PeerLate(ctx context.Context, peer int) error {
	return c.aboutPeer(ctx, "peer_late", peer)
}

// PeerOverdue asks an extended server to kill a peer that holds up Shrink.
func (c *Client) PeerOverdue(ctx context.Context, peer int) error {
	return c.aboutPeer(ctx, "peer_overdue", peer)
}

// PeerLeftOut tells an extended server that a Shrink has ended without peer.
func (c *Client) PeerLeftOut(ctx context.Context, peer int) error {
	return c.aboutPeer(ctx, "peer_left_out", peer)
}

func (c *Client) aboutPeer(ctx context.Context, op string, peer int) error {
	if !c.extended {
		return nil
	}
	return c.callExtension(ctx, op, "peer", strconv.Itoa(peer))
}

// Finalize tells the server that this rank ends properly.
func (c *Client) Finalize(ctx context.Context) error {
	_, err := c.call(ctx, newMessage("finalize"), "finalize_ack")
	return err
}

// Close ends the connection, and every call that is waiting.
func (c *Client) Close() {
	c.fail(ErrClosed)
	c.hangUp()
	<-c.readerDone
	c.hearing.Wait()
}

// Context ends when the client stops working: the connection broke, the server
// ended the job, or Close was called. Its cause says which.
func (c *Client) Context() context.Context { return c.life }
