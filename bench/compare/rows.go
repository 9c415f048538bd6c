package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/docker/go-units"
)

// A kind is what a row measures.
type kind struct {
	name      string
	benchmark string // of gorun bench; none for the wall time of an empty job
	// micros turns the first figure of the benchmark's table into a time.
	micros func(size int, figure float64) float64
}

var (
	latency = kind{"latency", "latency", func(_ int, us float64) float64 { return us }}
	stream  = kind{"stream", "bw", func(size int, mbPerSecond float64) float64 { return float64(size) / mbPerSecond }}
	startup = kind{name: "startup"}
)

type row struct {
	transport  string
	kind       kind
	size       int
	fresh      bool
	iterations int     // enough for a run of about a tenth of a second
	target     float64 // the most that our time may be of the peer's
}

var allRows = []row{
	{transport: "sm", kind: latency, size: 8, iterations: 300_000, target: 0.8},
	{transport: "sm", kind: stream, size: 8, iterations: 20_000, target: 1.0},
	{transport: "sm", kind: latency, size: 4 << 10, iterations: 40_000, target: 0.5},
	{transport: "sm", kind: latency, size: 64 << 10, iterations: 10_000, target: 0.7},
	{transport: "sm", kind: latency, size: 64 << 10, fresh: true, iterations: 10_000, target: 0.7},
	{transport: "sm", kind: latency, size: 1 << 20, iterations: 1000, target: 0.7},
	{transport: "sm", kind: latency, size: 1 << 20, fresh: true, iterations: 1000, target: 0.7},
	{transport: "sm", kind: startup, target: 0.1},

	{transport: "tcp", kind: latency, size: 8, iterations: 10_000, target: 0.9},
	{transport: "tcp", kind: stream, size: 8, iterations: 1000, target: 0.3},
	{transport: "tcp", kind: latency, size: 64 << 10, iterations: 3000, target: 0.6},
	{transport: "tcp", kind: stream, size: 1 << 20, iterations: 20, target: 0.9},
}

// name is what -rows matches, such as sm/latency/64KiB/fresh.
func (r row) name() string {
	name := r.transport + "/" + r.kind.name
	if r.size > 0 {
		name += "/" + units.BytesSize(float64(r.size))
	}
	if r.fresh {
		name += "/fresh"
	}
	return name
}

// args are the benchmark's arguments, the same for every contender.
func (r row) args(validate bool) []string {
	args := []string{
		r.kind.benchmark, "-m", fmt.Sprintf("%d:%d", r.size, r.size),
		"-i", strconv.Itoa(r.iterations), "-x", strconv.Itoa(r.iterations / 10), "--digits", "5",
	}
	if r.fresh {
		args = append(args, "--fresh")
	}
	if validate {
		args = append(args, "-c")
	}
	return args
}

// readTable returns the time of one message from the benchmark's output.
func (r row) readTable(output string) (micros float64, err error) {
	for line := range strings.Lines(output) {
		var size int
		var figure float64
		if _, err := fmt.Sscan(line, &size, &figure); err == nil && size == r.size && figure > 0 {
			return r.kind.micros(size, figure), nil
		}
	}
	return 0, fmt.Errorf("no figure for %d bytes in this output:\n%s", r.size, output)
}

func selectRows(transports, filter string) ([]row, error) {
	pattern, err := regexp.Compile("(?i)" + filter)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	wanted := strings.Split(transports, ",")
	for _, name := range wanted {
		if !slices.ContainsFunc(allRows, func(r row) bool { return r.transport == name }) {
			return nil, fmt.Errorf("unknown transport %q: -btl takes sm, tcp or sm,tcp", name)
		}
	}
	var rows []row
	var offered []string
	for _, r := range allRows {
		if slices.Contains(wanted, r.transport) {
			offered = append(offered, r.name())
			if pattern.MatchString(r.name()) {
				rows = append(rows, r)
			}
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row matches %q; -btl %s has:\n  %s", filter, transports, strings.Join(offered, "\n  "))
	}
	return rows, nil
}
