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

func TestSelectRows(t *testing.T) {
	rows, err := selectRows("sm,tcp", "64kib|startup")
	var names []string
	for _, r := range rows {
		names = append(names, r.name())
	}
	want := []string{"sm/latency/64KiB", "sm/latency/64KiB/fresh", "sm/startup", "tcp/latency/64KiB"}
	if err != nil || !slices.Equal(names, want) {
		t.Errorf("got %q, %v; want %q", names, err, want)
	}
}

func TestBenchTakesEveryRowsArguments(t *testing.T) {
	for _, r := range allRows {
		if r.kind.benchmark == "" {
			continue
		}
		args := r.args(true)
		if _, err := bench.Ranks(args); err != nil || slices.Contains(args, "--fresh") != r.fresh {
			t.Errorf("%s: %q: %v", r.name(), args, err)
		}
	}
}

// install makes a prefix whose tools print the given text.
func install(t *testing.T, tools map[string]string) (prefix string) {
	t.Helper()
	prefix = t.TempDir()
	if err := os.Mkdir(filepath.Join(prefix, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name, text := range tools {
		if err := os.WriteFile(filepath.Join(prefix, "bin", name), []byte("#!/bin/sh\necho '"+text+"'\n"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	return prefix
}

func TestBadInput(t *testing.T) {
	mpich := install(t, map[string]string{"mpirun": "HYDRA build details:"})
	noCompiler := install(t, map[string]string{"mpirun": "mpirun (Open MPI) 5.0.11"})
	for want, cfg := range map[string]config{
		"-rounds is 0":            {transports: "sm"},
		`unknown transport "udp"`: {transports: "sm,udp", rounds: 1},
		"-rows: error parsing":    {transports: "sm", rounds: 1, filter: "("},
		"has:\n  tcp/latency/8B":  {transports: "tcp", rounds: 1, filter: "startup"},
		"mpirun\nInstall Open":    {transports: "sm", rounds: 1, prefix: t.TempDir()},
		"is not Open MPI's":       {transports: "sm", rounds: 1, prefix: mpich},
		"mpicc\nInstall Open":     {transports: "sm", rounds: 1, prefix: noCompiler},
	} {
		if err := compare(t.Context(), cfg, io.Discard, log.New(io.Discard, "", 0)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", cfg, err, want)
		}
	}
}

func TestFindsDebiansOpenMPIBesideMPICH(t *testing.T) {
	bin := filepath.Join(install(t, map[string]string{
		"mpirun": "HYDRA build details:", "mpirun.openmpi": "mpirun.openmpi (OpenRTE) 4.1.4", "mpicc": "", "mpicc.openmpi": "",
	}), "bin")
	t.Setenv("PATH", bin)
	got, err := findOpenMPI(t.Context(), "")
	want := openMPI{"Open MPI 4.1.4", 4, filepath.Join(bin, "mpirun.openmpi"), filepath.Join(bin, "mpicc.openmpi")}
	if err != nil || got != want || !slices.Contains(got.stacks()["sm"], "self,vader") {
		t.Errorf("got %+v, %v; want %+v on vader", got, err, want)
	}
}

func TestContendersTakeTurns(t *testing.T) {
	order := filepath.Join(t.TempDir(), "order")
	printing := func(name, figure string) contender {
		script := fmt.Sprintf(`printf %s >>"$0"; echo '# Size'; echo 8 %s`, name, figure)
		return contender{name: name, launch: []string{"sh", "-c", script, order}}
	}
	rows := []row{{kind: latency, size: 8}, {kind: stream, size: 8}}
	silent := log.New(io.Discard, "", 0)

	results, err := takeTurns(t.Context(), config{rounds: 2}, rows, printing("a", "2"), printing("b", "4"), silent)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(order); err != nil || string(got) != "ababbaba" {
		t.Errorf("they ran in the order %s (%v)", got, err)
	}
	// Half the figure is half the latency, but half the bandwidth is twice the time.
	if got := slices.Concat(results[0].ratios(), results[1].ratios()); !slices.Equal(got, []float64{0.5, 0.5, 2, 2}) {
		t.Errorf("the ratios are %v", got)
	}

	for figure, want := range map[string]string{"0.00": "on b: no figure for 8 bytes", "4 Fail; exit 1": "8 4 Fail"} {
		_, err = takeTurns(t.Context(), config{rounds: 1}, rows, printing("a", "2"), printing("b", figure), silent)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTable(t *testing.T) {
	got := table("Open MPI 5.0.11", []result{
		{row{transport: "sm", kind: latency, size: 8, target: 0.8}, []float64{0.1, 0.3, 0.2}, []float64{0.2, 0.25, 0.5}},
		{row{transport: "sm", kind: startup, target: 0.1}, []float64{30000, 50000}, []float64{300000, 250000}},
	})
	const want = `| Row                    |      gorun |  Open MPI 5.0.11 | Ratio |      Spread | Target | Verdict |
|------------------------|-----------:|-----------------:|------:|------------:|-------:|---------|
| sm/latency/8B          |      0.200 |            0.250 |  0.50 |   0.40-1.20 |   0.80 | met     |
| sm/startup             |      40000 |           275000 |  0.15 |   0.10-0.20 |   0.10 | MISSED  |
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestConditionsDiscloseTuning(t *testing.T) {
	got := conditions(5, []string{"HOME=/home", "GORUN_MCA_pml_protocol=get", "OMPI_MCA_mpi_yield_when_idle=1"})
	if strings.Contains(got, "HOME") || !strings.Contains(got, "pml_protocol=get") || !strings.Contains(got, "when_idle=1") {
		t.Errorf("got %q", got)
	}
}
