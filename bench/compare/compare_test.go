package main

import (
	"encoding/json"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/bench"
)

var silent = log.New(io.Discard, "", 0)

func mustSelect(t *testing.T, filter string) []*row {
	t.Helper()
	rows, err := selectRows(filter)
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestBenchAcceptsTheArgumentsOfEveryRow(t *testing.T) {
	for _, r := range mustSelect(t, ".") {
		if _, err := bench.Ranks(strings.Fields(r.turnArgs(1, 0, true))); err != nil && r.program == benchProgram {
			t.Errorf("%s: %v", r.name, err)
		}
	}
}

func TestReleasedRowsCanBeSelected(t *testing.T) {
	data, err := os.ReadFile("../plot/testdata/format1.json")
	var released struct{ Points []struct{ Series string } }
	if err != nil || json.Unmarshal(data, &released) != nil || len(released.Points) == 0 {
		t.Fatalf("cannot read the released results: %v", err)
	}
	for _, p := range released.Points {
		if _, err := selectRows("^" + p.Series + "$"); err != nil {
			t.Error(err)
		}
	}
}

func TestBadInput(t *testing.T) {
	for want, s := range map[string]comparison{
		"-rounds is 0":               {},
		"-rows: error parsing":       {rounds: 1, filter: "("},
		"are:\n  sm/latency/fresh\n": {rounds: 1, filter: "udp"},
		`unknown peer "lam"`:         {rounds: 1, peers: "lam"},
		"is not Open MPI's":          {rounds: 1, peers: ob1, openMPIPrefix: t.TempDir()},
	} {
		s.progress = silent
		if err := s.compare(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// scriptedImplementation returns a fake MPI whose job runs a shell script for each turn, with the
// turn's arguments in $args.
func scriptedImplementation(name, script string) implementation {
	return implementation{Name: name, Version: name, launcher: func(jobKind) []string {
		return []string{"sh", "-c", `while read -r args; do ` + script + `; done <"$3/0" >"$3/replies"`, "sh"}
	}}
}

func TestImplementationsTakeTurns(t *testing.T) {
	argsLog := filepath.Join(t.TempDir(), "args")
	taking := func(name, millis string) implementation { // that long for each iteration
		return scriptedImplementation(name, `echo `+name+` $args >>"`+argsLog+`"; i=${args#*-i }; echo $((${i%% *} * `+millis+`))e-3 0`)
	}
	implementations, rows := []implementation{taking(gorunName, "1"), taking(ob1, "4")}, mustSelect(t, "tcp/latency")[:1]
	s := comparison{rounds: 2, progress: silent, scratch: t.TempDir()}
	if err := s.measure(t.Context(), implementations, rows); err != nil {
		t.Fatal(err)
	}
	for _, p := range newResults(implementations, rows, s.rounds, nil).Points {
		if math.Abs(p.Median[gorunName]-500) > 1e-6 || math.Abs(p.Ratio-0.25) > 1e-9 {
			t.Errorf("want 500 µs a message and a ratio of 0.25, got %+v", p)
		}
	}
	got, err := os.ReadFile(argsLog)
	if err != nil || strings.Count(string(got), " -c\n") != 2 || len(rows[0].turns[ob1]) < 2*minSweeps {
		t.Errorf("want each to validate once and take turns in both rounds, got %v and\n%s", err, got)
	}
	if regexp.MustCompile(`(gorun .*\n){5}`).Match(got) {
		t.Errorf("one implementation kept the turn:\n%s", got)
	}
}

func TestFailingJobs(t *testing.T) {
	for script, want := range map[string]string{
		"echo 1 3":                  "on ob1: validation failed: 3 results",
		"echo soon":                 "unreadable reply",
		"echo no cores >&2; exit 1": "exit status 1\nno cores",
		"exit 0":                    "ended without a reply",
	} {
		s := comparison{rounds: 1, progress: silent, scratch: t.TempDir()}
		if err := s.measure(t.Context(), []implementation{scriptedImplementation(ob1, script)}, mustSelect(t, "halo")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGorunTakesTurns(t *testing.T) {
	s := comparison{rounds: 1, progress: silent, scratch: t.TempDir()}
	gorun, err := s.buildGorun(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	rows := slices.DeleteFunc(mustSelect(t, "halo|bcast/2|latency/alloc"), func(r *row) bool { return r.size != 64*kib })
	if err := s.measure(t.Context(), []implementation{gorun}, rows); err != nil {
		t.Fatal(err)
	}
	for _, r := range rows {
		if turns := r.turns[gorunName]; len(turns) < minSweeps || turns[0].micros <= 0 {
			t.Errorf("%s has the turns %v", r.name, turns)
		}
	}
}

func TestSplitLatencies(t *testing.T) {
	for _, c := range []struct {
		micros []float64
		want   lineLatency
	}{
		{nil, lineLatency{}},
		{[]float64{0, 0, 0}, lineLatency{}},
		{[]float64{0.03, 0.04, 0.05, 0.035, 9}, lineLatency{}},
		{[]float64{0.03, 0.16, 0.04, 0.02, 9}, lineLatency{0.03, 0.16}},
		{[]float64{0.2, 0.6, 0.7, 0.8}, lineLatency{0.2, 0.7}},
	} {
		if got := splitLatencies(c.micros); got != c.want {
			t.Errorf("%v split as %v, want %v", c.micros, got, c.want)
		}
	}
}

func TestIntervalCoversTheVariationBetweenJobs(t *testing.T) {
	steady := func(times ...float64) (s sample) {
		for _, micros := range times {
			s = append(s, slices.Repeat([]float64{micros}, 100))
		}
		return s
	}
	if low, high := ratioInterval(steady(2, 3, 4), []sample{steady(5, 5, 5), steady(2, 2, 2)}, median); low != 1 || high != 2 {
		t.Errorf("got %v to %v, want 1 to 2 however many turns agree within a job", low, high)
	}
}

func TestOneLongTurnCountsInARowOfMeans(t *testing.T) {
	rows := mustSelect(t, "ibarrier_poll")
	for name, times := range map[string][]float64{gorunName: {1, 1, 1, 37}, ob1: {1, 1, 1, 17}, mpich: {2, 2, 2, 2}} {
		for _, micros := range times {
			rows[0].turns[name] = append(rows[0].turns[name], turn{micros: micros})
		}
	}
	r := newResults([]implementation{{Name: gorunName}, {Name: ob1}, {Name: mpich}}, rows, 1, nil)
	if p := r.Points[0]; p.Median[gorunName] != 1 || p.High < p.Ratio || !regexp.MustCompile(`\| 5\.00 \S+ mpich, mean 10\.0 µs`).MatchString(r.table(rows)) {
		t.Errorf("got %+v and\n%s", p, r.table(rows))
	}
}

func TestTable(t *testing.T) {
	rows := mustSelect(t, "tcp/latency|growth/idle")
	add := func(r *row, name string, count int, t turn) {
		r.turns[name] = append(r.turns[name], slices.Repeat([]turn{t}, count)...)
	}
	for name, micros := range map[string][2]float64{gorunName: {1, 300}, ob1: {2, 200}, ucx: {4, 100}} {
		add(rows[0], name, minTurns, turn{0, micros[0], 0.03, 0.03})
		add(rows[0], name, minTurns, turn{0, micros[1], 0.2, 0.2})
		add(rows[0], name, 3*minTurns, turn{0, 77, 0.03, 0.2})
		add(rows[1], name, minTurns-1, turn{0, micros[0], 0.03, 0.03})
	}
	add(rows[2], gorunName, minTurns, turn{0, 0.25, 0.03, 0.03})
	table := newResults([]implementation{{Name: gorunName}, {Name: ob1}, {Name: ucx}}, rows, 1, []string{"HOME=/home", "UCX_TLS=self"}).table(rows)
	for _, want := range []string{
		`| Row | Size | Cores near | Cores far | Cores unsorted |
|---|---|---|---|---|
| tcp/latency | 8B | 0.50 (0.50-0.50) ob1, 1.00 µs | 3.00 (3.00-3.00) ucx, 300 µs |  |
| tcp/latency | 64KiB |  |  | 0.50 (0.50-0.50) ob1, 1.00 µs |
| sm/growth/idle | 8B | 0.250 µs |  |  |
`,
		"0.200 µs between far ones.\nSet in the environment: UCX_TLS=self\n",
	} {
		if !strings.Contains(table, want) {
			t.Errorf("no %q in\n%s", want, table)
		}
	}
}
