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
// sender and receiver are IDs in the PML of the rank that has that role. In the
// library's contexts, a frame about matching has its label after all that.
const (
	shortHeader = 24
	longHeader  = 56
	labelBytes  = 16
)

type headerBuffer [longHeader + labelBytes]byte

type frameKind uint8

const (
	// From the sender of a message, about matching.
	frameEager    frameKind = iota + 1 // short; the body is the payload
	frameAnnounce                      // the body is the first bytes of the payload; unless flagRendezvous, the rest follows unasked
	frameCancel                        // give an announcement back, unless it has matched

	// From the sender, otherwise.
	frameData      // short; the body belongs at offset, and if no receiver is named, to account's incoming message
	framePutDone   // the receiver's piece is written, or with flagRefused will not be
	frameAskCredit // the next message costs length

	// From the receiver.
	frameAskPut    // write this range to key, for the piece named receiver
	frameAskSend   // stream this range to the request named receiver
	frameFinished  // the message is received
	frameCancelled // the message will never be
	frameCredit    // length more, or none for now and more unasked; offset is the most to ask for

	// These bypass matching, and the rest of their headers is not the PML's.
	frameNote
	frameService

	frameRecallCredit // from the receiver: give back unspent credit
	frameReturnCredit // from the sender: length of it

	// About a backlog. The first two are about matching, and the others name a lane by an account.
	framePropose       // a bare announcement, to be matched at once or not at all
	frameWanted        // a receive with this envelope has found no message
	frameProposalReply // the proposal has matched, or with flagRefused it has not
	frameBacklogEmpty  // the backlog is empty

	frameKinds
)

// ServiceFrame is the first byte of the header of every frame of a [Service].
const ServiceFrame = byte(frameService)

func (k frameKind) aboutMatching() bool {
	return k <= frameCancel || k == framePropose || k == frameWanted
}

func (k frameKind) headerLength() int {
	if k == frameEager || k == frameData {
		return shortHeader
	}
	return longHeader
}

type frameFlags uint16

const (
	flagHasKey        frameFlags = 1 << iota // an announcement's key lets the receiver get
	flagRefused                              // see framePutDone and frameProposalReply
	flagShared                               // the key is to a region that is Shared
	flagRendezvous                           // the announcement is paid for as one, and its body is only a preview
	flagNoncontiguous                        // its payload has gaps, so it can only be streamed
	flagUnpaid                               // the announcement has no credit; in frameWanted, a request for one such
	flagOldest                               // the proposal is the oldest message in its context; in a verdict, only that one will do
	flagAnyTag                               // the tag of a frameWanted

	// Why a message that is finished with was not delivered.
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

// encodeMatching writes the short form. It stands apart so that an eager send
// need not fill in a header first.
func encodeMatching(b *headerBuffer, kind frameKind, flags frameFlags, tag int32, context, signature uint64) {
	byteOrder.PutUint64(b[0:], uint64(kind)|uint64(flags)<<8|uint64(uint32(tag))<<32)
	byteOrder.PutUint64(b[8:], context)
	byteOrder.PutUint64(b[16:], signature)
}

func decodeMatching(b []byte) (tag int32, context, signature uint64) {
	return int32(byteOrder.Uint32(b[4:])), byteOrder.Uint64(b[8:]), byteOrder.Uint64(b[16:])
}

func encodeOther(b *headerBuffer, kind frameKind, flags frameFlags, account accountID, receiver ID, offset int) {
	byteOrder.PutUint64(b[0:], uint64(kind)|uint64(flags)<<8|uint64(account)<<24)
	byteOrder.PutUint64(b[8:], uint64(receiver))
	byteOrder.PutUint64(b[16:], uint64(offset))
}

func decodeOther(b []byte) (account accountID, receiver ID, offset int) {
	return accountID(b[3]), ID(byteOrder.Uint64(b[8:])), int(byteOrder.Uint64(b[16:]))
}

// withLabel completes a header that has length bytes so far, and returns it.
func withLabel(b *headerBuffer, length int, context uint64, label *Label) []byte {
	if lane(context) == programLane {
		return b[:length]
	}
	byteOrder.PutUint64(b[length:], label[0])
	byteOrder.PutUint64(b[length+8:], label[1])
	return b[:length+labelBytes]
}

func decodeLabel(b []byte) Label { return Label{byteOrder.Uint64(b), byteOrder.Uint64(b[8:])} }

// encode returns a prefix of b.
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

// decode fills a zero header, and checks what can be checked without any state.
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
