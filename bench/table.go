package bench

import (
	"fmt"
	"strconv"
	"strings"
)

// The widths are OSU's, so that scripts that read its tables read these.
const (
	sizeWidth  = 10
	fieldWidth = 20
)

func header(o options, pairs int) string {
	title := fmt.Sprintf("# MPI %s Test\n", o.benchmark.title)
	if o.benchmark.manyPairs {
		title += fmt.Sprintf("# [ pairs: %d ] [ window size: %d ]\n", pairs, o.window)
	}
	var fields []string
	for _, c := range o.benchmark.columns {
		fields = append(fields, c.heading)
	}
	if o.validate {
		fields = append(fields, "Validation")
	}
	return title + tableLine("# Size", fields)
}

func row(o options, size int, rate float64, wrong int) string {
	var fields []string
	for _, c := range o.benchmark.columns {
		fields = append(fields, strconv.FormatFloat(c.value(size, rate), 'f', o.digits, 64))
	}
	switch {
	case wrong > 0:
		fields = append(fields, "Fail")
	case o.validate:
		fields = append(fields, "Pass")
	}
	return tableLine(strconv.Itoa(size), fields)
}

// tableLine keeps a space even before a field that overflows its column.
func tableLine(size string, fields []string) string {
	var line strings.Builder
	fmt.Fprintf(&line, "%-*s", sizeWidth, size)
	for _, field := range fields {
		fmt.Fprintf(&line, " %*s", fieldWidth-1, field)
	}
	return line.String() + "\n"
}
