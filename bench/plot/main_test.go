package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The results in the manual are of format 1, which every later release must draw.
func TestDrawsStoredResults(t *testing.T) {
	stored, err := os.ReadFile("../../docs/comparison/results.json")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for want, data := range map[string]string{"": string(stored), "has format 2": `{"Version": 2}`, "is not from": "ratios"} {
		path := filepath.Join(dir, "results.json")
		if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
			t.Fatal(err)
		}
		if err := draw(path); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if picture, err := os.ReadFile(filepath.Join(dir, "sm-latency.svg")); err != nil || !strings.Contains(string(picture), ">gorun<") {
		t.Errorf("no plot with a legend: %v", err)
	}
}
