package main

import (
	"math"
	"slices"
)

// A placement says whether two cores shared a cache during a turn. The host of a virtual machine
// may move the cores at any time, and every figure changes when it does.
type placement string

const (
	near     placement = "near"     // the cores share a cache
	far      placement = "far"      // they do not
	unsorted placement = "unsorted" // all turns, for a row that has no near or far figure
)

// maxLineMicros is the longest believable time for a cache line to move between cores. A longer
// timing means that a core was busy with something else.
const maxLineMicros = 1.0

// lineLatency holds the median microseconds for a cache line to move between near cores, and
// between far ones. Both are zero if the run saw only one placement.
type lineLatency struct{ Near, Far float64 }

// splitLatencies divides the timings of a cache line into a fast and a slow group by Otsu's method:
// it takes the cut with the greatest variance between the groups, here on a logarithmic scale. The
// groups count as near and far only if the slow one takes at least twice as long.
func splitLatencies(micros []float64) lineLatency {
	micros = slices.DeleteFunc(slices.Sorted(slices.Values(micros)), func(t float64) bool { return t <= 0 || t > maxLineMicros })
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

// inPlacement reports whether turn t belongs to a placement. The turn is near, or far, if the
// timings before and after it both are, so a turn during which the cores moved is neither. Every
// turn belongs to unsorted.
func (l lineLatency) inPlacement(where placement, t turn) bool {
	lo, hi, boundary := min(t.before, t.after), max(t.before, t.after), math.Sqrt(l.Near*l.Far)
	return where == unsorted || where == near && hi < boundary || where == far && l.Far != 0 && lo >= boundary && hi <= maxLineMicros
}
