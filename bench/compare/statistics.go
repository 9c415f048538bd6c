package main

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A sample holds one implementation's times at one row in one placement, with a slice for each
// round.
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

// ratioInterval returns a 95% bootstrap interval for gorun's average divided by the least of the
// peers' averages. The turns of one round ran in the same jobs and are not independent, so each
// draw resamples the rounds first, and then the turns within them. No sample may be empty.
func ratioInterval(gorun sample, peers []sample, average func([]float64) float64) (low, high float64) {
	const draws = 1000
	random := rand.New(rand.NewPCG(1, 1))
	rounds := make([]int, len(gorun)) // the rounds of the current draw
	resample := func(s sample) float64 {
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
			fastest = min(fastest, resample(peer))
		}
		ratio := resample(gorun) / fastest
		if !math.IsNaN(ratio) { // NaN means that the drawn rounds held no turns of some sample
			ratios = append(ratios, ratio)
		}
	}
	slices.Sort(ratios)
	return ratios[draws/40], ratios[draws-1-draws/40]
}
