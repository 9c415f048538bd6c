package mpi

import (
	"math"
	"slices"
)

// maxGridRanks is the most ranks that a communicator can have.
const maxGridRanks = math.MaxInt32

// DimsCreate returns dims with its zeros replaced, so that the product is ranks.
// The new extents are in descending order, and as equal as can be:
//
//  1. the largest less the smallest is least;
//  2. of such choices, the smallest extent is largest;
//  3. of those, the first extent that differs is smallest.
//
// So 3240 ranks make 10x9x6x6, not 9x9x8x5. The product of the new extents must be
// below 2^31, as the size of a communicator is.
func DimsCreate(ranks int, dims []int) ([]int, error) {
	rest, free := ranks, 0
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
	chosen, filled := balancedFactors(rest, free).best, slices.Clone(dims)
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

// A factorSearch goes through the descending lists of factors in the order of
// DimsCreate's third rule, and passes over those that cannot beat the best so far.
type factorSearch struct {
	primes []int // that divide the product, ascending
	best   []int
	tried  int // factors, so that tests can bound the work
}

// balancedFactors splits n into k factors. It may leave out ones at the end.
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
	k = min(k, 31) // no n has so many prime factors, so the rest are ones
	s.extend(make([]int, 0, k), n, k, divisors)
	return s
}

// extend adds k factors, whose product is n, to those chosen. The candidates are
// the divisors of n that do not exceed the last one chosen, in ascending order.
func (s *factorSearch) extend(chosen []int, n, k int, candidates []int) {
	if k == 0 {
		s.best = slices.Clone(chosen)
		return
	}
	largestPrime := 1 // the next factor is the largest to come, so it is no less
	for _, p := range s.primes {
		if n%p == 0 {
			largestPrime = p
		}
	}
	list := chosen[:len(chosen)+1] // its capacity is the whole list's
	for i, factor := range candidates {
		s.tried++
		list[len(chosen)] = factor
		rest, floor := n/factor, s.floor(list[0])
		if factor < max(floor, largestPrime) || power(factor, k-1) < rest || power(floor, k-1) > rest {
			continue
		}
		next := slices.DeleteFunc(slices.Clone(candidates[:i+1]), func(d int) bool { return rest%d != 0 })
		s.extend(list, rest, k-1, next)
	}
}

// floor returns the least that every factor must be, for a list that starts with
// largest to beat the best. With a larger start an equal spread does, by the second rule.
func (s *factorSearch) floor(largest int) int {
	if s.best == nil {
		return 1
	}
	smallest := s.best[len(s.best)-1]
	return smallest + max(largest-s.best[0], 1)
}

// power returns base^exponent, or some number above maxGridRanks if that is.
func power(base, exponent int) int {
	result := 1
	for ; exponent > 0 && result <= maxGridRanks; exponent-- {
		result *= base
	}
	return result
}
