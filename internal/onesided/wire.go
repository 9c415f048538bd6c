package onesided

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/pml"
)

// headerBytes is the length of the header that every frame has. Its fields are little-endian:
//
//	0         1      2      3        4    8            16       24  32  40          48
//	| service | kind | flag | mode   | id | generation | offset | a | b | requestID |
//
// The first byte is pml.ServiceFrame, which makes the PML pass the frame to Service.Frame.
const headerBytes = 48

// A frameKind says what a frame asks for or answers, and so what its flag, a and b mean.
type frameKind uint8

const (
	// Requests from an origin. A fetch or lock is answered by a frameReply, a get by frameData, and
	// a flush by a frameFlushed. The rest are answered only if they are refused. In a
	// frameAccumulate, flag is the reduce.ID, a the element type's signature, and b its size.
	framePut            frameKind = iota + 1 // write the body at offset
	frameAccumulate                          // combine the body into the bytes at offset
	frameNotify                              // set the notification with index offset to a
	frameGet                                 // read a bytes at offset
	frameFetchAdd                            // add a to the integer of flag bytes at offset
	frameCompareAndSwap                      // store b in that integer, if it equals a
	frameFlush                               // confirm the writes so far, of which there are a
	frameLock                                // take the window lock, exclusively if flag is set
	frameUnlock                              // release or withdraw the frameLock with the same requestID

	// Requests from a segment's owner. Those with a requestID are answered by a frameReply.
	frameRegister // make a handle from the descriptor in the body
	frameRevoke   // end the handle; reply only once the device is idle

	// Responses. In frameData, frameReply and frameRefused, flag and b hold a status.
	frameData    // the body is the next bytes of the oldest pending get
	frameReply   // completes requestID; a is the previous value, after a fetch
	frameFlushed // echoes a frameFlush
	frameRefused // a write to the segment was not carried out
	framePause   // a write is in the segment's backlog, so hold back further operations on it
	frameResume  // the backlog is empty

	// A request for a list of runs, and the response if it fetches; see runs.go.
	frameRuns    // flag, a and b are as in a frameAccumulate, but flag is zero for a plain put or get
	frameFetched // the body is the next bytes of the handle's oldest pending fetch; or a status

	// frameFlushLocal only marks a place in the origin's queue, and is never sent. If flag is set, its
	// result is the handle's deferred error.
	frameFlushLocal
)

// A frame is a decoded header.
type frame struct {
	kind       frameKind
	flag       uint8
	mode       runsMode // of a frameRuns
	id         uint32   // of the segment
	generation uint64   // of the segment
	offset     int      // in bytes; in a frameNotify, the notification's index
	a, b       uint64   // operands; see frameKind
	requestID  pml.ID   // the promise that the requester waits for, which the reply echoes; or zero
}

// An operation is a request or response that waits to be sent. A long operation goes out as
// several frames or device transfers, and advances past each part that has gone.
type operation struct {
	frame
	handle *Handle // that the operation was started through, if any
	bytes  []byte  // what is left to send or, in a get, to fill; usually borrowed from the program
	access *Access // what is left of a frameRuns
}

var byteOrder = binary.LittleEndian

// encode writes f's header to b, and returns b as a slice.
func (f *frame) encode(b *[headerBytes]byte) []byte {
	b[0], b[1], b[2], b[3] = pml.ServiceFrame, byte(f.kind), f.flag, byte(f.mode)
	byteOrder.PutUint32(b[4:], f.id)
	for i, word := range [...]uint64{f.generation, uint64(f.offset), f.a, f.b, uint64(f.requestID)} {
		byteOrder.PutUint64(b[8+8*i:], word)
	}
	return b[:]
}

// decode parses a header that a peer sent, and checks its length and kind.
func decode(b []byte) (frame, error) {
	if len(b) != headerBytes {
		return frame{}, fmt.Errorf("a malformed one-sided header of %d bytes", len(b))
	}
	// b may lie in shared memory, where the peer could still change it. So check the copy.
	f := frame{
		kind: frameKind(b[1]), flag: b[2], mode: runsMode(b[3]), id: byteOrder.Uint32(b[4:]), generation: byteOrder.Uint64(b[8:]),
		offset: int(byteOrder.Uint64(b[16:])), a: byteOrder.Uint64(b[24:]), b: byteOrder.Uint64(b[32:]), requestID: pml.ID(byteOrder.Uint64(b[40:])),
	}
	if f.kind < framePut || f.kind >= frameFlushLocal {
		return frame{}, fmt.Errorf("a one-sided header of the unknown kind %d", f.kind)
	}
	return f, nil
}

// A descriptor is the body of a frameRegister: it tells an origin how to reach a segment. It must
// fit in one frame at the smallest eager limit of any transport.
type descriptor struct {
	Bytes, Signature     uint64  // the segment's length, and the signature of its element type
	Grant, Control, Data uint64  // if Direct: offsets in the owner's heap
	Key                  btl.Key // if Device: the key of the registered memory
	Direct, Device       bool    // which path, if any, is open besides messages
	Atomics              bool    // the device may do 64-bit atomics
}

// A statusCode says whether an operation was carried out, or why not.
type statusCode = uint8

const (
	statusOK         statusCode = iota
	statusStale                 // the segment has ended, or is not registered with the origin
	statusOutOfRange            // outside the segment, misaligned, or otherwise malformed
	statusLockBusy              // the atomic lock is held; try again
	statusHolderDied            // the atomic lock's holder has died, so it will never be free
)

// A status is the outcome of an operation on a segment. The zero value is success.
type status struct {
	code     statusCode
	deadRank int // with statusHolderDied, the rank that held the atomic lock
}

// status returns the status that a response carries.
func (f *frame) status() status { return status{f.flag, int(f.b)} }

func (f *frame) setStatus(st status) { f.flag, f.b = st.code, uint64(st.deadRank) }

// errLockBusy never leaves this package: Handle.fetch tries again when it gets this error.
var errLockBusy = errors.New("the segment's atomic lock is busy")

// err returns the error for st, or nil for success.
func (st status) err() error {
	switch st.code {
	case statusOK:
		return nil
	case statusStale:
		return ErrStale
	case statusLockBusy:
		return errLockBusy
	case statusHolderDied:
		return fmt.Errorf("%w: rank %d died in the middle of an atomic operation there, which may be half done; use a new segment or window",
			pml.ErrPeerFailed, st.deadRank)
	}
	return fmt.Errorf("%w or misaligned, says the target", ErrOutOfRange)
}
