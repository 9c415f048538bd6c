package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const k, m = 1 << 10, 1 << 20

// A series measures one thing at a range of sizes.
type series struct {
	name string // what -rows matches
	jobKind
	program  program
	plate    plate  // for heat
	words    string // the benchmark's arguments, the same for every contender
	messages int    // in one iteration, which the time is divided by
	sizes    []int  // {0} for a benchmark that takes none
	brief    []int  // the sizes in the default table
	plotted  bool   // the default run measures all its sizes
	byMean   bool   // its turns are averaged, since their median would hide rare long delays

	oursAlone, unchecked bool // it has no twin; it has no validation
}

// A jobKind is what a contender's settings depend on. Series of one kind share their jobs.
type jobKind struct {
	transport string
	ranks     int
	threads   bool
}

func allSeries() []series {
	sweep, none, short := []int{8, 128, k, 4 * k, 16 * k, 64 * k, 256 * k, m, 4 * m}, []int{0}, []int{8}
	tcp := jobKind{transport: "tcp"}
	all := []series{
		{name: "latency/fresh", words: "latency --fresh", messages: 2, sizes: sweep, brief: []int{k, 16 * k, 256 * k, 4 * m}, plotted: true},
		{name: "halo", words: "bibw --fresh -W 2", sizes: sweep[:8], brief: []int{4 * k, 64 * k}, plotted: true},
		{name: "stream", words: "bw -W 64", messages: 64, sizes: sweep[:8], brief: []int{8, 64 * k}, plotted: true},
		{name: "stream/fresh", words: "bw --fresh -W 8", messages: 8, sizes: sweep},
		{name: "latency", words: "latency", messages: 2, sizes: sweep, brief: []int{8, 4 * m}, plotted: true},
		{name: "latency/alloc", words: "latency --alloc", messages: 2, sizes: sweep[4:], brief: []int{m}},
		{name: "stream/alloc", words: "bw --alloc -W 8", messages: 8, sizes: sweep[4:]},
	}
	for _, ranks := range []int{2, 8} {
		kind := jobKind{ranks: ranks}
		all = append(all, series{name: fmt.Sprint("barrier/", ranks), jobKind: kind, words: "barrier --fresh", sizes: none})
		for _, name := range []string{"allreduce", "bcast", "allgather", "alltoall"} {
			all = append(all, series{
				name: fmt.Sprint(name, "/", ranks), jobKind: kind, words: name + " --fresh",
				sizes: []int{8, 4 * k, 64 * k, 256 * k, m}, brief: []int{4 * k, 256 * k},
			})
		}
	}
	all = append(all, []series{
		{name: "threads", jobKind: jobKind{threads: true}, words: "latency_mt -t 8", messages: 16, sizes: short, brief: short, unchecked: true},
		{name: "startup", program: emptyJob, sizes: none, brief: none},
		{name: "heat", program: heat, plate: plate{32, 20000}, sizes: none},
		{name: "heat/large", program: heat, plate: plate{2048, 200}, sizes: none},
		{name: "ibarrier_poll", words: "ibarrier_poll --fresh", sizes: none, byMean: true},
		{name: "iallreduce_poll", words: "iallreduce_poll --fresh", sizes: short, byMean: true},
		{name: "sparse", words: "sparse --fresh", sizes: short, byMean: true},
		{name: "latency", jobKind: tcp, words: "latency", messages: 2, sizes: []int{8, 64 * k}, brief: short},
		{name: "stream", jobKind: tcp, words: "bw -W 64", messages: 64, sizes: []int{8, 64 * k, m}, brief: []int{8, 64 * k}},
		{name: "put_latency", words: "put_latency", sizes: []int{8, 64 * k}},
		{name: "get_latency", words: "get_latency", sizes: []int{8, 64 * k}},
		{name: "acc_latency", words: "acc_latency", sizes: []int{8, 64 * k}},
		{name: "fop_latency", words: "fop_latency", sizes: none},
		{name: "cas_latency", words: "cas_latency", sizes: none},
		{name: "put_bw", words: "put_bw -W 64", messages: 64, sizes: []int{64 * k}},
		{name: "get_bw", words: "get_bw -W 64", messages: 64, sizes: []int{64 * k}},
	}...)
	for _, name := range []string{"latency", "idle", "posted", "unexpected"} {
		s := series{name: "growth/" + name, words: name, messages: 2, sizes: short, oursAlone: true, unchecked: true}
		if name == "idle" {
			s.ranks = 64
		}
		all = append(all, s)
	}
	for i := range all {
		s := &all[i]
		s.transport, s.ranks, s.messages = cmp.Or(s.transport, "sm"), cmp.Or(s.ranks, 2), cmp.Or(s.messages, 1)
		s.name = s.transport + "/" + s.name
	}
	return all
}

// A row is a series at one size, with the turns taken at it.
type row struct {
	series
	size    int
	inTable bool // and not only in a plot

	pace  map[string]float64 // by contender: the seconds that an iteration is expected to take
	turns map[string][]turn  // by contender
}

// selectRows returns every size of the series that match, or the default run's rows for no filter.
func selectRows(filter string) (rows []*row, err error) {
	pattern, err := regexp.Compile("(?i)" + filter)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	var names []string
	for _, s := range allSeries() {
		names = append(names, s.name)
		for _, size := range s.sizes {
			inTable := filter != "" || slices.Contains(s.brief, size)
			if pattern.MatchString(s.name) && (inTable || s.plotted) {
				rows = append(rows, &row{s, size, inTable, map[string]float64{}, map[string][]turn{}})
			}
		}
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no row matches %q; there are:\n  %s", filter, strings.Join(names, "\n  "))
	}
	return rows, nil
}

// order returns the arguments of a turn.
func (r *row) order(iterations, warmup int, validate bool) string {
	order := fmt.Sprintf("%s -i %d -x %d", r.words, iterations, warmup)
	if r.size != 0 {
		order += fmt.Sprintf(" -m %d:%[1]d", r.size)
	}
	if validate && !r.unchecked {
		order += " -c"
	}
	return order
}
