package datatype

import (
	"bytes"
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/gorun-mpi/mpi/pml"
)

func TestSignaturesGoByKindsAndOffsets(t *testing.T) {
	type celsius float64
	type pair struct {
		A int32
		B float64
	}
	groups := [][]*Type{
		{Of[float64](), Of[celsius](), Of[[3]float64](), Of[struct{ X, Y float64 }]()},
		{Of[int](), Of[int64]()},
		{Of[uint64](), Of[uintptr]()},
		{Of[pair](), Of[[2]pair](), Of[struct {
			I int32
			T celsius
		}]()},
		{Of[struct {
			B float64
			A int32
		}]()},
	}
	for i, group := range groups {
		for j, other := range groups {
			for k, typ := range group {
				if (typ.Signature == other[0].Signature) != (i == j) {
					t.Errorf("type %d of group %d against group %d", k, i, j)
				}
			}
		}
	}
}

func TestLayoutsPackAndUnpackInAnyParts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		element := rapid.SampledFrom([]*Type{Of[byte](), Of[int32](), Of[int64](), Of[[3]int32]()}).Draw(t, "type")
		axes, places, stride := make([]Axis, 3), []int{0}, 1
		for dim := 2; dim >= 0; dim-- {
			axes[dim] = Axis{rapid.IntRange(1, 4).Draw(t, "count"), stride}
			for inner, i := places, 1; i < axes[dim].Count; i++ {
				for _, place := range inner {
					places = append(places, place+i*stride)
				}
			}
			stride *= axes[dim].Count + rapid.IntRange(0, 2).Draw(t, "gap")
		}
		memory, want := make([]byte, stride*element.Size), []byte{}
		for i, place := range places {
			want = append(want, bytes.Repeat([]byte{byte(i + 1)}, element.Size)...)
			copy(memory[place*element.Size:], want[i*element.Size:])
		}
		b := Strided(pml.Buffer{Bytes: memory, Type: &element.Type}, axes)
		got, restored := bytes.Clone(b.Bytes), make([]byte, len(memory))
		if l := b.Type.Layout; l == nil {
			copy(restored, got)
		} else {
			for offset := 0; offset < len(got); {
				n := rapid.IntRange(1, len(got)-offset).Draw(t, "part")
				l.Pack(got[offset:offset+n], b.Bytes, offset)
				l.Unpack(restored[:len(got)], got[offset:offset+n], offset)
				offset += n
			}
		}
		if !bytes.Equal(got, want) || !bytes.Equal(restored, memory) {
			t.Fatalf("packed %v, want %v; restored %v from %v", got, want, restored, memory)
		}
	})
}

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}
