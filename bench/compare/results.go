package main

import (
	"fmt"
	"maps"
	"regexp"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"
)

// formatVersion is that of results.json. Fields may be added without changing it.
const formatVersion = 1

type results struct {
	Version    int
	Machine    string
	Rounds     int
	Tuning     []string // whatever in the environment takes a contender off its defaults
	Contenders []contender
	Points     []*point
}

// A point is one series at one size.
type point struct {
	Series string
	Size   int
	Micros map[string][]float64 // by contender, one for each round

	targets []target
}

var tuningVariable = regexp.MustCompile(`^(GORUN_MCA_|OMPI_MCA_|UCX_|I_MPI_|GOMAXPROCS=|GOGC=)`)

func newResults(contenders []contender, rounds int, env []string) *results {
	return &results{
		Version: formatVersion, Rounds: rounds, Contenders: contenders,
		Machine: fmt.Sprintf("%s, %d CPUs, %s/%s, %s", cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version()),
		Tuning:  slices.DeleteFunc(env, func(entry string) bool { return !tuningVariable.MatchString(entry) }),
	}
}

func (r *results) find(series string, size int) *point {
	for _, p := range r.Points {
		if p.Series == series && p.Size == size {
			return p
		}
	}
	return nil
}

func (r *results) add(s series, contender string, micros map[int]float64) {
	for _, size := range slices.Sorted(maps.Keys(micros)) {
		p := r.find(s.name, size)
		if p == nil {
			p = &point{Series: s.name, Size: size, Micros: map[string][]float64{}}
			p.targets = slices.DeleteFunc(slices.Clone(s.targets), func(t target) bool { return size < t.from || size > t.to })
			r.Points = append(r.Points, p)
		}
		p.Micros[contender] = append(p.Micros[contender], micros[size])
	}
}

// rival returns the times that ours are set against, or nil: a peer's, those of
// the peer with the best median, or our own in another series.
func (r *results) rival(p *point, against string) (times []float64) {
	if other := r.find(against, p.Size); other != nil {
		return other.Micros[ours]
	}
	for _, name := range peerNames {
		if theirs := p.Micros[name]; theirs != nil && (against == name || against == fastest && (times == nil || median(theirs) < median(times))) {
			times = theirs
		}
	}
	return times
}

// ratios pairs the times of each round, which met the machine in much the same state.
func ratios(ours, theirs []float64) []float64 {
	all := make([]float64, len(theirs))
	for i := range all {
		all[i] = ours[i] / theirs[i]
	}
	return all
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
