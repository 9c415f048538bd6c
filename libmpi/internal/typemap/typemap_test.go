package typemap

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/pml"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// An entry is one basic value of a type map, written out as MPI's standard does.
type entry struct{ offset, size int }

// randomType returns a type, and its entries.
func randomType(random *rand.Rand, depth int) (*Map, []entry) {
	if depth == 0 {
		if random.IntN(5) == 0 {
			return Predefined[abi.SHORT_INT], []entry{{0, 2}, {4, 4}}
		}
		m := Predefined[[]uint32{abi.CHAR, abi.SHORT, abi.INT, abi.DOUBLE}[random.IntN(4)]]
		return m, []entry{{0, m.Size}}
	}
	var parts []Part
	var entries []entry
	for range random.IntN(4) {
		of, inner := randomType(random, random.IntN(depth))
		p := Block(random.IntN(64)-24, random.IntN(4), of)
		if random.IntN(2) == 0 {
			p.Stride = random.IntN(64) - 24
		}
		parts = append(parts, p)
		for i := range p.Count {
			for _, e := range inner {
				entries = append(entries, entry{p.Offset + i*p.Stride + e.offset, e.size})
			}
		}
	}
	m := must(Struct(parts))
	if random.IntN(3) == 0 {
		m = must(Resized(m, random.IntN(16)-8, random.IntN(64)-16))
	}
	return m, entries
}

var memory [1 << 20]byte

func TestTypesAgreeWithTheirEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range memory {
		memory[i] = byte(random.Uint32())
	}
	const middle = len(memory) / 2
	for round := range 3000 {
		m, entries := randomType(random, 4)
		count := random.IntN(4)
		var want []byte
		for i := range count {
			for j, e := range entries {
				if got, whole := m.ElementsIn(len(want)); got != i*len(entries)+j || !whole {
					t.Fatalf("round %d: %d bytes hold %d elements, want %d", round, len(want), got, i*len(entries)+j)
				}
				if got, _ := m.BytesIn(i*len(entries) + j); got != len(want) {
					t.Fatalf("round %d: BytesIn gives %d, want %d", round, got, len(want))
				}
				want = append(want, memory[middle+i*m.Extent()+e.offset:][:e.size]...)
			}
		}
		view := must(m.View(uintptr(unsafe.Pointer(&memory[middle])), count, &pml.Type{Size: 1}, Exact))
		got := make([]byte, len(view.Bytes))
		datatype.Pack(got, view, 0)
		if !bytes.Equal(got, want) {
			t.Fatalf("round %d: %d of %v pack to %x, want %x", round, count, entries, got, want)
		}
		external := make([]byte, count*m.ExternalSize())
		err := m.ToExternal(external, want, count)
		clear(got)
		if m.FromExternal(got, external, count); err != nil || !bytes.Equal(got, want) {
			t.Fatalf("round %d: external32 gives back %x and %v, want %x", round, got, err, want)
		}
	}
}

func TestArrayTakesTheIndexesOfItsCut(t *testing.T) {
	for size := range 9 {
		for start := range 10 {
			for length := range 4 {
				for period := max(length, 1); period < 11; period++ {
					var want, got []int
					for i := start; i < size; i++ {
						if (i-start)%period < length {
							want = append(want, i)
						}
					}
					c := Cut{size, start, length, period}
					m := must(Array([]Cut{c}, Predefined[abi.BYTE]))
					l, low, err := m.Layout(1, Exact)
					for at, n := range l.Runs(1, 0, l.Len()) {
						for i := range n {
							got = append(got, low+at+i)
						}
					}
					if err != nil || !slices.Equal(got, want) || m.LB != 0 || m.UB != size {
						t.Fatalf("%+v takes %v within %d to %d (%v), want %v", c, got, m.LB, m.UB, err, want)
					}
				}
			}
		}
	}
}

func TestSignaturesMatchGoTypes(t *testing.T) {
	ints, double := Predefined[abi.INT], Predefined[abi.DOUBLE]
	type tight struct {
		A, B int32
		X    float64
	}
	type padded struct {
		A int32
		X float64
	}
	ofTight := must(Struct([]Part{Block(0, 1, ints), Block(4, 1, ints), Block(8, 1, double)}))
	for name, c := range map[string]struct {
		m      *Map
		goType *datatype.Type
		want   bool
	}{
		"double":               {double, datatype.Of[float64](), true},
		"double and int64":     {double, datatype.Of[int64](), false},
		"long and int":         {Predefined[abi.LONG], datatype.Of[int](), true},
		"packed":               {Predefined[abi.PACKED], datatype.Of[padded](), true},
		"a vector":             {must(New(Part{0, 3, 24, double})), datatype.Of[float64](), true},
		"a struct":             {ofTight, datatype.Of[tight](), true},
		"an array of them":     {must(New(Block(0, 5, ofTight))), datatype.Of[tight](), true},
		"a struct with a hole": {must(Struct([]Part{Block(0, 1, ints), Block(8, 1, double)})), datatype.Of[padded](), false},
	} {
		if got := signature.Match(c.m.Signature(), c.goType.Signature); got != c.want {
			t.Errorf("%s: Match is %v", name, got)
		}
	}
}

func TestExternal32(t *testing.T) {
	cases := []struct {
		handle           uint32
		native, external string
	}{
		{abi.INT, "01020304", "04030201"},
		{abi.LONG, "feffffffffffffff", "fffffffe"},
		{abi.C_COMPLEX, "0000803f00000040", "3f80000040000000"},
	}
	if runtime.GOARCH == "amd64" { // -1.5
		cases = append(cases, cases[0])
		cases[3].handle, cases[3].native, cases[3].external = abi.LONG_DOUBLE, "00000000000000c0ffbf000000000000", "bfff8000000000000000000000000000"
	}
	for _, c := range cases {
		m, native := Predefined[c.handle], must(hex.DecodeString(c.native))
		external, back := make([]byte, m.ExternalSize()), make([]byte, m.Size)
		err := m.ToExternal(external, native, 1)
		if m.FromExternal(back, external, 1); err != nil || hex.EncodeToString(external) != c.external || !bytes.Equal(back, native) {
			t.Errorf("%s becomes %x (%v) and then %x, want %s", m.Predefined.Name, external, err, back, c.external)
		}
	}
	if err := Predefined[abi.LONG].ToExternal(make([]byte, 4), []byte{4: 1, 7: 0}, 1); !errors.Is(err, ErrOverflow) {
		t.Errorf("2^32 as a long gives %v", err)
	}
}

func TestHugeTypesCostNothingOrAreRefused(t *testing.T) {
	m := must(New(Part{0, 1 << 40, 24, Predefined[abi.DOUBLE]}))
	if l, _, err := m.Layout(3, Exact); err != nil || l.Len() != 24<<40 {
		t.Errorf("a vector of 2^40 has the layout %v, %v", l, err)
	}
	if _, err := New(Block(0, 1<<30, m)); !errors.Is(err, ErrTooLarge) {
		t.Errorf("2^70 doubles give %v", err)
	}
}
