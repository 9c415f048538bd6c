package fifo

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestQueueAgreesWithASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var q Queue[int]
	var want []int
	for item := range 2000 {
		switch choice := random.IntN(4); {
		case choice == 0:
			q.PushFront(item)
			want = slices.Insert(want, 0, item)
		case choice == 1 || len(want) == 0:
			q.Push(item)
			want = append(want, item)
		default:
			i := random.IntN(len(want))
			q.Remove(i)
			want = slices.Delete(want, i, i+1)
		}
		got := make([]int, q.Len())
		for i := range got {
			got[i] = q.At(i)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	}
}
