package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// formatVersion is that of results.json. Fields may be added without changing it.
const formatVersion = 2

// leastTurns is how many each contender needs for a row to have a near or far figure.
const leastTurns = 6

type results struct {
	Version    int
	Machine    string
	Rounds     int
	Tuning     []string // whatever in the environment takes a contender off its defaults
	Contenders []contender
	CacheLine  lineLatency
	Points     []point
}

// A point is one row in one placement.
type point struct {
	Series    string
	Size      int
	Placement placement
	Median    map[string]float64 // microseconds, by contender
	Mean      map[string]float64 `json:",omitempty"` // likewise, for a row that is judged by it
	Turns     int                // of the contender with the fewest

	Fastest          string  `json:",omitempty"` // the peer with the least time
	Ratio, Low, High float64 `json:",omitempty"` // our time over that, and its 95% interval
}

// micros returns the time that a contender is judged by.
func (p point) micros(contender string) float64 {
	if p.Mean != nil {
		return p.Mean[contender]
	}
	return p.Median[contender]
}

var tuningVariable = regexp.MustCompile(`^(GORUN_MCA_|OMPI_MCA_|UCX_|I_MPI_|MPIR_CVAR_|GOMAXPROCS=|GOGC=)`)

func newResults(contenders []contender, rows []*row, rounds int, env []string) *results {
	r := &results{
		Version: formatVersion, Rounds: rounds, Contenders: contenders,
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
		if hasNear, hasFar := r.addPoint(row, near), r.addPoint(row, far); !hasNear && !hasFar {
			r.addPoint(row, unsorted)
		}
	}
	return r
}

func (r *results) sample(turns []turn, where placement) sample {
	s := make(sample, r.Rounds)
	for _, t := range turns {
		if r.CacheLine.holds(where, t) {
			s[t.round] = append(s[t.round], t.micros)
		}
	}
	return s
}

// addPoint returns false if some contender had too few turns in the placement.
func (r *results) addPoint(row *row, where placement) bool {
	p := point{Series: row.name, Size: row.size, Placement: where, Median: map[string]float64{}, Turns: len(row.turns[ours])}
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
		if p.Turns = min(p.Turns, len(times)); p.Turns < leastTurns && where != unsorted {
			return false
		}
		if p.Median[c.Name] = median(times); row.byMean {
			p.Mean[c.Name] = mean(times)
		}
		if c.Name == ours {
			continue
		}
		if peers = append(peers, s); p.Fastest == "" || p.micros(c.Name) < p.micros(p.Fastest) {
			p.Fastest = c.Name
		}
	}
	if peers != nil {
		p.Ratio = p.micros(ours) / p.micros(p.Fastest)
		p.Low, p.High = interval(r.sample(row.turns[ours], where), peers, average)
	}
	r.Points = append(r.Points, p)
	return true
}
