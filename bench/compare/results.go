package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// formatVersion is the version of the format of results.json. Adding a field does not change it.
const formatVersion = 2

// minTurns is how many turns every implementation must have had in a placement, for a row to get a
// near or far figure.
const minTurns = 6

// results is the content of results.json. The field names are its keys, so they must not change.
type results struct {
	Version    int
	Machine    string
	Rounds     int
	Tuning     []string         // the environment variables that change an implementation's settings
	Contenders []implementation // gorun, and then the peers; named for its stored key
	CacheLine  lineLatency
	Points     []point
}

// A point holds the figures of one row in one placement.
type point struct {
	Series    string
	Size      int
	Placement placement
	Median    map[string]float64 // microseconds, by implementation
	Mean      map[string]float64 `json:",omitempty"` // the same, only for a series that is byMean
	Turns     int                // the fewest that any implementation had

	Fastest          string  `json:",omitempty"` // the peer with the least time
	Ratio, Low, High float64 `json:",omitempty"` // gorun's time over Fastest's, and the 95% interval
}

// micros returns the time by which the named implementation is compared: the mean if the point has
// means, and otherwise the median.
func (p point) micros(name string) float64 {
	if p.Mean != nil {
		return p.Mean[name]
	}
	return p.Median[name]
}

// tuningVariable matches the environment variables that the report lists.
var tuningVariable = regexp.MustCompile(`^(GORUN_MCA_|OMPI_MCA_|UCX_|I_MPI_|MPIR_CVAR_|GOMAXPROCS=|GOGC=)`)

// newResults computes the figures from the rows' turns. A row gets a near point, a far point or
// both, or failing those an unsorted one. newResults overwrites env.
func newResults(implementations []implementation, rows []*row, rounds int, env []string) *results {
	r := &results{
		Version: formatVersion, Rounds: rounds, Contenders: implementations,
		Machine: fmt.Sprintf("%s, %d CPUs, %s/%s, %s", cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()),
		Tuning:  slices.DeleteFunc(env, func(entry string) bool { return !tuningVariable.MatchString(entry) }),
	}
	var latencies []float64
	for _, row := range rows {
		for _, turns := range row.turns {
			for _, t := range turns {
				latencies = append(latencies, t.after)
			}
		}
	}
	r.CacheLine = splitLatencies(latencies)
	for _, row := range rows {
		hasNear := r.addPoint(row, near)
		hasFar := r.addPoint(row, far)
		if !hasNear && !hasFar {
			r.addPoint(row, unsorted)
		}
	}
	return r
}

// sample returns the times of the turns that belong to a placement, grouped by round.
func (r *results) sample(turns []turn, where placement) sample {
	s := make(sample, r.Rounds)
	for _, t := range turns {
		if r.CacheLine.inPlacement(where, t) {
			s[t.round] = append(s[t.round], t.micros)
		}
	}
	return s
}

// addPoint appends the row's point for a placement. It adds nothing and returns false if some
// implementation had too few turns in that placement.
func (r *results) addPoint(row *row, where placement) bool {
	p := point{Series: row.name, Size: row.size, Placement: where, Median: map[string]float64{}, Turns: len(row.turns[gorunName])}
	average := median
	if row.byMean {
		average, p.Mean = mean, map[string]float64{}
	}
	var peers []sample
	for _, c := range r.Contenders {
		if row.turns[c.Name] == nil {
			continue
		}
		s := r.sample(row.turns[c.Name], where)
		times := slices.Concat(s...)
		p.Turns = min(p.Turns, len(times))
		if p.Turns < minTurns && where != unsorted {
			return false
		}
		p.Median[c.Name] = median(times)
		if row.byMean {
			p.Mean[c.Name] = mean(times)
		}
		if c.Name == gorunName {
			continue
		}
		peers = append(peers, s)
		if p.Fastest == "" || p.micros(c.Name) < p.micros(p.Fastest) {
			p.Fastest = c.Name
		}
	}
	if peers != nil {
		p.Ratio = p.micros(gorunName) / p.micros(p.Fastest)
		p.Low, p.High = ratioInterval(r.sample(row.turns[gorunName], where), peers, average)
	}
	r.Points = append(r.Points, p)
	return true
}
