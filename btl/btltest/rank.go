package btltest

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/btl"
)

// A rank drives one transport. As its Handler it records every event, and checks
// the rules that hold in every test.
type rank struct {
	t         *testing.T
	id        int
	transport btl.Transport // nil once closed
	woken     chan struct{}
	polling   bool
	events    int // in the present Poll
	scratch   frame

	frames   [][]frame // by peer, until compared
	failures []error   // by peer
	inFlight map[btl.Op]*operation
	lastOp   btl.Op
	placed   []*operation

	satisfied bool                // Frame says that nothing more is awaited
	unpacks   bool                // Frame copies with btl.Packer
	discard   func(seed int) bool // Place returns nil
}

// An operation is a Stream, a Place, a Get or a Put.
type operation struct {
	peer, seed int
	buf        []byte // lent to the transport until done
	incoming   bool
	rdma       bool
	done       bool
	err        error
}

func newRank(t *testing.T, id, size int) *rank {
	return &rank{
		t: t, id: id, woken: make(chan struct{}, 1),
		frames: make([][]frame, size), failures: make([]error, size), inFlight: map[btl.Op]*operation{},
		lastOp:  1 << 63, // all 64 bits must come back
		discard: func(int) bool { return false },
	}
}

func (r *rank) wake() {
	select {
	case r.woken <- struct{}{}:
	default:
	}
}

func (r *rank) poll() {
	if r.transport == nil {
		return
	}
	r.polling, r.events = true, 0
	if r.transport.Poll(r) == 0 && r.events > 0 {
		r.t.Errorf("rank %d: Poll returned 0 after %d events", r.id, r.events)
	}
	r.polling = false
}

// arm forgets earlier wake-ups, so that only Arm's own promise can bring one.
func (r *rank) arm() bool {
	select {
	case <-r.woken:
	default:
	}
	return r.transport.Arm()
}

func (r *rank) awaitWake(what string) bool {
	select {
	case <-r.woken:
		return true
	case <-time.After(patience):
		r.t.Errorf("rank %d was armed and never woken for %s", r.id, what)
		return false
	}
}

// sleepUntil waits as a progress engine does, sleeping whenever Arm allows it.
// It reports whether done came true, and does not call it again once it has.
func (r *rank) sleepUntil(what string, done func() bool) bool {
	for deadline := time.Now().Add(2 * patience); !done(); {
		if r.t.Failed() || time.Now().After(deadline) {
			r.t.Errorf("rank %d gave up waiting for %s", r.id, what)
			return false
		}
		if r.poll(); done() {
			return true
		}
		if r.arm() && !r.awaitWake(what) {
			return false
		}
		r.poll()
	}
	return true
}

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

// send spoils the buffers afterwards, since Send must have copied them.
func (r *rank) send(peer int, f frame) bool {
	r.scratch = frame{append(r.scratch.header[:0], f.header...), append(r.scratch.body[:0], f.body...)}
	defer clear(r.scratch.header)
	defer clear(r.scratch.body)
	return r.transport.Endpoint(peer).Send(r.scratch.header, r.scratch.body)
}

// streamHeader holds the seed, and has a length that depends on it.
func streamHeader(seed int) []byte {
	return append(binary.LittleEndian.AppendUint32(nil, uint32(seed)), pattern(seed, seed%(btl.MaxHeader-3))...)
}

// stream returns nil if the frame is refused.
func (r *rank) stream(peer, seed, size int) *operation {
	op := &operation{peer: peer, seed: seed, buf: slices.Clone(pattern(seed, size))}
	header := streamHeader(seed)
	defer clear(header)
	if !r.transport.Endpoint(peer).Stream(header, op.buf, r.lastOp+1) {
		return nil
	}
	r.track(op)
	return op
}

func (r *rank) track(op *operation) btl.Op {
	r.lastOp++
	r.inFlight[r.lastOp] = op
	return r.lastOp
}

func (r *rank) event(kind string, peer int) {
	if r.events++; !r.polling {
		r.t.Errorf("rank %d: %s outside Poll", r.id, kind)
	}
	if r.failures[peer] != nil {
		r.t.Errorf("rank %d: %s for rank %d after Failed", r.id, kind, peer)
	}
}

func (r *rank) Frame(peer int, header, body []byte) bool {
	r.event("Frame", peer)
	f := frame{slices.Clone(header), slices.Clone(body)}
	if r.unpacks {
		clear(f.body)
		r.transport.Endpoint(peer).(btl.Packer).Unpack(f.body, body)
	}
	r.frames[peer] = append(r.frames[peer], f)
	return !r.satisfied
}

func (r *rank) Place(peer int, header []byte, n int) ([]byte, btl.Op) {
	r.event("Place", peer)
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

func (r *rank) Done(id btl.Op, err error) {
	op := r.inFlight[id]
	if op == nil {
		r.t.Errorf("rank %d: Done for operation %#x, which is not in flight", r.id, id)
		return
	}
	r.event("Done", op.peer)
	delete(r.inFlight, id)
	op.done, op.err = true, err
	switch {
	case op.rdma:
	case !op.incoming:
		clear(op.buf) // shows at the receiver if the transport still needed it
	case err == nil && (!bytes.Equal(op.buf, pattern(op.seed, len(op.buf))) || !guardIntact(op.buf)):
		r.t.Errorf("rank %d: stream %d of %d bytes from rank %d arrived damaged", r.id, op.seed, len(op.buf), op.peer)
	}
}

func (r *rank) Failed(peer int, err error) {
	r.event("Failed", peer)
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

// compare checks the frames recorded from peer, and forgets them.
func (r *rank) compare(peer int, want []frame) {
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

// succeeded checks that every operation has ended without an error.
func (r *rank) succeeded(ops ...*operation) {
	r.t.Helper()
	for _, op := range ops {
		if !op.done || op.err != nil {
			r.t.Errorf("rank %d: operation %d: done is %v, with error %v", r.id, op.seed, op.done, op.err)
		}
	}
}
