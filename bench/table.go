package bench

import "fmt"

// The widths are OSU's, so that scripts that read its tables read these.
const (
	sizeWidth  = 10
	fieldWidth = 20
)

func header(o options, pairs int) string {
	text := fmt.Sprintf("# MPI %s Test\n", o.benchmark.title)
	if o.benchmark.manyPairs {
		text += fmt.Sprintf("# [ pairs: %d ] [ window size: %d ]\n", pairs, o.window)
	}
	text += fmt.Sprintf("%-*s", sizeWidth, "# Size")
	for _, c := range o.benchmark.columns {
		text += field(c.heading)
	}
	if o.validate {
		text += field("Validation")
	}
	return text + "\n"
}

func row(o options, size int, rate float64, wrong int) string {
	text := fmt.Sprintf("%-*d", sizeWidth, size)
	for _, c := range o.benchmark.columns {
		text += field(fmt.Sprintf("%.*f", o.digits, c.value(size, rate)))
	}
	switch {
	case wrong > 0:
		text += field("Fail")
	case o.validate:
		text += field("Pass")
	}
	return text + "\n"
}

// field keeps a space before text that overflows its column.
func field(text string) string { return fmt.Sprintf(" %*s", fieldWidth-1, text) }
