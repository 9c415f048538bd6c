package main

import (
	"math"
	"slices"
)

// A placement is where two cores were during a turn. A virtual machine's
// host may change it at any time, and every figure changes with it.
type placement string

const (
	near     placement = "near"     // the cores share a cache
	far      placement = "far"      // they do not
	unsorted placement = "unsorted" // all turns, for a row that has no near or far figure
)

// slowestLine is more microseconds than a cache line takes, unless a core was busy with something else.
const slowestLine = 1.0

// lineLatency is the median microseconds of a cache line in each placement. Both are
// zero if the run met only one.
type lineLatency struct{ Near, Far float64 }

// splitLatencies finds two groups by Otsu's method: the cut with the greatest variance
// between them, here on a logarithmic scale. It takes them for two placements only if
// one is at least twice as slow as the other.
func splitLatencies(micros []float64) lineLatency {
	micros = slices.DeleteFunc(slices.Sorted(slices.Values(micros)), func(t float64) bool { return t <= 0 || t > slowestLine })
	var total, below, best float64
	for _, t := range micros {
		total += math.Log(t)
	}
	cut := 0
	for i := 1; i < len(micros); i++ {
		below += math.Log(micros[i-1])
		faster, slower := float64(i), float64(len(micros)-i)
		gap := (total-below)/slower - below/faster
		if variance := faster * slower * gap * gap; variance > best {
			best, cut = variance, i
		}
	}
	if cut == 0 || median(micros[cut:]) < 2*median(micros[:cut]) {
		return lineLatency{}
	}
	return lineLatency{median(micros[:cut]), median(micros[cut:])}
}

// holds reports whether a turn belongs to a placement. One during which the
// placement changed is neither near nor far.
func (l lineLatency) holds(where placement, t turn) bool {
	lo, hi, boundary := min(t.before, t.after), max(t.before, t.after), math.Sqrt(l.Near*l.Far)
	return where == unsorted || where == near && hi < boundary || where == far && l.Far != 0 && lo >= boundary && hi <= slowestLine
}
