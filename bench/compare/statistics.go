package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A sample is a contender's times at one row in one placement, round by round.
type sample [][]float64

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}

// interval returns a 95% bootstrap interval for our average over the least of the peers'.
// Turns of one round share their jobs' luck, so it draws rounds first, and then turns
// within them. No sample may be empty.
func interval(ours sample, peers []sample, average func([]float64) float64) (low, high float64) {
	const draws = 1000
	random, rounds := rand.New(rand.NewPCG(1, 1)), make([]int, len(ours))
	redraw := func(s sample) float64 {
		var times []float64
		for _, round := range rounds {
			for range s[round] {
				times = append(times, s[round][random.IntN(len(s[round]))])
			}
		}
		if times == nil {
			return math.NaN()
		}
		return average(times)
	}
	var ratios []float64
	for len(ratios) < draws {
		for i := range rounds {
			rounds[i] = random.IntN(len(rounds))
		}
		fastest := math.Inf(1)
		for _, peer := range peers {
			fastest = min(fastest, redraw(peer))
		}
		if ratio := redraw(ours) / fastest; !math.IsNaN(ratio) {
			ratios = append(ratios, ratio)
		}
	}
	slices.Sort(ratios)
	return ratios[draws/40], ratios[draws-1-draws/40]
}
