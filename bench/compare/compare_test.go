package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/bench"
)

var silent = log.New(io.Discard, "", 0)

func TestBenchTakesEverySeriesArguments(t *testing.T) {
	for _, s := range allSeries() {
		if _, err := bench.Ranks(s.args(!s.unchecked)); err != nil && s.program == benchmarks {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

func TestBadInput(t *testing.T) {
	for want, s := range map[string]session{
		"-rounds is 0":         {},
		"-rows: error parsing": {rounds: 1, filter: "("},
		"are:\n  sm/latency\n": {rounds: 1, filter: "udp"},
		`unknown peer "mpich"`: {rounds: 1, peers: "mpich"},
		"is not Open MPI's":    {rounds: 1, peers: ob1, openMPIPrefix: t.TempDir()},
	} {
		s.progress = silent
		if err := s.compare(t.Context(), io.Discard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestContendersTakeTurns(t *testing.T) {
	order := filepath.Join(t.TempDir(), "order")
	printing := func(name, figure string) contender {
		script := fmt.Sprintf(`printf %.1s >>"$0"; echo '# Size'; echo 8 %s`, name, figure)
		return contender{Name: name, Version: name, launch: []string{"sh", "-c", script, order}, stacks: map[string][]string{"": {}}}
	}
	chosen, s := []series{{name: "a", to: 8}, {name: "b", to: 8, bandwidth: true, unchecked: true}}, session{rounds: 2, progress: silent}
	r := newResults([]contender{printing(ours, "2"), printing(ob1, "4")}, 2, nil)
	if err := s.takeTurns(t.Context(), chosen, r); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(order); err != nil || string(got) != "go"+"ogog"+"gogo" {
		t.Errorf("they ran in the order %s (%v)", got, err)
	}
	// Half the figure is half the latency, but half the bandwidth is twice the time.
	for i, want := range []float64{0.5, 2} {
		if got := ratios(r.Points[i].Micros[ours], r.rival(r.Points[i], fastest)); !slices.Equal(got, []float64{want, want}) {
			t.Errorf("the ratios are %v, want %v", got, want)
		}
	}

	for figure, want := range map[string]string{"0.00": "on ob1: a figure is missing", "4 Fail; exit 1": "8 4 Fail"} {
		err := s.takeTurns(t.Context(), chosen, newResults([]contender{printing(ob1, figure)}, 2, nil))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTable(t *testing.T) {
	r := newResults([]contender{{Name: ours}, {Name: ob1}, {Name: ucx}}, 3, []string{"HOME=/home", "UCX_TLS=self"})
	s := series{name: "sm/latency", targets: []target{{ob1, 8, 8, 0.8}, {fastest, 8, 8, 0.8}, {fastest, 16, 16, 0.1}}}
	for name, times := range map[string][]float64{ours: {0.1, 0.3, 0.2}, ob1: {0.2, 0.25, 0.5}, ucx: {0.2, 0.2, 0.2}, floor: {0.1, 0.1, 0.1}} {
		for _, micros := range times {
			r.add(s, name, map[int]float64{8: micros})
		}
	}
	for _, want := range []string{
		"rounds, in microseconds.\nSet in the environment: UCX_TLS=self\n\n",
		"| sm/latency | 8B | 0.200 | 0.250 | 0.200 | 1.00 (0.50-1.50) | 0.50 | 0.50 of ob1: 0.8 met; 1.00 of fastest: 0.8 MISSED |\n",
		"| 0.100 | sm/latency 8B | 2.00 (1.00-3.00) |\n",
	} {
		if !strings.Contains(r.table(), want) {
			t.Errorf("no %q in\n%s", want, r.table())
		}
	}
}
