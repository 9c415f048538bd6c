package onesided

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestLowestFreeID(t *testing.T) {
	const n = 2*64*64 + 5 // fills words of two levels
	var ids idSet
	ids.add(MaxID)
	for want := range uint32(n) {
		if got := ids.lowestFree(); got != want {
			t.Fatalf("got %d, want %d", got, want)
		}
		ids.add(want)
	}
	for random := rand.New(rand.NewPCG(1, 1)); random.IntN(200) > 0; {
		freed := []uint32{random.Uint32N(n), random.Uint32N(n), random.Uint32N(n)}
		for _, id := range freed {
			ids.remove(id)
		}
		slices.Sort(freed)
		for _, want := range append(slices.Compact(freed), n) {
			if got := ids.lowestFree(); got != want {
				t.Fatalf("got %d, want %d", got, want)
			}
			ids.add(want)
		}
		ids.remove(n)
	}
}
