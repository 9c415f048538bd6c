// Package params is the registry of run-time parameters: their names, types,
// defaults, ranges and help. Each component declares its own in a file here.
package params

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// EnvPrefix turns a parameter's name into its environment variable.
const EnvPrefix = "GORUN_MCA_"

// Info describes a parameter to people.
type Info struct {
	Name    string
	Default string
	Accepts string // the values it takes, as a phrase
	Help    string
}

// A Param is a parameter whose values have type T.
type Param[T any] struct {
	Info
	parse func(text string) (value T, ok bool)
}

type declaration struct {
	Info
	valid func(text string) bool
}

var registry = map[string]declaration{}

func declare[T any](info Info, parse func(string) (T, bool)) Param[T] {
	registry[info.Name] = declaration{info, func(text string) bool {
		_, ok := parse(text)
		return ok
	}}
	return Param[T]{info, parse}
}

// All lists the parameters by name.
func All() []Info {
	var all []Info
	for _, name := range slices.Sorted(maps.Keys(registry)) {
		all = append(all, registry[name].Info)
	}
	return all
}

// In returns the parameter's value in s, or else its default.
func (p Param[T]) In(s Settings) T {
	value, _ := p.parse(s.Text(p.Info))
	return value
}

// Settings hold checked values. The zero value has every default.
type Settings struct {
	text map[string]string
}

// Text returns a parameter's value as the user wrote it, or else its default.
func (s Settings) Text(p Info) string {
	if text, ok := s.text[p.Name]; ok {
		return text
	}
	return p.Default
}

// FromEnv reads the parameters in env, a list like os.Environ's. Names may be in
// either case, and the last setting of a name wins.
func FromEnv(env []string) (Settings, error) {
	s := Settings{text: map[string]string{}}
	for _, entry := range env {
		if setting, ok := strings.CutPrefix(entry, EnvPrefix); ok {
			name, text, _ := strings.Cut(setting, "=")
			s.text[strings.ToLower(name)] = strings.TrimSpace(text)
		}
	}
	var errs []error
	for _, name := range slices.Sorted(maps.Keys(s.text)) {
		errs = append(errs, check(name, s.text[name]))
	}
	if err := errors.Join(errs...); err != nil {
		return Settings{}, err
	}
	return s, nil
}

func check(name, text string) error {
	d, ok := registry[name]
	if !ok {
		return fmt.Errorf("unknown parameter %q: %s`gorun info` lists them all", name, suggestion(name))
	}
	if !d.valid(text) {
		return fmt.Errorf("parameter %s is %q: it must be %s", name, text, d.Accepts)
	}
	return nil
}

func suggestion(typo string) string {
	distance := func(p Info) int { return levenshtein.ComputeDistance(typo, p.Name) }
	nearest := slices.MinFunc(All(), func(a, b Info) int { return distance(a) - distance(b) })
	if distance(nearest) > len(typo)/3 {
		return ""
	}
	return "did you mean " + nearest.Name + "? "
}
