package bench

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The widths are OSU's, so that scripts that read its tables read these.
const (
	sizeWidth  = 10
	fieldWidth = 20
)

// header returns the lines above the table's rows. half is the number of pairs of ranks.
func header(o options, half int) string {
	title := fmt.Sprintf("# MPI %s Test\n", o.benchmark.title)
	if o.benchmark.ranks == pairs && o.benchmark.windowed {
		title += fmt.Sprintf("# [ pairs: %d ] [ window size: %d ]\n", half, o.window)
	}
	fields := slices.Clone(o.benchmark.columns)
	if o.validate {
		fields = append(fields, "Validation")
	}
	return title + tableLine("# Size", fields)
}

// row returns the table's line for one size, which under -c ends in Pass or Fail.
func row(o options, size int, figures []float64, damaged int) string {
	var fields []string
	for _, figure := range figures {
		fields = append(fields, strconv.FormatFloat(figure, 'f', o.digits, 64))
	}
	switch {
	case damaged > 0:
		fields = append(fields, "Fail")
	case o.validate:
		fields = append(fields, "Pass")
	}
	return tableLine(strconv.Itoa(size), fields)
}

// tableLine lays out one line in columns. It keeps a space even before a field that overflows.
func tableLine(size string, fields []string) string {
	var line strings.Builder
	fmt.Fprintf(&line, "%-*s", sizeWidth, size)
	for _, field := range fields {
		fmt.Fprintf(&line, " %*s", fieldWidth-1, field)
	}
	return line.String() + "\n"
}
