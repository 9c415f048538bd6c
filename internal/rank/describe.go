package rank

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/gorun-mpi/mpi/internal/params"
)

// Describe writes what a rank would find, on a host with that many ranks and
// with env as its environment: the parameters, and the transports.
func Describe(w io.Writer, env []string, ranks int) error {
	settings, err := params.FromEnv(env)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	fmt.Fprintf(&text, "Parameters (set with --mca NAME VALUE, or %sNAME=VALUE)\n", params.EnvPrefix)
	for _, p := range params.All() {
		fmt.Fprintf(&text, "\n  %s = %s", p.Name, orNothing(settings.Text(p)))
		if settings.Text(p) != p.Default {
			fmt.Fprintf(&text, "  (default %s)", orNothing(p.Default))
		}
		fmt.Fprintf(&text, "\n      %s\n      Takes %s.\n", p.Help, p.Accepts)
	}

	text.WriteString("\nTransports, best first\n\n")
	for _, c := range components {
		fmt.Fprintf(&text, "  %-5s ", c.name)
		if !slices.Contains(allowed(settings), c) {
			text.WriteString("left out by the parameter btl\n")
		} else if err := c.describe(&text, settings, ranks); err != nil {
			return err
		}
	}
	_, err = text.WriteTo(w)
	return err
}

func orNothing(value string) string {
	if value == "" {
		return `""`
	}
	return value
}
