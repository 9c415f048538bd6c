package pml

import (
	"encoding/binary"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// Headers are little-endian. They come in two layouts, each in a short form of
// 24 bytes and a long one of 56.
//
// Frames about matching:
//
//	0      1       3        4     8         16          24       32       40    56
//	| kind | flags | unused | tag | context | signature | sender | length | key |
//
// All others:
//
//	0      1       3         4        8          16       24       32       40    56
//	| kind | flags | account | unused | receiver | offset | sender | length | key |
//
// sender is the ID of the send, in the sender's PML. receiver is the ID of the receive or of one
// of its pieces, in the receiver's PML. In the library's contexts, a frame about matching has
// its 16-byte Label after the short or long form.
const (
	shortHeader = 24
	longHeader  = 56
	labelBytes  = 16
)

// A headerBuffer has room for any encoded header.
type headerBuffer [longHeader + labelBytes]byte

// A frameKind is the first byte of a header. The values are part of the wire format.
type frameKind uint8

const (
	// From the sender of a message, about matching.
	frameEager    frameKind = iota + 1 // short header; the body is the whole payload
	frameAnnounce                      // the body starts the payload; without flagRendezvous, any rest follows at once
	frameCancel                        // drop the announcement from sender, unless it has matched

	// From the sender, about payloads and credit.
	frameData      // short header; bytes at offset, for receiver or else the lane's partialMessage
	framePutDone   // the piece named receiver is written, or with flagRefused will not be
	frameAskCredit // asks for credit on account, for a message that costs length

	// From the receiver.
	frameAskPut    // write this range to key, for the piece named receiver
	frameAskSend   // stream this range to the request named receiver
	frameFinished  // the message has been received, and the send can complete
	frameCancelled // the announcement was dropped, as frameCancel asked
	frameCredit    // grants length; zero refuses for now; offset is the most worth asking for

	// These bypass matching, and the rest of their headers is not the PML's.
	frameNote
	frameService

	frameRecallCredit // from the receiver: give back the unspent credit on account
	frameReturnCredit // from the sender: gives back length of credit

	// About a backlog. The first two have the header of a frame about matching. The other two name
	// their lane by one of its accounts.
	framePropose       // a rendezvous announcement, to be matched at once or not at all
	frameWanted        // a receive with this envelope has found no message
	frameProposalReply // the proposal has matched, or with flagRefused it has not
	frameBacklogEmpty  // the backlog is empty

	frameKinds
)

// ServiceFrame is the first byte of the header of every frame of a [Service].
const ServiceFrame = byte(frameService)

// aboutMatching reports which of the two header layouts a kind has.
func (k frameKind) aboutMatching() bool {
	return k <= frameCancel || k == framePropose || k == frameWanted
}

// headerLength returns the length of a kind's header, without any label.
func (k frameKind) headerLength() int {
	if k == frameEager || k == frameData {
		return shortHeader
	}
	return longHeader
}

// frameFlags qualify a frame. The values are part of the wire format.
type frameFlags uint16

const (
	flagHasKey        frameFlags = 1 << iota // the announcement has a key, with which the receiver can get
	flagRefused                              // see framePutDone and frameProposalReply
	flagShared                               // the key is to memory that the receiver can read with plain loads
	flagRendezvous                           // the body is only a preview, and the receiver must fetch the payload
	flagNoncontiguous                        // the sender's buffer has gaps, so only the send rung can move it
	flagUnpaid                               // announced without credit; in frameWanted, asks for that
	flagOldest                               // the proposal is its context's oldest; in a reply, asks for the oldest
	flagAnyTag                               // the receive in a frameWanted has AnyTag

	// In frameFinished: why the message was not delivered.
	flagTruncated
	flagTypeMismatch
	flagDiscarded
)

// A header is a frame's header, decoded. Its kind says which fields travel.
type header struct {
	kind      frameKind
	flags     frameFlags
	account   accountID
	tag       int32
	context   uint64
	signature uint64
	label     Label
	sender    ID
	receiver  ID
	offset    int
	length    int
	key       btl.Key
}

var byteOrder = binary.LittleEndian

// encodeMatching writes the short form of a header about matching. It is separate from
// header.encode so that an eager send need not fill in a header first.
func encodeMatching(b *headerBuffer, kind frameKind, flags frameFlags, tag int32, context, signature uint64) {
	byteOrder.PutUint64(b[0:], uint64(kind)|uint64(flags)<<8|uint64(uint32(tag))<<32)
	byteOrder.PutUint64(b[8:], context)
	byteOrder.PutUint64(b[16:], signature)
}

func decodeMatching(b []byte) (tag int32, context, signature uint64) {
	return int32(byteOrder.Uint32(b[4:])), byteOrder.Uint64(b[8:]), byteOrder.Uint64(b[16:])
}

// encodeOther writes the short form of a header that is not about matching.
func encodeOther(b *headerBuffer, kind frameKind, flags frameFlags, account accountID, receiver ID, offset int) {
	byteOrder.PutUint64(b[0:], uint64(kind)|uint64(flags)<<8|uint64(account)<<24)
	byteOrder.PutUint64(b[8:], uint64(receiver))
	byteOrder.PutUint64(b[16:], uint64(offset))
}

func decodeOther(b []byte) (account accountID, receiver ID, offset int) {
	return accountID(b[3]), ID(byteOrder.Uint64(b[8:])), int(byteOrder.Uint64(b[16:]))
}

// withLabel returns the header in b, which has length bytes so far. In the library's contexts it
// appends the label first.
func withLabel(b *headerBuffer, length int, context uint64, label *Label) []byte {
	if lane(context) == programLane {
		return b[:length]
	}
	byteOrder.PutUint64(b[length:], label[0])
	byteOrder.PutUint64(b[length+8:], label[1])
	return b[:length+labelBytes]
}

func decodeLabel(b []byte) Label { return Label{byteOrder.Uint64(b), byteOrder.Uint64(b[8:])} }

// encode writes the header to b, and returns the part of b that is to be sent.
func (h *header) encode(b *headerBuffer) []byte {
	if h.kind.aboutMatching() {
		encodeMatching(b, h.kind, h.flags, h.tag, h.context, h.signature)
	} else {
		encodeOther(b, h.kind, h.flags, h.account, h.receiver, h.offset)
	}
	byteOrder.PutUint64(b[24:], uint64(h.sender))
	byteOrder.PutUint64(b[32:], uint64(h.length))
	byteOrder.PutUint64(b[40:], h.key.Address)
	byteOrder.PutUint64(b[48:], h.key.Token)
	return withLabel(b, h.kind.headerLength(), h.context, &h.label)
}

// decode fills a zero header from b, and checks what can be checked without any state.
func (h *header) decode(b []byte) error {
	if len(b) < shortHeader {
		return fmt.Errorf("a header of %d bytes", len(b))
	}
	h.kind, h.flags = frameKind(b[0]), frameFlags(byteOrder.Uint16(b[1:]))
	if h.kind.aboutMatching() {
		h.tag, h.context, h.signature = decodeMatching(b)
	} else {
		h.account, h.receiver, h.offset = decodeOther(b)
	}
	length := h.kind.headerLength()
	if h.kind < frameEager || h.kind >= frameKinds || h.kind == frameNote || h.kind == frameService ||
		len(b) != length+lane(h.context)*labelBytes {
		return fmt.Errorf("a header of kind %d and %d bytes", h.kind, len(b))
	}
	if len(b) > length {
		h.label = decodeLabel(b[length:])
	}
	if length == longHeader {
		h.sender, h.length = ID(byteOrder.Uint64(b[24:])), int(byteOrder.Uint64(b[32:]))
		h.key = btl.Key{Address: byteOrder.Uint64(b[40:]), Token: byteOrder.Uint64(b[48:])}
	}
	if h.tag < 0 || h.offset < 0 || h.length < 0 || h.account >= accounts {
		return fmt.Errorf("a header of kind %d with a field out of range", h.kind)
	}
	return nil
}
