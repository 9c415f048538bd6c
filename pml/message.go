package pml

import "math/bits"

// Wildcards for the envelope of a receive.
const (
	AnyPeer = -1
	AnyTag  = -1
)

// An Envelope addresses a message. Peer is the destination of a send, or the
// source of a receive.
type Envelope struct {
	// Context separates conversations. Odd contexts are for the library's own
	// traffic, which never waits behind the program's for flow control.
	Context uint64
	Peer    int32
	Tag     int32
}

// accepts reports whether a receive with envelope e matches a message.
func (e Envelope) accepts(message Envelope) bool {
	return e.Context == message.Context &&
		(e.Peer == message.Peer || e.Peer == AnyPeer) && (e.Tag == message.Tag || e.Tag == AnyTag)
}

// A Type describes the elements of a buffer.
type Type struct {
	Signature uint64 // equal for types that may match; Untyped matches any
	Size      int    // of one element, in bytes; not zero
}

// elements returns how many whole elements there are in so many bytes, and
// whether that is all of them.
func (t *Type) elements(bytes int) (count int, whole bool) {
	if t.Size&(t.Size-1) == 0 { // as it mostly is, which saves a division
		return bytes >> (bits.TrailingZeros(uint(t.Size)) & 63), bytes&(t.Size-1) == 0
	}
	return bytes / t.Size, bytes%t.Size == 0
}

// Untyped is the signature of plain bytes.
const Untyped = 0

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
	length    int
	payload   []byte // the first bytes; all of them if the message is eager
	offer     offer  // zero if the sender awaits no answer
}

// account returns which of its lane's accounts paid for m.
func (m *message) account(context uint64) accountID {
	if m.offer.sender != 0 && len(m.payload) == 0 {
		return announcementAccount(context)
	}
	return payloadAccount(context)
}

// fit returns how many bytes of m belong in b, and why that is not all of them.
func (m *message) fit(b *Buffer) (int, error) {
	if m.length == 0 {
		return 0, nil
	}
	differ := m.signature != b.Type.Signature && m.signature != Untyped && b.Type.Signature != Untyped
	if differ || m.length%b.Type.Size != 0 {
		return 0, &TypeError{Sent: m.signature, Length: m.length, Wanted: *b.Type}
	}
	if m.length > len(b.Bytes) {
		return len(b.Bytes), &TruncationError{Length: m.length, Room: len(b.Bytes), Wanted: *b.Type}
	}
	return m.length, nil
}
