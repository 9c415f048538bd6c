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
			if got := q.Pop(); got != want[0] {
				t.Fatalf("got %d, want %d", got, want[0])
			}
			want = want[1:]
		}
		if q.Len() != len(want) {
			t.Fatalf("it has %d items, want %d", q.Len(), len(want))
		}
	}
}
