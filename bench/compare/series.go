package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A series is one launch, which measures one thing at a range of sizes.
type series struct {
	name      string // what -rows matches
	transport string
	ranks     int
	program   program
	words     string // the benchmark's arguments, the same for every contender
	from, to  int    // sizes; zero for a benchmark that takes none
	bandwidth bool   // its figures are MB/s
	only      string // the one peer to run, if not all; ours for none
	unchecked bool   // it has no validation
	targets   []target
}

// A target is the most that our time may be of a peer's, for a range of sizes.
type target struct {
	against  string // a peer, or fastest
	from, to int
	ratio    float64
}

const (
	fastest = "fastest"
	k, m    = 1 << 10, 1 << 20
)

// Iterations and volumes give each size about a twentieth of a second.
func allSeries() []series {
	const pings, windows = "latency -i 60000 -x 3000 --volume 200000000", "bw -i 3000 -x 150 --volume 300000000"
	sweep := []target{{fastest, 8, k, 0.8}, {fastest, 2 * k, 512 * k, 0.95}, {fastest, m, 16 * m, 1}}
	long, shared := []target{{ob1, 64 * k, 64 * k, 0.7}, {ob1, m, m, 0.7}}, []target{{fastest, 64 * k, 16 * m, 0.5}}
	all := []series{
		{name: "latency", words: pings, from: 8, to: 16 * m, targets: slices.Concat(sweep, long, []target{{ob1, 8, 8, 0.8}, {ob1, 4 * k, 4 * k, 0.5}})},
		{name: "stream", words: windows, from: 8, to: 16 * m, bandwidth: true, targets: append([]target{{ob1, 8, 8, 1}}, sweep...)},
		{name: "latency/fresh", words: pings + " --fresh", from: 2 * k, to: 16 * m, targets: slices.Concat(sweep, long)},
		{name: "stream/fresh", words: windows + " --fresh -W 8", from: 2 * k, to: 16 * m, bandwidth: true, targets: sweep},
		{name: "latency/alloc", words: pings + " --alloc", from: 64 * k, to: 16 * m, targets: shared},
		{name: "stream/alloc", words: windows + " --alloc -W 8", from: 64 * k, to: 16 * m, bandwidth: true, targets: shared},
		{name: "threads", words: "latency_mt -t 8 -i 3000 -x 50", from: 8, to: 8, unchecked: true, targets: []target{{fastest, 8, 8, 0.3}}},
		{name: "startup", program: emptyJob, targets: []target{{ob1, 0, 0, 0.1}}},
		{name: "heat", program: heat, only: ob1},

		{name: "latency", transport: "tcp", words: "latency -i 8000 -x 500", from: 8, to: 8, targets: []target{{ob1, 8, 8, 0.9}}},
		{name: "latency", transport: "tcp", words: "latency -i 2000 -x 100", from: 64 * k, to: 64 * k, targets: []target{{ob1, 0, m, 0.6}}},
		{name: "stream", transport: "tcp", words: "bw -i 500 -x 50", from: 8, to: 8, bandwidth: true, targets: []target{{ob1, 8, 8, 0.3}}},
		{name: "stream", transport: "tcp", words: "bw -i 10 -x 2", from: m, to: m, bandwidth: true, targets: []target{{ob1, m, m, 0.9}}},
	}
	all = slices.Concat(all, collectiveSeries(2, "-i 30000 -x 1000 --volume 100000000"), collectiveSeries(8, "-i 1500 -x 100 --volume 10000000"), oneSidedSeries(), growthSeries())
	for i := range all {
		s := &all[i]
		s.transport, s.ranks = cmp.Or(s.transport, "sm"), cmp.Or(s.ranks, 2)
		s.name = s.transport + "/" + s.name
	}
	return all
}

