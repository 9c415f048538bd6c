package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const kib, mib = 1 << 10, 1 << 20

// A series measures one thing at a range of sizes.
type series struct {
	name string // what -rows matches
	jobKind
	program    program
	problem    heatProblem // for heatProgram
	benchArgs  string      // the benchmark's arguments, the same for every implementation
	messages   int         // messages per iteration, by which an iteration's time is divided
	sizes      []int       // {0} for a benchmark that takes none
	tableSizes []int       // the sizes in the default table
	plotted    bool        // the default run measures all the sizes, for a plot
	byMean     bool        // compare the mean of the turns, since the median would hide rare long delays

	gorunOnly, noValidation bool // there is no C twin; the benchmark refuses -c
}

// A jobKind holds what the launch settings depend on. Series of the same kind share their jobs.
type jobKind struct {
	transport string
	ranks     int
	threads   bool
}

// allSeries returns everything that can be measured. Unless its entry says otherwise, a series runs
// on two ranks over shared memory. Its name gets the transport as a prefix, as in "sm/latency".
func allSeries() []series {
	sweep, none, short := []int{8, 128, kib, 4 * kib, 16 * kib, 64 * kib, 256 * kib, mib, 4 * mib}, []int{0}, []int{8}
	tcp := jobKind{transport: "tcp"}
	all := []series{
		{name: "latency/fresh", benchArgs: "latency --fresh", messages: 2, sizes: sweep, tableSizes: []int{kib, 16 * kib, 256 * kib, 4 * mib}, plotted: true},
		{name: "halo", benchArgs: "bibw --fresh -W 2", sizes: sweep[:8], tableSizes: []int{4 * kib, 64 * kib}, plotted: true},
		{name: "stream", benchArgs: "bw -W 64", messages: 64, sizes: sweep[:8], tableSizes: []int{8, 64 * kib}, plotted: true},
		{name: "stream/fresh", benchArgs: "bw --fresh -W 8", messages: 8, sizes: sweep},
		{name: "latency", benchArgs: "latency", messages: 2, sizes: sweep, tableSizes: []int{8, 4 * mib}, plotted: true},
		{name: "latency/alloc", benchArgs: "latency --alloc", messages: 2, sizes: sweep[4:], tableSizes: []int{mib}},
		{name: "stream/alloc", benchArgs: "bw --alloc -W 8", messages: 8, sizes: sweep[4:]},
	}
	for _, ranks := range []int{2, 8} {
		kind := jobKind{ranks: ranks}
		all = append(all, series{name: fmt.Sprint("barrier/", ranks), jobKind: kind, benchArgs: "barrier --fresh", sizes: none})
		for _, name := range []string{"allreduce", "bcast", "allgather", "alltoall"} {
			all = append(all, series{
				name: fmt.Sprint(name, "/", ranks), jobKind: kind, benchArgs: name + " --fresh",
				sizes: []int{8, 4 * kib, 64 * kib, 256 * kib, mib}, tableSizes: []int{4 * kib, 256 * kib},
			})
		}
	}
	all = append(all, []series{
		{name: "threads", jobKind: jobKind{threads: true}, benchArgs: "latency_mt -t 8", messages: 16, sizes: short, tableSizes: short, noValidation: true},
		{name: "startup", program: emptyProgram, sizes: none, tableSizes: none},
		{name: "heat", program: heatProgram, problem: heatProblem{32, 20000}, sizes: none},
		{name: "heat/large", program: heatProgram, problem: heatProblem{2048, 200}, sizes: none},
		{name: "ibarrier_poll", benchArgs: "ibarrier_poll --fresh", sizes: none, byMean: true},
		{name: "iallreduce_poll", benchArgs: "iallreduce_poll --fresh", sizes: short, byMean: true},
		{name: "sparse", benchArgs: "sparse --fresh", sizes: short, byMean: true},
		{name: "latency", jobKind: tcp, benchArgs: "latency", messages: 2, sizes: []int{8, 64 * kib}, tableSizes: short},
		{name: "stream", jobKind: tcp, benchArgs: "bw -W 64", messages: 64, sizes: []int{8, 64 * kib, mib}, tableSizes: []int{8, 64 * kib}},
		{name: "put_latency", benchArgs: "put_latency", sizes: []int{8, 64 * kib}},
		{name: "get_latency", benchArgs: "get_latency", sizes: []int{8, 64 * kib}},
		{name: "acc_latency", benchArgs: "acc_latency", sizes: []int{8, 64 * kib}},
		{name: "fop_latency", benchArgs: "fop_latency", sizes: none},
		{name: "cas_latency", benchArgs: "cas_latency", sizes: none},
		{name: "put_bw", benchArgs: "put_bw -W 64", messages: 64, sizes: []int{64 * kib}},
		{name: "get_bw", benchArgs: "get_bw -W 64", messages: 64, sizes: []int{64 * kib}},
	}...)
	for _, name := range []string{"latency", "idle", "posted", "unexpected"} {
		s := series{name: "growth/" + name, benchArgs: name, messages: 2, sizes: short, gorunOnly: true, noValidation: true}
		if name == "idle" {
			s.ranks = 64
		}
		all = append(all, s)
	}
	for i := range all {
		s := &all[i]
		s.transport = cmp.Or(s.transport, "sm")
		s.ranks = cmp.Or(s.ranks, 2)
		s.messages = cmp.Or(s.messages, 1)
		s.name = s.transport + "/" + s.name
	}
	return all
}

// A row is a series at one size, with the turns taken at it.
type row struct {
	series
	size    int
	inTable bool // false if the row is measured only for a plot

	iterationSeconds map[string]float64 // by implementation: the seconds that an iteration is expected to take
	turns            map[string][]turn  // by implementation
}

// selectRows returns a row for every size of each series whose name matches the regular expression
// filter. For an empty filter, it returns the rows of the default run.
func selectRows(filter string) (rows []*row, err error) {
	pattern, err := regexp.Compile("(?i)" + filter)
	if err != nil {
		return nil, fmt.Errorf("-rows: %w", err)
	}
	var names []string
	for _, s := range allSeries() {
		names = append(names, s.name)
		for _, size := range s.sizes {
			inTable := filter != "" || slices.Contains(s.tableSizes, size)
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

// turnArgs returns the line of benchmark arguments that a job gets for one turn at this row.
func (r *row) turnArgs(iterations, warmup int, validate bool) string {
	args := fmt.Sprintf("%s -i %d -x %d", r.benchArgs, iterations, warmup)
	if r.size != 0 {
		args += fmt.Sprintf(" -m %d:%[1]d", r.size)
	}
	if validate && !r.noValidation {
		args += " -c"
	}
	return args
}
