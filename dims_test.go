package mpi

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"testing"
)

// factorizations returns every descending list of k factors whose product is n, with no factor
// above limit.
func factorizations(n, k, limit int) (all [][]int) {
	if k == 0 && n == 1 {
		return [][]int{nil}
	}
	for first := 1; k > 0 && first <= min(n, limit); first++ {
		if n%first == 0 {
			for _, rest := range factorizations(n/first, k-1, first) {
				all = append(all, append([]int{first}, rest...))
			}
		}
	}
	return all
}

// byDimsRule orders factorizations by the rules in DimsCreate's comment, best first.
func byDimsRule(a, b []int) int {
	last := len(a) - 1
	return cmp.Or(cmp.Compare(a[0]-a[last], b[0]-b[last]), cmp.Compare(b[last], a[last]), slices.Compare(a, b))
}

func TestDimsCreateAgainstBruteForce(t *testing.T) {
	sizes := []int{3240, 5040, 20160, 55440, 1 << 16, 97 * 720}
	for n := 1; n <= 1500; n++ {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		for k := 1; k <= 6; k++ {
			want := slices.MinFunc(factorizations(n, k, n), byDimsRule)
			if got, err := DimsCreate(n, make([]int, k)); !slices.Equal(got, want) {
				t.Fatalf("%d ranks in %d dimensions: got %v, %v; want %v", n, k, got, err, want)
			}
		}
	}
	if got, _ := DimsCreate(2*3240, []int{0, 0, 2, 0, 0}); !slices.Equal(got, []int{10, 9, 2, 6, 6}) {
		t.Errorf("got %v", got)
	}
}

func TestDimsCreateIsQuickForAnyInt(t *testing.T) {
	// The hardest cases: numbers with the most divisors or factorizations, some times a large prime.
	for _, n := range []int{2095133040, 1396755360, 2090188800, 1 << 30, 720720 * 2971, 17297280 * 113, 43545600 * 47, math.MaxInt32} {
		for _, k := range []int{1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 30, 31, 1000} {
			s, product := balancedFactors(n, k), 1
			for _, factor := range s.best {
				product *= factor
			}
			if product != n || s.tried > 50_000 {
				t.Errorf("%d in %d dimensions: %v, after trying %d factors", n, k, s.best, s.tried)
			}
		}
	}
	for _, n := range []int{math.MinInt, -1, math.MaxInt32 + 1, math.MaxInt} {
		if _, err := DimsCreate(n, []int{0, 0}); !errors.Is(err, ErrInvalidArgument) {
			t.Errorf("%d ranks: got the error %v", n, err)
		}
	}
	if got, _ := DimsCreate(6, make([]int, 100)); !slices.Equal(got, append([]int{3, 2}, slices.Repeat([]int{1}, 98)...)) {
		t.Errorf("got %v", got)
	}
}
