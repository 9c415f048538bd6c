package pmi

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strconv"
	"sync"
	"syscall"
	"time"
)

// The limits that the server states, each counting C's terminating zero.
const (
	maxStoreNameBytes = 256
	maxKeyBytes       = 64
	maxValueBytes     = 1024
)

// unsupported maps the standard commands that the server refuses to their answers.
var unsupported = map[string]string{
	"publish_name":   "publish_result",
	"unpublish_name": "unpublish_result",
	"lookup_name":    "lookup_result",
}

// A connection is the server's side of the talk with one rank.
type connection struct {
	server *Server
	rank   int

	writing sync.Mutex
	out     io.Writer

	// Waiters send what is not an immediate answer, so that a rank in a barrier is
	// still served, and a slow rank holds up no other.
	waiters sync.WaitGroup
	over    chan struct{} // closed when the waiters must give up
	ending  sync.Mutex    // keeps a new waiter from starting after that
	hello   sync.Once

	previous string // the command before the one being handled

	questions    sync.Map          // by id, the chan []byte that awaits each answer
	partial      map[string][]byte // by id, the reports that have parts to come
	partialBytes int
}

func (c *connection) handle(request message) error {
	command := request.command()
	if introduced := c.server.oversight.Introduced; c.previous == "init" && introduced != nil {
		introduced(c.rank, command != "gorun") // gorun's client says hello next
	}
	c.previous = command
	switch command {
	case "init":
		return c.send(c.initialize(request))
	case "get_maxes":
		return c.succeed("maxes", "kvsname_max", strconv.Itoa(maxStoreNameBytes),
			"keylen_max", strconv.Itoa(maxKeyBytes), "vallen_max", strconv.Itoa(maxValueBytes))
	case "get_my_kvsname":
		// MPICH hashes this name to tell jobs on one host apart.
		return c.succeed("my_kvsname", "kvsname", c.server.storeName)
	case "get_appnum":
		return c.succeed("appnum", "appnum", strconv.Itoa(c.server.appOfRank[c.rank]))
	case "get_universe_size":
		return c.succeed("universe_size", "size", strconv.Itoa(c.server.size()))
	case "put":
		return c.put(request.get("key"), request.get("value"))
	case "get":
		return c.get(request.get("key"))
	case "barrier_in":
		return c.enterBarrier()
	case "finalize":
		c.server.events.Finalized(c.rank)
		return c.succeed("finalize_ack")
	case "abort":
		c.abort(request)
		return nil
	case "gorun":
		return c.extension(request)
	case "spawn":
		if request.get("spawnssofar") != request.get("totspawns") {
			return nil // only the last part of a request is answered
		}
		return c.send(refusal("spawn_result", "unsupported"))
	default:
		if answer, ok := unsupported[command]; ok {
			return c.send(append(refusal(answer, "unsupported"), field{"info", "unsupported"}))
		}
		return fmt.Errorf("unknown command %.40q", command)
	}
}

func (c *connection) initialize(request message) message {
	version := []field{{"pmi_version", "1"}, {"pmi_subversion", "1"}}
	if request.get("pmi_version") != "1" {
		return append(refusal("response_to_init", "gorun speaks PMI version 1 only"), version...)
	}
	c.server.events.Initialized(c.rank)
	return append(newMessage("response_to_init", "rc", "0", "gorun", extensionVersion), version...)
}

func (c *connection) put(key, value string) error {
	if key == "" || len(key) > maxKeyBytes || len(value) > maxValueBytes {
		return c.send(refusal("put_result", fmt.Sprintf("a key takes 1 to %d bytes and a value up to %d", maxKeyBytes, maxValueBytes)))
	}
	c.server.put(key, value)
	return c.succeed("put_result")
}

func (c *connection) get(key string) error {
	value, ok := c.server.get(key)
	if !ok {
		return c.send(refusal("get_result", "no such key"))
	}
	return c.succeed("get_result", "value", value)
}

func (c *connection) enterBarrier() error {
	b, err := c.server.enterBarrier(c.rank)
	if err != nil {
		return err
	}
	c.sendAfter(b.done, func() message {
		if b.failure == "" {
			return newMessage("barrier_out", "rc", "0")
		}
		if b.absent != noRank && b.absent != c.rank {
			c.server.events.PeerFailed(c.rank, b.absent)
		}
		return refusal("barrier_out", b.failure)
	})
	return nil
}

func (c *connection) abort(request message) {
	code, err := request.number("exitcode")
	if err != nil {
		code = 1 // the field is optional
	}
	c.server.events.Aborted(c.rank, code, unescape(request.get("reason")))
}

func (c *connection) extension(request message) error {
	switch request.get("op") {
	case "hello":
		c.hello.Do(func() {
			c.sendAfter(c.server.ended, func() message {
				return newMessage("gorun", "op", "end", "reason", escape(c.server.endReason))
			})
		})
	case "abort":
		c.abort(request)
	case "peer_failed":
		c.aboutPeer(request, c.server.events.PeerFailed)
	case "peer_late":
		c.aboutPeer(request, c.server.oversight.Late)
	case "peer_overdue":
		c.aboutPeer(request, c.server.oversight.Overdue)
	case "peer_left_out":
		c.aboutPeer(request, c.server.oversight.LeftOut)
	case "ready":
		return c.welcome()
	case "tell":
		if err := c.collect(request); err != nil {
			return err
		}
	case "clock":
		return c.succeed("gorun_ack", "time", time.Now().UTC().Format(time.RFC3339Nano))
	}
	return c.succeed("gorun_ack")
}

// aboutPeer passes on what a rank says of another, if anybody wants to know.
func (c *connection) aboutPeer(request message, event func(rank, peer int)) {
	if peer, err := request.number("peer"); err == nil && 0 <= peer && peer < c.server.size() && event != nil {
		event(c.rank, peer)
	}
}

// notify sends a notice if the rank is still there. It is safe from any goroutine,
// and does not block.
func (c *connection) notify(notice message) {
	c.ending.Lock()
	defer c.ending.Unlock()
	select {
	case <-c.over:
	default:
		c.waiters.Go(func() { _ = c.send(notice) }) // Serve notices a broken connection when it reads
	}
}

// finish waits until nothing more is being sent.
func (c *connection) finish() {
	c.ending.Lock()
	close(c.over)
	c.ending.Unlock()
	c.waiters.Wait()
}

func (c *connection) sendAfter(event <-chan struct{}, compose func() message) {
	c.waiters.Go(func() {
		select {
		case <-event:
			_ = c.send(compose()) // Serve notices a broken connection when it reads
		case <-c.over:
		}
	})
}

func (c *connection) succeed(command string, pairs ...string) error {
	return c.send(newMessage(command, append([]string{"rc", "0"}, pairs...)...))
}

func (c *connection) send(m message) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	_, err := c.out.Write(m.line())
	return err
}

// isHangUp reports whether err only says that one side closed the connection.
func isHangUp(err error) bool {
	for _, hangUp := range []error{io.EOF, io.ErrClosedPipe, net.ErrClosed, os.ErrClosed, syscall.EPIPE, syscall.ECONNRESET} {
		if errors.Is(err, hangUp) {
			return true
		}
	}
	return false
}
