package btltest

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// A rank drives one transport. It is also the transport's Handler: it records every event, and
// checks the rules that hold in every test.
type rank struct {
	t         *testing.T
	id        int
	transport btl.Transport // nil once closed
	woken     chan struct{} // holds a token once the transport has called wake
	polling   bool          // a Poll is under way
	events    int           // handled in the current Poll
	scratch   frame         // the copy that send passes to the transport

	frames   [][]frame             // received, by peer, until checkFrames
	failures []error               // the cause given to Failed, by peer
	inFlight map[btl.Op]*operation // operations that await their Done
	lastOp   btl.Op                // the Op of the latest operation
	placed   []*operation          // every Place so far

	// A check sets these to change how the handler answers.
	stopEarly bool                // Frame returns false
	unpacks   bool                // Frame copies the body with btl.Packer's Unpack
	discard   func(seed int) bool // whether Place returns nil for a stream
}

// An operation is a Stream, a Place, a Get or a Put.
type operation struct {
	peer, seed int    // seed names the operation, and gives a stream's bytes
	buf        []byte // lent to the transport until done
	incoming   bool   // a Place
	rdma       bool   // a Get or a Put
	done       bool
	err        error
}

func newRank(t *testing.T, id, size int) *rank {
	return &rank{
		t: t, id: id, woken: make(chan struct{}, 1),
		frames: make([][]frame, size), failures: make([]error, size), inFlight: map[btl.Op]*operation{},
		lastOp:  1 << 63, // so that a transport which truncates an Op is caught
		discard: func(int) bool { return false },
	}
}

// wake is the transport's wake function.
func (r *rank) wake() {
	select {
	case r.woken <- struct{}{}:
	default:
	}
}

// poll polls once, unless the rank has closed, and checks that Poll does not hide its events.
func (r *rank) poll() {
	if r.transport == nil {
		return
	}
	r.polling, r.events = true, 0
	reported := r.transport.Poll(r)
	if reported == 0 && r.events > 0 {
		r.t.Errorf("rank %d: Poll returned 0 after %d events", r.id, r.events)
	}
	r.polling = false
}

// arm calls Arm. It first forgets earlier wake-ups, so that a wake-up seen afterwards is the one
// that Arm promised.
func (r *rank) arm() bool {
	select {
	case <-r.woken:
	default:
	}
	return r.transport.Arm()
}

// awaitWake blocks until the transport calls wake, and reports whether it did so in time. what
// names the expected cause, for the error message.
func (r *rank) awaitWake(what string) bool {
	select {
	case <-r.woken:
		return true
	case <-time.After(waitLimit):
		r.t.Errorf("rank %d was armed and never woken for %s", r.id, what)
		return false
	}
}

// sleepUntil waits for done as a progress engine does: it polls, and sleeps whenever Arm allows. It
// reports whether done returned true, and does not call done again after that.
func (r *rank) sleepUntil(what string, done func() bool) bool {
	for deadline := time.Now().Add(2 * waitLimit); !done(); {
		if r.t.Failed() || time.Now().After(deadline) {
			r.t.Errorf("rank %d gave up waiting for %s", r.id, what)
			return false
		}
		r.poll()
		if done() {
			return true
		}
		if idle := r.arm(); idle {
			woken := r.awaitWake(what)
			if !woken {
				return false
			}
		}
		r.poll()
	}
	return true
}

// close closes the transport, unless it is closed already.
func (r *rank) close() {
	if r.transport == nil {
		return
	}
	if err := r.transport.Close(); err != nil {
		r.t.Errorf("rank %d: Close: %v", r.id, err)
	}
	r.transport = nil
	for _, op := range r.inFlight {
		clear(op.buf) // the race detector reports a transport that still uses it
	}
}

func (r *rank) limits(peer int) btl.Limits { return r.transport.Endpoint(peer).Limits() }

// send reports whether Send accepted f. It passes a copy, and zeroes the copy afterwards, which
// exposes a transport that keeps a reference.
func (r *rank) send(peer int, f frame) bool {
	r.scratch = frame{append(r.scratch.header[:0], f.header...), append(r.scratch.body[:0], f.body...)}
	defer clear(r.scratch.header)
	defer clear(r.scratch.body)
	return r.transport.Endpoint(peer).Send(r.scratch.header, r.scratch.body)
}

// streamHeader returns the header of the stream with the given seed. The header starts with the
// seed, so that the receiver can work out the rest of the frame, and its length varies with it.
func streamHeader(seed int) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(seed)), pattern(seed, seed%(btl.MaxHeader-3))...)
}

// stream streams a body of size bytes made from seed. It returns nil if Stream refuses the frame.
func (r *rank) stream(peer, seed, size int) *operation {
	op := &operation{peer: peer, seed: seed, buf: slices.Clone(pattern(seed, size))}
	header := streamHeader(seed)
	defer clear(header)
	accepted := r.transport.Endpoint(peer).Stream(header, op.buf, r.lastOp+1)
	if !accepted {
		return nil
	}
	r.track(op)
	return op
}

