package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/docker/go-units"
)

// table returns the report in Markdown, with a line for each row and a column for each placement
// that has figures.
func (r *results) table(rows []*row) string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s. Each figure is gorun's time over the fastest peer's, its 95%% interval, that peer, and gorun's time.\n\n", r.Machine)
	columns := slices.DeleteFunc([]placement{near, far, unsorted}, func(where placement) bool {
		return !slices.ContainsFunc(rows, func(row *row) bool { return row.inTable && r.cell(row, where) != "" })
	})
	b.WriteString("| Row | Size |")
	for _, where := range columns {
		fmt.Fprintf(&b, " Cores %s |", where)
	}
	b.WriteString("\n|---|---|" + strings.Repeat("---|", len(columns)) + "\n")
	for _, row := range rows {
		if !row.inTable {
			continue
		}
		cells := []string{row.name, ""}
		if row.size != 0 {
			cells[1] = units.BytesSize(float64(row.size))
		}
		for _, where := range columns {
			cells = append(cells, r.cell(row, where))
		}
		fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | "))
	}
	var versions []string
	for _, c := range r.Contenders[1:] {
		versions = append(versions, c.Version)
	}
	fmt.Fprintf(&b, "\nRounds: %d. Peers: %s.\n", r.Rounds, strings.Join(versions, ", "))
	if r.CacheLine.Far != 0 {
		fmt.Fprintf(&b, "A cache line took %.3f µs between near cores, and %.3f µs between far ones.\n", r.CacheLine.Near, r.CacheLine.Far)
	}
	for _, entry := range r.Tuning {
		fmt.Fprintf(&b, "Set in the environment: %s\n", entry)
	}
	return b.String()
}

// cell returns the table's text for a row in one placement, or "" if there is no such point.
func (r *results) cell(row *row, where placement) string {
	i := slices.IndexFunc(r.Points, func(p point) bool { return p.Series == row.name && p.Size == row.size && p.Placement == where })
	if i < 0 {
		return ""
	}
	p := r.Points[i]
	ourTime := fmt.Sprintf("%#.3g µs", p.micros(gorunName))
	if p.micros(gorunName) >= 99.95 { // %#.3g would print a trailing point or an exponent
		ourTime = fmt.Sprintf("%.0f µs", p.micros(gorunName))
	}
	if p.Mean != nil {
		ourTime = "mean " + ourTime
	}
	if p.Fastest == "" {
		return ourTime
	}
	return fmt.Sprintf("%.2f (%.2f-%.2f) %s, %s", p.Ratio, p.Low, p.High, p.Fastest, ourTime)
}
