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

var wire = binary.LittleEndian

type frameKind uint16

const (
	sent     frameKind = iota + 1 // by Send
	streamed                      // by Stream
)

type prefix struct {
	kind         frameKind
	header, body int // lengths
}

// appendHead appends all of a frame but its body.
func appendHead(b []byte, kind frameKind, header []byte, bodyLength int) []byte {
	b = wire.AppendUint64(b, uint64(bodyLength)|uint64(len(header))<<32|uint64(kind)<<48)
	return append(b, header...)
}

func parsePrefix(b []byte, limits *btl.Limits) (prefix, error) {
	p := prefix{body: int(wire.Uint32(b)), header: int(wire.Uint16(b[4:])), kind: frameKind(wire.Uint16(b[6:]))}
	fits := p.kind == sent && p.body <= limits.Eager || p.kind == streamed && 0 < p.body && p.body <= limits.Fragment
	if !fits || p.header < 1 || p.header > btl.MaxHeader {
		return p, fmt.Errorf("brought a malformed frame (kind %d, with a header of %d bytes and a body of %d)", p.kind, p.header, p.body)
	}
	return p, nil
}
