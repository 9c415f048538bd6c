package tcp

import (
	"encoding/binary"
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// A frame is a prefix, the header and the body. Numbers are little-endian.
//
//	0             4               6      8
//	| body length | header length | kind | header | body |
const prefixSize = 8

var byteOrder = binary.LittleEndian

// A frameKind says which method sent a frame, and so how the receiver delivers it.
type frameKind uint16

const (
	sendFrame   frameKind = iota + 1 // from Send, delivered to Handler.Frame
	streamFrame                      // from Stream, delivered to Handler.Place
)

// A prefix is the decoded first prefixSize bytes of a frame.
type prefix struct {
	kind         frameKind
	header, body int // lengths, in bytes
}

// appendHead appends a frame's prefix and header to b.
func appendHead(b []byte, kind frameKind, header []byte, bodyLength int) []byte {
	b = byteOrder.AppendUint64(b, uint64(bodyLength)|uint64(len(header))<<32|uint64(kind)<<48)
	return append(b, header...)
}

// parsePrefix decodes the prefix at the start of b, and checks its lengths against limits. The
// error is worded for link.fail.
func parsePrefix(b []byte, limits *btl.Limits) (prefix, error) {
	p := prefix{body: int(byteOrder.Uint32(b)), header: int(byteOrder.Uint16(b[4:])), kind: frameKind(byteOrder.Uint16(b[6:]))}
	fits := p.kind == sendFrame && p.body <= limits.Eager || p.kind == streamFrame && 0 < p.body && p.body <= limits.Fragment
	if !fits || p.header < 1 || p.header > btl.MaxHeader {
		return p, fmt.Errorf("brought a malformed frame (kind %d, with a header of %d bytes and a body of %d)", p.kind, p.header, p.body)
	}
	return p, nil
}
