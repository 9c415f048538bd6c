package pml

import (
	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/signature"
)

// Wildcards for the envelope of a receive.
const (
	AnyPeer = -1
	AnyTag  = -1
)

// NoPeer is the peer of a promise that depends on no one rank.
const NoPeer = -2

// An Envelope addresses a message. Peer is the destination of a send, or the
// source of a receive.
type Envelope struct {
	// Context separates conversations. Odd contexts are for the library's own
	// traffic, which never waits behind the program's for flow control.
	Context uint64
	Peer    int32
	Tag     int32
}

// wildcardCount returns 1 if e has a wildcard, and otherwise 0, without a branch.
func (e Envelope) wildcardCount() int { return int(uint32(e.Peer|e.Tag) >> 31) }

// hash returns a hash of e, of which only the high bits are well mixed.
func (e Envelope) hash() uint64 {
	return (e.Context*0xd6e8feb86659fd93 + uint64(e.Peer)<<32 + uint64(e.Tag)) * 0x9e3779b97f4a7c15
}

// A Type describes the elements of a buffer.
type Type struct {
	Signature uint64 // equal for types that may match; Untyped matches any
	Size      int    // of one element, in bytes; not zero
	Label     Label  // in the library's contexts only
	Layout    Layout // nil if the elements are contiguous
}

// A Label identifies the call that a message in the library's contexts belongs to. It plays no part
// in matching, but a receive that matches a message with another label ends with a [LabelError],
// and takes none of the payload.
type Label [2]uint64

// A Layout says where a message's bytes lie in a buffer that has gaps. The buffer's length is the
// message's, and its capacity covers the gaps too.
//
// It may also have a method RunLength() int, which returns the number of bytes between one gap and
// the next, at least 1. The PML then sizes its frames to suit.
type Layout interface {
	// Pack fills part with the message's bytes from offset on.
	Pack(part, buffer []byte, offset int)
	// Unpack stores part in buffer, as the message's bytes from offset on.
	Unpack(buffer, part []byte, offset int)
}

// matchesSignature reports whether a buffer of type t can receive a message with a signature.
func (t *Type) matchesSignature(sent uint64) bool {
	return sent == t.Signature || signature.Match(sent, t.Signature)
}

// Untyped is the signature of plain bytes.
const Untyped = signature.Untyped

// A Buffer is the memory that a message leaves or enters. The PML borrows Bytes
// until the request is complete. At four words, the compiler keeps a Buffer in
// registers; a fifth would slow every message.
type Buffer struct {
	Bytes []byte
	Type  *Type
}

// A message is what a receiver knows of a send before they are matched.
type message struct {
	signature uint64
	label     Label
	length    int
	payload   []byte // the bytes that have arrived: a preview, or some or all of an eager payload
	offer     offer  // zero if the sender awaits no answer
	ordinal   uint64 // see Event.Ordinal
}

// An offer is what an announcement tells the receiver about the send: the request to answer, and
// how its buffer can be reached.
type offer struct {
	sender ID
	flags  frameFlags
	key    btl.Key // to the whole payload
}

// announcement returns the message that a frame announces or proposes.
func (h *header) announcement(body []byte) message {
	return message{signature: h.signature, label: h.label, length: h.length, payload: body, offer: offer{h.sender, h.flags, h.key}}
}

// valid reports whether a peer that follows the protocol could have announced m.
func (m *message) valid() bool {
	if m.isRendezvous() {
		return m.offer.sender != 0 && len(m.payload) == min(m.length, PreviewBytes)
	}
	return m.offer.flags&flagUnpaid == 0 && min(m.length, PreviewBytes) <= len(m.payload) && len(m.payload) <= m.length && m.length <= maxEagerBytes
}

func (m *message) isRendezvous() bool { return m.offer.flags&flagRendezvous != 0 }

// eagerBytes returns how many bytes of the payload come without being asked for: the preview of a
// rendezvous, or all of an eager message.
func (m *message) eagerBytes() int {
	if m.isRendezvous() {
		return len(m.payload)
	}
	return m.length
}

// creditPaid returns the credit that m's sender spent on it.
func (m *message) creditPaid() int {
	if m.offer.flags&flagUnpaid != 0 {
		return 0
	}
	return holdingCost(m.eagerBytes())
}

// account returns which of its lane's accounts paid for m.
func (m *message) account(context uint64) accountID {
	if m.isRendezvous() {
		return announcementAccount(context)
	}
	return payloadAccount(context)
}

// fit returns how many bytes of m belong in b. The error says why the receive fails: a wrong label
// or type, for which no byte is stored, or truncation.
func (m *message) fit(b *Buffer) (int, error) {
	if m.label != b.Type.Label || m.label != (Label{}) && !b.Type.matchesSignature(m.signature) {
		return 0, &LabelError{Label: m.label, Signature: m.signature}
	}
	if err := m.checkType(b.Type); err != nil {
		return 0, err
	}
	if m.length > len(b.Bytes) {
		return len(b.Bytes), &TruncationError{Length: m.length, Room: len(b.Bytes), Wanted: *b.Type}
	}
	return m.length, nil
}

// checkType returns a TypeError unless m is empty or consists of whole elements of type t.
func (m *message) checkType(t *Type) error {
	if m.length > 0 && (!t.matchesSignature(m.signature) || m.length%t.Size != 0) {
		return &TypeError{Sent: m.signature, Length: m.length, Wanted: *t}
	}
	return nil
}

// store copies part, which is a message's bytes from offset on, to its place in b. The buffer must
// have room for it.
func (b *Buffer) store(part []byte, offset int) {
	if b.Type.Layout == nil {
		cpu.Copy(b.Bytes[offset:], part)
	} else {
		// Unpack's narrow loads would fetch only a few lines at a time from the sender's cache.
		cpu.Prefetch(part[:min(len(part), pageSize)])
		b.Type.Layout.Unpack(b.Bytes, part, offset)
	}
}