// track records op as in flight under the next Op, which is r.lastOp+1, and returns that Op.
func (r *rank) track(op *operation) btl.Op {
	r.lastOp++
	r.inFlight[r.lastOp] = op
	return r.lastOp
}

// checkEvent counts an event, and checks that it comes from inside Poll and before the peer's
// Failed.
func (r *rank) checkEvent(kind string, peer int) {
	r.events++
	if !r.polling {
		r.t.Errorf("rank %d: %s outside Poll", r.id, kind)
	}
	if r.failures[peer] != nil {
		r.t.Errorf("rank %d: %s for rank %d after Failed", r.id, kind, peer)
	}
}

// Frame records a copy of the frame.
func (r *rank) Frame(peer int, header, body []byte) bool {
	r.checkEvent("Frame", peer)
	f := frame{slices.Clone(header), slices.Clone(body)}
	if r.unpacks {
		clear(f.body)
		r.transport.Endpoint(peer).(btl.Packer).Unpack(f.body, body)
	}
	r.frames[peer] = append(r.frames[peer], f)
	return !r.stopEarly
}

// Place checks a stream's header, and returns a new buffer with a guard after it, or nil to discard
// the body.
func (r *rank) Place(peer int, header []byte, n int) ([]byte, btl.Op) {
	r.checkEvent("Place", peer)
	var seed int
	if len(header) >= 4 {
		seed = int(binary.LittleEndian.Uint32(header))
	}
	if !bytes.Equal(header, streamHeader(seed)) {
		r.t.Errorf("rank %d: Place got a damaged header: %x", r.id, header)
	}
	op := &operation{peer: peer, seed: seed, incoming: true}
	r.placed = append(r.placed, op)
	if r.discard(seed) {
		op.done = true
		return nil, 0
	}
	op.buf = make([]byte, n, n+guardSize)
	return op.buf, r.track(op)
}

// guardSize is the number of zeros after a destination, which must stay zeros.
const guardSize = 64

func guardIntact(buf []byte) bool {
	return bytes.Equal(buf[len(buf):len(buf)+guardSize], make([]byte, guardSize))
}

// Done checks that the operation was in flight, and that a received stream has the right bytes.
func (r *rank) Done(id btl.Op, err error) {
	op := r.inFlight[id]
	if op == nil {
		r.t.Errorf("rank %d: Done for operation %#x, which is not in flight", r.id, id)
		return
	}
	r.checkEvent("Done", op.peer)
	delete(r.inFlight, id)
	op.done, op.err = true, err
	switch {
	case op.rdma:
	case !op.incoming:
		clear(op.buf) // the receiver sees damage if the transport still needed the bytes
	case err == nil && (!bytes.Equal(op.buf, pattern(op.seed, len(op.buf))) || !guardIntact(op.buf)):
		r.t.Errorf("rank %d: stream %d of %d bytes from rank %d arrived damaged", r.id, op.seed, len(op.buf), op.peer)
	}
}

// Failed records the failure, and checks that none of the peer's operations is still in flight.
func (r *rank) Failed(peer int, err error) {
	r.checkEvent("Failed", peer)
	if err == nil {
		r.t.Errorf("rank %d: Failed for rank %d has no cause", r.id, peer)
	}
	for _, op := range r.inFlight {
		if op.peer == peer {
			r.t.Errorf("rank %d: Failed for rank %d came before the Done of operation %d", r.id, peer, op.seed)
		}
	}
	r.failures[peer] = err
}

// checkFrames checks that the frames recorded from peer are exactly want, and forgets them.
func (r *rank) checkFrames(peer int, want []frame) {
	r.t.Helper()
	got := r.frames[peer]
	r.frames[peer] = nil
	if len(got) != len(want) {
		r.t.Errorf("rank %d got %d frames from rank %d, want %d", r.id, len(got), peer, len(want))
		return
	}
	for i, f := range want {
		if !bytes.Equal(got[i].header, f.header) || !bytes.Equal(got[i].body, f.body) {
			r.t.Errorf("rank %d: frame %d from rank %d (%d+%d bytes) is not what was sent (%d+%d bytes)",
				r.id, i, peer, len(got[i].header), len(got[i].body), len(f.header), len(f.body))
			return
		}
	}
}

// checkSucceeded checks that every operation has ended without an error.
func (r *rank) checkSucceeded(ops ...*operation) {
	r.t.Helper()
	for _, op := range ops {
		if !op.done || op.err != nil {
			r.t.Errorf("rank %d: operation %d: done is %v, with error %v", r.id, op.seed, op.done, op.err)
		}
	}
}
