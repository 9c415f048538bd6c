package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docker/go-units"
)

// table is Markdown. A ratio is the median of the rounds', with their least and greatest.
func (r *results) table() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. Medians of %d rounds, in microseconds.\n", r.Machine, r.Rounds)
	for _, entry := range r.Tuning {
		fmt.Fprintf(&b, "Set in the environment: %s\n", entry)
	}
	headings := []string{"Row", "Size"}
	for _, c := range r.Contenders {
		headings = append(headings, c.Version)
	}
	headings = append(headings, "Over the fastest", "Best over best", "Targets")
	b.WriteString("\n" + tableLine(headings) + strings.Repeat("|---", len(headings)) + "|\n")
	for _, p := range r.Points {
		if p.Micros[ours] != nil {
			b.WriteString(tableLine(r.cells(p)))
		}
	}
	return b.String() + r.floorTable()
}

func tableLine(cells []string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func formatSize(bytes int) string {
	if bytes == 0 {
		return ""
	}
	return units.BytesSize(float64(bytes))
}

func (r *results) cells(p *point) []string {
	cells := []string{p.Series, formatSize(p.Size)}
	for _, c := range r.Contenders {
		cells = append(cells, formatMicros(p.Micros[c.Name]))
	}
	var verdicts []string
	for _, t := range p.targets {
		if all := ratios(p.Micros[ours], r.rival(p, t.against)); len(all) > 0 {
			verdict := map[bool]string{true: "met", false: "MISSED"}[median(all) <= t.ratio]
			verdicts = append(verdicts, fmt.Sprintf("%.2f of %s: %v %s", median(all), t.against, t.ratio, verdict))
		}
	}
	return append(cells, formatRatios(ratios(p.Micros[ours], r.rival(p, fastest))), bestOverBest(p), strings.Join(verdicts, "; "))
}

// bestOverBest sets our best round beside the best of any peer. Where the machine
// changes state between runs, those two are the likeliest to have met the same one.
func bestOverBest(p *point) string {
	var peers []float64
	for _, name := range peerNames {
		peers = append(peers, p.Micros[name]...)
	}
	if len(peers) == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", slices.Min(p.Micros[ours])/slices.Min(peers))
}

func formatRatios(all []float64) string {
	if len(all) == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f (%.2f-%.2f)", median(all), slices.Min(all), slices.Max(all))
}

// formatMicros gives the median to three significant digits or more, with no exponent.
func formatMicros(times []float64) string {
	switch {
	case times == nil:
		return ""
	case median(times) >= 99.95:
		return fmt.Sprintf("%.0f", median(times))
	}
	return fmt.Sprintf("%#.3g", median(times))
}

func (r *results) floorTable() string {
	var lines []string
	for _, f := range floors {
		if p := r.find(f.series, f.size); p != nil && p.Micros[floor] != nil {
			lines = append(lines, tableLine([]string{f.name, formatMicros(p.Micros[floor]), f.series + " " + formatSize(f.size), formatRatios(ratios(p.Micros[ours], p.Micros[floor]))}))
		}
	}
	if lines == nil {
		return ""
	}
	return "\n| Floor | Time | Row | gorun over it |\n|---|---|---|---|\n" + strings.Join(lines, "")
}
