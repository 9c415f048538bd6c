package npy

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gorun-mpi/mpi/internal/datatype"
)

// A dtype is one of NumPy's simple element types.
type dtype struct {
	order byte // '<' for little-endian, '>' for big-endian, or '|' for a single byte
	kind  byte // a key of kindNames
	size  int  // in bytes
}

var kindNames = map[byte]string{'b': "bool", 'i': "int", 'u': "uint", 'f': "float", 'c': "complex"}

// nativeOrder is this machine's byte order.
var nativeOrder = "><"[binary.NativeEndian.Uint16([]byte{1, 0})&1]

// dtypeOf returns the type in memory of the numbers that have a signature, or false if it is a struct's.
func dtypeOf(signature uint64) (dtype, bool) {
	t := dtype{order: nativeOrder, kind: datatype.Describe(signature)[0], size: datatype.BasicSize(signature)}
	if signature == datatype.Of[uint8]().Signature { // which is described as "byte"
		t.kind = 'u'
	}
	if t.size == 1 {
		t.order = '|'
	}
	return t, t.size > 0
}

// parseDtype parses a header's descr, such as "<f8". It reports false for any other kind of type.
func parseDtype(descr string) (t dtype, ok bool) {
	t.order = nativeOrder
	if strings.HasPrefix(descr, "<") || strings.HasPrefix(descr, ">") {
		t.order = descr[0]
	}
	rest := strings.TrimLeft(descr, "<>|=")
	if rest == "" || len(descr)-len(rest) > 1 {
		return t, false
	}
	size, err := strconv.ParseUint(rest[1:], 10, 8)
	t.kind, t.size = rest[0], int(size)
	return t, err == nil && kindNames[t.kind] != ""
}

// String returns the type as a header's descr.
func (t dtype) String() string { return fmt.Sprintf("%c%c%d", t.order, t.kind, t.size) }

// describeDescr names a header's type for an error, as in `float64 ("<f8")`.
func describeDescr(descr string) string {
	switch t, ok := parseDtype(descr); {
	case descr == structuredDescr:
		return "records with named fields"
	case !ok:
		return fmt.Sprintf("of the type %.40q", descr)
	case t.kind == 'b':
		return fmt.Sprintf("bool (%q)", descr)
	default:
		return fmt.Sprintf("%s%d (%q)", kindNames[t.kind], 8*t.size, descr)
	}
}

// needsConversion reports whether stored elements of the type may differ from Go's in memory.
func (t dtype) needsConversion() bool { return t.kind == 'b' || t.size > 1 && t.order != nativeOrder }

// convert turns such elements into Go's. NumPy takes any nonzero byte for true, and Go only 1.
func (t dtype) convert(elements []byte) {
	if t.kind == 'b' {
		for i, b := range elements {
			elements[i] = min(b, 1)
		}
		return
	}
	width := t.size
	if t.kind == 'c' { // a pair of floats
		width /= 2
	}
	for number := range slices.Chunk(elements, width) {
		slices.Reverse(number)
	}
}
