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

// parseFlags sets the flags at the front of args, and returns the arguments after them. It takes
// the place of f.Parse, because package flag cannot give a flag two values, as --mca NAME VALUE
// needs, and makes no suggestions for a misspelled flag.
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

// parseFlag sets the flag arg. It takes the flag's values from args unless arg includes them after
// "=", and returns the rest of args.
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

// suggestion returns a "did you mean" for an unknown flag, or "" if no flag is close. It recognizes
// a missing space, as in -n4, and small misspellings.
func suggestion(f *flag.FlagSet, typo string) (text string) {
	if name := strings.TrimRight(typo, "0123456789"); name != typo && f.Lookup(name) != nil {
		return fmt.Sprintf(": did you mean -%s %s?", name, typo[len(name):])
	}
	best := len(typo)/3 + 1
	f.VisitAll(func(known *flag.Flag) {
		if distance := levenshtein.ComputeDistance(typo, known.Name); distance < best {
			best = distance
			text = ": did you mean --" + known.Name + "?"
		}
	})
	return text
}

// define adds a flag with one or more names, whose value is passed to set.
func define(f *flag.FlagSet, set func(string) error, names ...string) {
	for _, name := range names {
		f.Func(name, "", set)
	}
}

// setString returns a setter that stores a string, which must not be empty, in p.
func setString(p *string) func(string) error {
	return func(s string) error {
		*p = s
		if s == "" {
			return errors.New("it must not be empty")
		}
		return nil
	}
}

// setRankCount returns a setter that stores a number of ranks in p.
func setRankCount(p *int) func(string) error {
	return func(s string) (err error) {
		*p, err = strconv.Atoi(s)
		if err != nil || *p < 1 || *p > launcher.MaxRanks {
			return fmt.Errorf("it must be a number from 1 to %d", launcher.MaxRanks)
		}
		return nil
	}
}

// setChoice returns a setter that accepts one of two words, in any case, and stores in p whether it
// was yes.
func setChoice(p *bool, no, yes string) func(string) error {
	return func(s string) error {
		*p = strings.EqualFold(s, yes)
		if !*p && !strings.EqualFold(s, no) {
			return fmt.Errorf("it must be %s or %s", no, yes)
		}
		return nil
	}
}

// setDuration returns a setter that stores a positive duration in p. A bare number means seconds,
// as it does for mpirun.
func setDuration(p *time.Duration) func(string) error {
	return func(s string) (err error) {
		if _, err := strconv.ParseFloat(s, 64); err == nil {
			s += "s"
		}
		*p, err = time.ParseDuration(s)
		if err != nil || *p <= 0 {
			return errors.New("it must be a time above zero, such as 90 (seconds), 500ms or 2h")
		}
		return nil
	}
}
