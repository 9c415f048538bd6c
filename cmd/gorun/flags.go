package main

import (
	"errors"
	"flag"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"

	"github.com/gorun-mpi/mpi/launcher"
)

// parseFlags sets the flags at the front of args. It walks them itself, because
// package flag has no flag with two values, and no suggestions.
func parseFlags(f *flag.FlagSet, args []string) (rest []string, err error) {
	for len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "-" {
		if args[0] == "--" {
			return args[1:], nil
		}
		if args, err = parseFlag(f, args[0], args[1:]); err != nil {
			return nil, err
		}
	}
	return args, nil
}

func parseFlag(f *flag.FlagSet, arg string, args []string) (rest []string, err error) {
	written, value, hasValue := strings.Cut(arg, "=")
	name := strings.TrimPrefix(written[1:], "-")
	defined := f.Lookup(name)
	switch {
	case name == "h" || name == "help":
		return nil, flag.ErrHelp
	case defined == nil:
		return nil, fmt.Errorf("unknown flag %s%s", written, suggestion(f, name))
	case isBool(defined) && !hasValue:
		value = "true"
	case !hasValue && len(args) == 0:
		return nil, fmt.Errorf("%s needs a value", written)
	case !hasValue:
		value, args = args[0], args[1:]
	}
	if name == "mca" && !strings.Contains(value, "=") {
		if len(args) == 0 {
			return nil, fmt.Errorf("%s needs a name and a value", written)
		}
		value, args = value+"="+args[0], args[1:]
	}
	if err := defined.Value.Set(value); err != nil {
		return nil, fmt.Errorf("%s %q: %w", written, value, err)
	}
	return args, nil
}

func isBool(f *flag.Flag) bool {
	_, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok
}

func suggestion(f *flag.FlagSet, typo string) (text string) {
	if name := strings.TrimRight(typo, "0123456789"); name != typo && f.Lookup(name) != nil {
		return fmt.Sprintf(": did you mean -%s %s?", name, typo[len(name):])
	}
	best := len(typo)/3 + 1
	f.VisitAll(func(known *flag.Flag) {
		if distance := levenshtein.ComputeDistance(typo, known.Name); distance < best {
			best, text = distance, ": did you mean --"+known.Name+"?"
		}
	})
	return text
}

func define(f *flag.FlagSet, set func(string) error, names ...string) {
	for _, name := range names {
		f.Func(name, "", set)
	}
}

func text(p *string) func(string) error {
	return func(s string) error {
		if *p = s; s == "" {
			return errors.New("it must not be empty")
		}
		return nil
	}
}

func count(p *int) func(string) error {
	return func(s string) (err error) {
		if *p, err = strconv.Atoi(s); err != nil || *p < 1 || *p > launcher.MaxRanks {
			return fmt.Errorf("it must be a number from 1 to %d", launcher.MaxRanks)
		}
		return nil
	}
}

func either(p *bool, no, yes string) func(string) error {
	return func(s string) error {
		if *p = strings.EqualFold(s, yes); !*p && !strings.EqualFold(s, no) {
			return fmt.Errorf("it must be %s or %s", no, yes)
		}
		return nil
	}
}

// duration takes a bare number as seconds, as mpirun does.
func duration(p *time.Duration) func(string) error {
	return func(s string) (err error) {
		if _, err := strconv.ParseFloat(s, 64); err == nil {
			s += "s"
		}
		if *p, err = time.ParseDuration(s); err != nil || *p <= 0 {
			return errors.New("it must be a time above zero, such as 90 (seconds), 500ms or 2h")
		}
		return nil
	}
}
