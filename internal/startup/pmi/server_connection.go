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

// A connection is the server's state for one rank. Requests are handled one at a time, on the
// goroutine that runs Serve.
type connection struct {
	server *Server
	rank   int

	writeMu sync.Mutex // keeps lines whole on out
	out     io.Writer

	// senders are the goroutines that send notices and the answer to a barrier. With those sent
	// apart, a rank in a barrier is still served, and a rank that reads slowly holds up no other.
	senders   sync.WaitGroup
	closed    chan struct{} // closed when Serve returns, so that the senders give up
	sendersMu sync.Mutex    // keeps notify from starting a sender after that
	hello     sync.Once     // starts the sender of the end notice

	previousCommand string // the command before the one being handled

	questions    sync.Map          // for each open question's id, the chan []byte that awaits the answer
	partial      map[string][]byte // the reports that have more parts to come, by id
	partialBytes int               // the sum of their lengths
}

// handle carries out one request, and sends the answer if it has an immediate one. An error ends
// the connection.
func (c *connection) handle(request message) error {
	command := request.command()
	if initStarted := c.server.supervision.InitStarted; c.previousCommand == "init" && initStarted != nil {
		initStarted(c.rank, command != "gorun") // gorun's client says hello next
	}
	c.previousCommand = command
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
		return c.handleExtension(request)
	case "spawn":
		if request.get("spawnssofar") != request.get("totspawns") {
			return nil // only the last part of a request is answered
		}
		return c.send(errorAnswer("spawn_result", "unsupported"))
	default:
		if answer, ok := unsupported[command]; ok {
			return c.send(append(errorAnswer(answer, "unsupported"), field{"info", "unsupported"}))
		}
		return fmt.Errorf("unknown command %.40q", command)
	}
}

// initialize returns the answer to init, which offers gorun's extension.
func (c *connection) initialize(request message) message {
	version := []field{{"pmi_version", "1"}, {"pmi_subversion", "1"}}
	if request.get("pmi_version") != "1" {
		return append(errorAnswer("response_to_init", "gorun speaks PMI version 1 only"), version...)
	}
	c.server.events.Initialized(c.rank)
	return append(newMessage("response_to_init", "rc", "0", "gorun", extensionVersion), version...)
}

func (c *connection) put(key, value string) error {
	if key == "" || len(key) > maxKeyBytes || len(value) > maxValueBytes {
		return c.send(errorAnswer("put_result", fmt.Sprintf("a key takes 1 to %d bytes and a value up to %d", maxKeyBytes, maxValueBytes)))
	}
	c.server.put(key, value)
	return c.succeed("put_result")
}

func (c *connection) get(key string) error {
	value, ok := c.server.get(key)
	if !ok {
		return c.send(errorAnswer("get_result", "no such key"))
	}
	return c.succeed("get_result", "value", value)
}

// enterBarrier handles barrier_in. It returns at once, and barrier_out is sent when the barrier
// completes or fails.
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
		return errorAnswer("barrier_out", b.failure)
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

// handleExtension carries out a request of gorun's extension. An unknown op is acknowledged too.
func (c *connection) handleExtension(request message) error {
	switch request.get("op") {
	case "hello":
		c.hello.Do(func() {
			c.sendAfter(c.server.ended, func() message {
				return newMessage("gorun", "op", "end", "reason", escape(c.server.endReason))
			})
		})
		return c.succeed("gorun_ack", "appnum", strconv.Itoa(c.server.appOfRank[c.rank]))
	case "abort":
		c.abort(request)
	case "peer_failed":
		c.peerEvent(request, c.server.events.PeerFailed)
	case "peer_late":
		c.peerEvent(request, c.server.supervision.Late)
	case "peer_overdue":
		c.peerEvent(request, c.server.supervision.Overdue)
	case "peer_left_out":
		c.peerEvent(request, c.server.supervision.LeftOut)
	case "kill_peer":
		c.peerEvent(request, c.server.supervision.Kill)
		return c.succeed("gorun_ack", "killing", strconv.FormatBool(c.server.supervision.Kill != nil))
	case "ready":
		return c.handleReady()
	case "tell":
		if err := c.receiveReportPart(request); err != nil {
			return err
		}
	case "clock":
		return c.succeed("gorun_ack", "time", time.Now().UTC().Format(time.RFC3339Nano))
	}
	return c.succeed("gorun_ack")
}

// peerEvent calls event with this rank and the peer that the request names, unless event is nil or
// the peer is no rank of the job.
func (c *connection) peerEvent(request message, event func(rank, peer int)) {
	if peer, err := request.number("peer"); err == nil && 0 <= peer && peer < c.server.size() && event != nil {
		event(c.rank, peer)
	}
}

// notify sends a notice if the rank is still there. It is safe from any goroutine,
// and does not block.
func (c *connection) notify(notice message) {
	c.sendersMu.Lock()
	defer c.sendersMu.Unlock()
	select {
	case <-c.closed:
	default:
		c.senders.Go(func() { _ = c.send(notice) }) // Serve's next read reports a broken connection
	}
}

// finish stops the senders, and waits for them.
func (c *connection) finish() {
	c.sendersMu.Lock()
	close(c.closed)
	c.sendersMu.Unlock()
	c.senders.Wait()
}

// sendAfter starts a sender that waits for event to be closed, and then sends what compose
// returns. Only the goroutine that runs Serve may call it.
func (c *connection) sendAfter(event <-chan struct{}, compose func() message) {
	c.senders.Go(func() {
		select {
		case <-event:
			_ = c.send(compose()) // Serve's next read reports a broken connection
		case <-c.closed:
		}
	})
}

// succeed sends an answer that reports success, with alternating keys and values.
func (c *connection) succeed(command string, pairs ...string) error {
	return c.send(newMessage(command, append([]string{"rc", "0"}, pairs...)...))
}

func (c *connection) send(m message) error {
	c.writeMu.Lock()
	defer c.writeMu.Unlock()
	_, err := c.out.Write(m.line())
	return err
}

// isHangUp reports whether err only says that one side closed the connection.
func isHangUp(err error) bool {
	for _, target := range []error{io.EOF, io.ErrClosedPipe, net.ErrClosed, os.ErrClosed, syscall.EPIPE, syscall.ECONNRESET} {
		if errors.Is(err, target) {
			return true
		}
	}
	return false
}
