package typemap

import (
	"encoding/binary"
	"errors"
	"runtime"
	"slices"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// External32 is MPI's portable representation: packed and big-endian, with a fixed size for each type. The
// machines that gorun runs on are little-endian.

// externalSize returns the size of a basic type in external32.
func externalSize(basic *Map) int {
	switch basic.Predefined.Handle {
	case abi.LONG, abi.UNSIGNED_LONG:
		return 4
	case abi.WCHAR:
		return 2
	}
	return basic.Size
}

// ExternalSize returns the size of one value in external32.
func (m *Map) ExternalSize() (size int) {
	if m.parts == nil {
		return externalSize(m)
	}
	for _, p := range m.parts {
		size += p.Count * p.Of.ExternalSize()
	}
	return size
}

// ErrOverflow means that a value does not fit its size in external32.
var ErrOverflow = errors.New("external32 has only 4 bytes for a long and 2 for a wchar_t, and a value needs more; use MPI_INT64_T")

// ToExternal converts count packed values to external32.
func (m *Map) ToExternal(external, packed []byte, count int) (err error) {
	m.eachWord(external, packed, count, func(d abi.Datatype, external, native []byte) {
		n := copy(external, native)
		if slices.ContainsFunc(native[n:], func(b byte) bool { return b != extension(d, native[n-1]) }) {
			err = ErrOverflow
		}
		if isX87(d) {
			x87ToQuad(external)
		}
		slices.Reverse(external)
	})
	return err
}

// FromExternal converts count values from external32 to their packed form.
func (m *Map) FromExternal(packed, external []byte, count int) {
	m.eachWord(external, packed, count, func(d abi.Datatype, external, native []byte) {
		n := copy(native, external)
		slices.Reverse(native[:n])
		for i := n; i < len(native); i++ {
			native[i] = extension(d, native[n-1])
		}
		if isX87(d) {
			quadToX87(native)
		}
	})
}

// eachWord calls convert for each number in count values, with its bytes in the two forms.
func (m *Map) eachWord(external, packed []byte, count int, convert func(d abi.Datatype, external, native []byte)) {
	m.visit(count, func(basic *Map, count int) bool {
		size := wordSize(basic.Predefined)
		words := basic.Size / size
		narrow := externalSize(basic) / words
		for range count * words {
			convert(basic.Predefined, external[:narrow], packed[:size])
			external, packed = external[narrow:], packed[size:]
		}
		return true
	})
}

// extension returns the byte that widens an integer whose highest byte is top.
func extension(d abi.Datatype, top byte) byte {
	if d.Class == abi.Signed && top >= 0x80 {
		return 0xff
	}
	return 0
}

// isX87 reports whether a type's numbers have x86's format of 80 bits, where external32 has IEEE's of 128.
// The two have the same sign and exponent, but x86 stores the leading bit of the significand.
func isX87(d abi.Datatype) bool {
	return runtime.GOARCH == "amd64" && wordSize(d) == 16 && d.Class != abi.Opaque
}

var littleEndian = binary.LittleEndian

func x87ToQuad(b []byte) {
	fraction, exponent := littleEndian.Uint64(b)<<1, littleEndian.Uint16(b[8:])
	littleEndian.PutUint64(b, fraction<<48)
	littleEndian.PutUint64(b[8:], uint64(exponent)<<48|fraction>>16)
}

func quadToX87(b []byte) {
	low, high := littleEndian.Uint64(b), littleEndian.Uint64(b[8:])
	significand := (high<<16 | low>>48) >> 1
	if high>>48&0x7fff != 0 {
		significand |= 1 << 63
	}
	littleEndian.PutUint64(b, significand)
	littleEndian.PutUint64(b[8:], high>>48)
}
