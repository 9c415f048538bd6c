package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// drawIn draws results in a new directory, and returns the plots by file name.
func drawIn(t *testing.T, results string) (plots map[string]string, err error) {
	t.Helper()
	t.Chdir(t.TempDir())
	if err := os.WriteFile("results.json", []byte(results), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := draw("results.json"); err != nil {
		return nil, err
	}
	names, err := filepath.Glob("*.svg")
	plots = map[string]string{}
	for _, name := range names {
		plots[name] = read(t, name)
	}
	return plots, err
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The test data are a released results.json, and one of the plots released with it.
func TestDrawsFormat1AsReleased(t *testing.T) {
	want := read(t, "testdata/format1-sm-latency.svg")
	plots, err := drawIn(t, read(t, "testdata/format1.json"))
	if err != nil || len(plots) != 6 || plots["sm-latency.svg"] != want {
		t.Errorf("want six plots and the released sm-latency.svg, got %v and %v", slices.Collect(maps.Keys(plots)), err)
	}
}

func TestDrawsFormat2NearAndFarApart(t *testing.T) {
	var points []string
	for size := 1; size <= minPoints; size++ {
		for placement, micros := range map[string]int{"near": size, "far": 1000 * size} {
			points = append(points, fmt.Sprintf(`{"Series": "sm/halo", "Size": %d, "Placement": %q, "Median": {"a": %d}}`, size, placement, micros))
		}
	}
	plots, err := drawIn(t, `{"Version": 2, "Contenders": [{"Name": "a", "Version": "A 1.0"}], "Points": [`+strings.Join(points, ",")+"]}")
	near, far := plots["sm-halo.svg"], plots["sm-halo-far.svg"]
	if err != nil || !strings.Contains(near, ">A 1.0<") || strings.Contains(near, ">1000<") || !strings.Contains(far, ">1000<") {
		t.Errorf("got %v and %v", plots, err)
	}
}

func TestDrawsTheManualsResults(t *testing.T) {
	if plots, err := drawIn(t, read(t, "../../docs/comparison/results.json")); err != nil || !strings.Contains(plots["sm-latency.svg"], ">gorun<") {
		t.Errorf("no plot with a legend: %v", err)
	}
}

func TestRefusesOtherFiles(t *testing.T) {
	for results, want := range map[string]string{`{"Version": 3, "Points": 0}`: "has format 3", "ratios": "is not from bench/compare"} {
		if _, err := drawIn(t, results); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
