package typemap

import (
	"slices"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/signature"
)

// basic returns the one basic type that m's data is of, or nil.
func (m *Map) basic() *Map {
	if m.Element != nil && m.Element.parts == nil {
		return m.Element
	}
	return nil
}

// visit calls yield for each stretch of one basic type in count values of m, until it returns false.
func (m *Map) visit(count int, yield func(basic *Map, count int) bool) bool {
	if basic := m.basic(); basic != nil || m.Size == 0 {
		return m.Size == 0 || yield(basic, count*m.elements)
	}
	for range count {
		for _, p := range m.parts {
			if more := p.Of.visit(p.Count, yield); !more {
				return false
			}
		}
	}
	return true
}

// ElementsIn returns how many basic values the first bytes of a packed array hold, or false if they end
// within one.
func (m *Map) ElementsIn(bytes int) (int, bool) {
	return m.convertPrefix(bytes, (*Map).size, (*Map).count)
}

// BytesIn is the inverse of ElementsIn.
func (m *Map) BytesIn(elements int) (int, bool) {
	return m.convertPrefix(elements, (*Map).count, (*Map).size)
}

func (m *Map) size() int  { return m.Size }
func (m *Map) count() int { return m.elements }

// convertPrefix converts the length n of the start of an array from one measure to another.
func (m *Map) convertPrefix(n int, from, to func(*Map) int) (converted int, exact bool) {
	if m.Size == 0 {
		return 0, n == 0
	}
	converted, n = n/from(m)*to(m), n%from(m)
	for _, p := range m.parts {
		if n < p.Count*from(p.Of) {
			rest, exact := p.Of.convertPrefix(n, from, to)
			return converted + rest, exact
		}
		converted, n = converted+p.Count*to(p.Of), n-p.Count*from(p.Of)
	}
	return converted, n == 0
}

// maxHashedRuns bounds the work of a signature. A type with more matches no Go struct.
const maxHashedRuns = 1 << 12

// Signature returns the signature of messages of this type. It follows the rules for Go's types, for the
// packed data.
func (m *Map) Signature() uint64 {
	if m.Size == 0 {
		return signature.Untyped
	}
	if basic := m.basic(); basic != nil {
		return basicSignature(basic.Predefined)
	}
	first := m.parts[0].Of
	shared := first.Signature()
	if !slices.ContainsFunc(m.parts, func(p Part) bool { return p.Of != first && p.Of.Signature() != shared }) {
		return shared
	}
	return signature.OfSequence(datatype.StructSignature(func(yield func(datatype.Run) bool) {
		at, runs := 0, 0
		m.visit(1, func(basic *Map, count int) bool {
			start := at
			at, runs = at+count*basic.Size, runs+1
			return runs <= maxHashedRuns && yield(datatype.Run{Signature: basic.Signature(), Start: uint64(start), End: uint64(at)})
		})
	}, m.Size))
}
