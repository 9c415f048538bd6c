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

func row(o options, size int, figures []float64, wrong int) string {
	var fields []string
	for _, figure := range figures {
		fields = append(fields, strconv.FormatFloat(figure, 'f', o.digits, 64))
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
