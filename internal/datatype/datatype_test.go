package datatype

import "testing"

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
