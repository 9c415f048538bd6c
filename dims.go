package mpi

import (
	"math"
	"slices"
)

// maxGridRanks is the most ranks that a communicator can have.
const maxGridRanks = math.MaxInt32

// DimsCreate chooses the extents of a grid with the given number of ranks. It returns a copy of
// dims with the zeros replaced, so that the product of all the extents is ranks. The new extents
// are in descending order, and as nearly equal as possible:
//
//  1. the difference between the largest and the smallest is as small as possible;
//  2. if several choices tie, the smallest extent is as large as possible;
//  3. if several still tie, the first extent that differs is as small as possible.
//
// So 3240 ranks make 10x9x6x6, not 9x9x8x5. The product of the new extents must be below 2^31, as
// the size of a communicator is.
func DimsCreate(ranks int, dims []int) ([]int, error) {
	rest, free := ranks, 0 // the product of the new extents, and how many there are
	for _, extent := range dims {
		switch {
		case extent == 0:
			free++
		case extent > 0 && rest%extent == 0:
			rest /= extent
		default:
			rest = 0
		}
	}
	switch {
	case rest < 1 || free == 0 && rest != 1:
		return nil, callError("DimsCreate", invalid("%d ranks do not make a grid of %v, where 0 is any extent", ranks, dims))
	case rest > maxGridRanks:
		return nil, callError("DimsCreate", invalid("%d ranks are more than the %d that a communicator can have", ranks, maxGridRanks))
	}
	chosen := balancedFactors(rest, free).best
	filled := slices.Clone(dims)
	for i := range filled {
		switch {
		case filled[i] != 0:
		case len(chosen) == 0:
			filled[i] = 1
		default:
			filled[i], chosen = chosen[0], chosen[1:]
		}
	}
	return filled, nil
}

// A factorSearch is a branch-and-bound search for the best factorization. It visits the descending
// lists of factors in the order of DimsCreate's third rule, and skips every list that cannot beat
// the best so far by the first two rules.
type factorSearch struct {
	primes []int // the prime factors of the product, ascending
	best   []int
	tried  int // how many factors were tried, so that tests can bound the work
}

// balancedFactors splits n into k factors by DimsCreate's rules, and returns the finished search.
// Its best list may omit trailing factors of 1.
func balancedFactors(n, k int) *factorSearch {
	s := new(factorSearch)
	if n == 1 {
		return s
	}
	var divisors []int
	for d := 1; d <= n/d; d++ {
		if n%d == 0 {
			divisors = append(divisors, d, n/d)
		}
	}
	slices.Sort(divisors)
	divisors = slices.Compact(divisors)
	for _, d := range divisors[1:] {
		if !slices.ContainsFunc(s.primes, func(p int) bool { return d%p == 0 }) {
			s.primes = append(s.primes, d)
		}
	}
	k = min(k, 31) // n < 2^31 has fewer prime factors than that, so any further factors are 1
	s.extend(make([]int, 0, k), n, k, divisors)
	return s
}

// extend tries the ways to append k more factors, whose product is n, to chosen. The candidates are
// the divisors of n that do not exceed the last factor chosen, in ascending order. Pruning ensures
// that any list that is completed is the best so far.
func (s *factorSearch) extend(chosen []int, n, k int, candidates []int) {
	if k == 0 {
		s.best = slices.Clone(chosen)
		return
	}
	// The next factor is the largest of those to come, so it is at least n's largest prime.
	largestPrime := 1
	for _, p := range s.primes {
		if n%p == 0 {
			largestPrime = p
		}
	}
	list := chosen[:len(chosen)+1] // chosen has the capacity for a complete list
	for i, factor := range candidates {
		s.tried++
		list[len(chosen)] = factor
		rest, least := n/factor, s.minFactor(list[0])
		if factor < max(least, largestPrime) || power(factor, k-1) < rest || power(least, k-1) > rest {
			continue
		}
		next := slices.DeleteFunc(slices.Clone(candidates[:i+1]), func(d int) bool { return rest%d != 0 })
		s.extend(list, rest, k-1, next)
	}
}

// minFactor returns the least that every factor must be, for a list that starts with largest to
// beat the best so far. If largest equals the best list's first factor, the spread must be smaller.
// If it is larger, an equal spread is enough, by DimsCreate's second rule.
func (s *factorSearch) minFactor(largest int) int {
	if s.best == nil {
		return 1
	}
	smallest := s.best[len(s.best)-1]
	return smallest + max(largest-s.best[0], 1)
}

// power returns base^exponent. If that exceeds maxGridRanks it may stop early, and return some
// other number that does too.
func power(base, exponent int) int {
	result := 1
	for ; exponent > 0 && result <= maxGridRanks; exponent-- {
		result *= base
	}
	return result
}
