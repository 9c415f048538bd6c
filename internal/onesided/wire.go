package onesided

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// Every frame has this header, little-endian:
//
//	0         1      2      3        4    8            16       24  32  40     48
//	| service | kind | flag | unused | id | generation | offset | a | b | ticket |
const headerBytes = 48

type kind uint8

const (
	// From the origin. Those with a ticket are answered by a reply.
	put            kind = iota + 1 // the body belongs at offset
	accumulate                     // combine it there, by operation flag on signature a, of b bytes
	notify                         // set notification offset to a
	get                            // a bytes at offset; answered by data
	fetchAdd                       // add a to the flag bytes at offset
	compareAndSwap                 // replace them with b if they hold a
	flush                          // a is how many writes came before
	lock                           // exclusively if flag is set
	unlock                         // whatever ticket asked for

	// From the owner.
	register // the body is a descriptor
	revoke   // with a ticket, wants to hear that the device is done with the segment

	// Answers. The flag is a refusal, and b the rank that it blames.
	data    // the next bytes of the oldest get
	reply   // a is the value
	flushed // a is as it came
	refused // some write to the segment was
	pause   // some write is in the segment's backlog, so send no more
	resume  // the backlog is empty

	flushLocal // never sent
)

// A frame is a header, decoded.
type frame struct {
	kind       kind
	flag       uint8
	id         uint32
	generation uint64
	offset     int
	a, b       uint64
	ticket     pml.ID
}

// An operation is a frame that waits to be sent, or several.
type operation struct {
	frame
	handle *Handle
	bytes  []byte // the program's, to send or to fill
}

var wire = binary.LittleEndian

func (f *frame) encode(b *[headerBytes]byte) []byte {
	b[0], b[1], b[2] = pml.ServiceFrame, byte(f.kind), f.flag
	wire.PutUint32(b[4:], f.id)
	for i, word := range [...]uint64{f.generation, uint64(f.offset), f.a, f.b, uint64(f.ticket)} {
		wire.PutUint64(b[8+8*i:], word)
	}
	return b[:]
}

func decode(b []byte) (frame, error) {
	if len(b) != headerBytes {
		return frame{}, fmt.Errorf("a malformed one-sided header of %d bytes", len(b))
	}
	f := frame{ // b may lie in shared memory, so check the copy
		kind: kind(b[1]), flag: b[2], id: wire.Uint32(b[4:]), generation: wire.Uint64(b[8:]),
		offset: int(wire.Uint64(b[16:])), a: wire.Uint64(b[24:]), b: wire.Uint64(b[32:]), ticket: pml.ID(wire.Uint64(b[40:])),
	}
	if f.kind < put || f.kind > resume {
		return frame{}, fmt.Errorf("a one-sided header of the unknown kind %d", f.kind)
	}
	return f, nil
}

// A descriptor tells a rank how to reach a segment. It fits the least eager limit.
type descriptor struct {
	Bytes, Signature     uint64
	Grant, Control, Data uint64 // offsets in the owner's heap
	Key                  btl.Key
	Direct, Device       bool
	Atomics              bool // the device may do them
}

// A refusal is why a target did not do as it was asked.
type refusal = uint8

const (
	accepted refusal = iota
	isStale
	isOutOfRange
	isBusy      // somebody holds the atomic lock; nothing was done
	isAbandoned // its holder has died
)

// A verdict is what became of an operation. The zero value accepts it.
type verdict struct {
	refusal refusal
	holder  int // the rank that died, if the lock is abandoned
}

func (f *frame) verdict() verdict { return verdict{f.flag, int(f.b)} }

func (f *frame) setVerdict(v verdict) { f.flag, f.b = v.refusal, uint64(v.holder) }

// errBusy never leaves this package: whoever gets it tries again.
var errBusy = errors.New("the segment's atomic lock is busy")

func (v verdict) err() error {
	switch v.refusal {
	case accepted:
		return nil
	case isStale:
		return ErrStale
	case isBusy:
		return errBusy
	case isAbandoned:
		return fmt.Errorf("%w: rank %d died in the middle of an atomic operation there, which may be half done; use a new segment or window",
			pml.ErrPeerFailed, v.holder)
	}
	return fmt.Errorf("%w or misaligned, says the target", ErrOutOfRange)
}