func collectiveSeries(ranks int, effort string) []series {
	atMost, quick := target{ob1, 0, m, 1}, target{fastest, 0, 8, 0.8}
	all := []series{{name: fmt.Sprint("barrier/", ranks), words: "barrier " + effort, ranks: ranks, targets: []target{atMost, quick}}}
	for _, name := range []string{"bcast", "allreduce", "allgather", "alltoall"} {
		for _, size := range []int{8, 64 * k, m} {
			s := series{name: fmt.Sprint(name, "/", ranks), words: name + " " + effort, ranks: ranks, from: size, to: size, targets: []target{atMost}}
			switch {
			case name == "allreduce" && size == 8:
				s.targets = append(s.targets, quick)
			case name != "allgather" && size == m:
				s.targets = append(s.targets, target{fastest, m, m, 0.95})
			default:
				s.only = ob1
			}
			all = append(all, s)
		}
	}
	return all
}

func oneSidedSeries() (all []series) {
	add := func(name string, size int) {
		s := series{name: name, words: name + " -i 300000 -x 1000 --volume 1000000000", from: size, to: size, only: ob1, targets: []target{{ob1, 0, m, 1}}}
		s.bandwidth = strings.HasSuffix(name, "_bw")
		all = append(all, s)
	}
	for _, name := range []string{"put_latency", "get_latency", "acc_latency"} {
		add(name, 8)
		add(name, 64*k)
	}
	add("fop_latency", 0)
	add("cas_latency", 0)
	add("put_bw", 64*k)
	add("get_bw", 64*k)
	return all
}

// growthSeries are ours alone. The first is what the others are set beside.
func growthSeries() (all []series) {
	for _, name := range []string{"latency", "idle", "posted", "unexpected"} {
		s := series{name: "growth/" + name, words: name + " -i 300000 -x 10000", from: 8, to: 8, only: ours, unchecked: true}
		switch name {
		case "idle":
			s.ranks, s.targets = 64, []target{{"sm/growth/latency", 8, 8, 1.2}}
		case "posted", "unexpected":
			s.targets = []target{{"sm/growth/latency", 8, 8, 2}}
		}
		all = append(all, s)
	}
	return all
}

func (s series) takes(c contender) bool {
	return c.stacks[s.transport] != nil && (c.Name == ours || s.only == "" || s.only == c.Name)
}

// args make a run that validates as short as it can be, since its times are not used.
func (s series) args(validate bool) []string {
	if s.program != benchmarks {
		return nil
	}
	args := append(strings.Fields(s.words), "--digits", "5")
	if s.to != 0 {
		args = append(args, "-m", fmt.Sprintf("%d:%d", s.from, s.to))
	}
	if validate {
		args = append(args, "-c", "-i", "2", "-x", "0")
	}
	if validate && s.bandwidth {
		args = append(args, "-W", "4")
	}
	return args
}

var heatTime = regexp.MustCompile(`communicated for ([\d.]+) us`)

// read returns the time of one message at each size in a program's output.
func (s series) read(output string) (map[int]float64, error) {
	micros := map[int]float64{}
	if found := heatTime.FindStringSubmatch(output); found != nil {
		micros[0], _ = strconv.ParseFloat(found[1], 64)
	}
	for line := range strings.Lines(output) {
		var size int
		var figure float64
		if _, err := fmt.Sscan(line, &size, &figure); err == nil && figure > 0 {
			if micros[size] = figure; s.bandwidth {
				micros[size] = float64(size) / figure
			}
		}
	}
	if len(micros) == 0 || s.to != 0 && micros[s.to] == 0 {
		return nil, fmt.Errorf("a figure is missing from this output:\n%s", output)
	}
	return micros, nil
}

func selectSeries(filter string) ([]series, error) {
	pattern, err := regexp.Compile("(?i)" + filter)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	var chosen []series
	var names []string
	for _, s := range allSeries() {
		if names = append(names, s.name); pattern.MatchString(s.name) {
			chosen = append(chosen, s)
		}
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("no row matches %q; there are:\n  %s", filter, strings.Join(slices.Compact(names), "\n  "))
	}
	return chosen, nil
}
