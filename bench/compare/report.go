package main

import (
	"fmt"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/klauspost/cpuid/v2"
)

// A result holds a row's times in microseconds, one for each round.
type result struct {
	row        row
	ours, peer []float64
}

// ratios pairs the times of each round, which met the machine in the same state.
func (r result) ratios() []float64 {
	ratios := make([]float64, len(r.ours))
	for i := range ratios {
		ratios[i] = r.ours[i] / r.peer[i]
	}
	return ratios
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

var tuningVariable = regexp.MustCompile(`^(GORUN_MCA_|OMPI_MCA_|GOMAXPROCS=|GOGC=)`)

// conditions names the machine, and whatever in env takes a contender off its defaults.
func conditions(rounds int, env []string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s, %d CPUs, %s/%s, %s. Medians in microseconds; rounds: %d.\n",
		cpuid.CPU.BrandName, runtime.NumCPU(), runtime.GOOS, runtime.GOARCH, runtime.Version(), rounds)
	for _, entry := range env {
		if tuningVariable.MatchString(entry) {
			fmt.Fprintf(&b, "Set in the environment: %s\n", entry)
		}
	}
	return b.String() + "\n"
}

// table is Markdown that also lines up in a terminal.
func table(peerName string, results []result) string {
	const layout = "| %-22s | %10s | %16s | %5s | %11s | %6s | %-7s |\n"
	var b strings.Builder
	fmt.Fprintf(&b, layout, "Row", "gorun", peerName, "Ratio", "Spread", "Target", "Verdict")
	b.WriteString("|------------------------|-----------:|-----------------:|------:|------------:|-------:|---------|\n")
	for _, r := range results {
		ratios := r.ratios()
		verdict := "met"
		if median(ratios) > r.row.target {
			verdict = "MISSED"
		}
		fmt.Fprintf(&b, layout, r.row.name(), formatMicros(median(r.ours)), formatMicros(median(r.peer)),
			fmt.Sprintf("%.2f", median(ratios)), fmt.Sprintf("%.2f-%.2f", slices.Min(ratios), slices.Max(ratios)),
			fmt.Sprintf("%.2f", r.row.target), verdict)
	}
	return b.String()
}

// formatMicros gives three significant digits or more, and no exponent.
func formatMicros(micros float64) string {
	if micros >= 99.95 {
		return fmt.Sprintf("%.0f", micros)
	}
	return fmt.Sprintf("%#.3g", micros)
}
