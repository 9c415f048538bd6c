// Package params is the registry of run-time parameters, the counterpart of Open MPI's MCA
// variables: their names, types, defaults, ranges and help.
//
// A user sets a parameter with gorun's --mca NAME VALUE, or with the variable GORUN_MCA_NAME.
// [FromEnv] checks all such variables at once and returns [Settings], from which a parameter's In
// method reads its value:
//
//	settings, err := params.FromEnv(os.Environ())
//	links := params.TCPLinks.In(settings)
//
// params.go is the registry, and kinds.go has a constructor for each type of value. Every other
// file declares the parameters of one component. `gorun info` and docs/parameters.md are generated
// from the declarations, so run `go test ./docs -update` after changing one.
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

// An Info describes a parameter to the user.
type Info struct {
	Name    string
	Default string // as a user would write it
	Accepts string // the values it takes, as a phrase
	Help    string
}

// A Param is a parameter whose values have type T.
type Param[T any] struct {
	Info
	parse func(text string) (value T, ok bool)
}

// A declaration is a Param without its type, so that all fit in one map.
type declaration struct {
	Info
	valid func(text string) bool
}

// registry holds every parameter, by name. It is filled while the package is initialized, and only
// read afterwards.
var registry = map[string]declaration{}

// declare registers a parameter. parse converts a user's text, and reports whether it is valid.
func declare[T any](info Info, parse func(string) (T, bool)) Param[T] {
	registry[info.Name] = declaration{info, func(text string) bool {
		_, ok := parse(text)
		return ok
	}}
	return Param[T]{info, parse}
}

// All returns every parameter, sorted by name.
func All() []Info {
	var all []Info
	for _, name := range slices.Sorted(maps.Keys(registry)) {
		all = append(all, registry[name].Info)
	}
	return all
}

// In returns the parameter's value in s, or else its default. It parses the text on every call, so
// keep the result if it is needed often.
func (p Param[T]) In(s Settings) T {
	value, _ := p.parse(s.Text(p.Info))
	return value
}

// Settings holds the values that a user has set, all of which are valid. In the zero Settings,
// every parameter has its default.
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

// FromEnv reads the parameters in env, a list like os.Environ's. Names may be in either case, and
// the last setting of a name wins. The error lists every unknown name and invalid value.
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

// check returns an error unless name is a parameter and text a valid value for it.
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

// suggestion returns "did you mean NAME? " if some parameter's name is close to typo, and
// otherwise "".
func suggestion(typo string) string {
	distance := func(p Info) int { return levenshtein.ComputeDistance(typo, p.Name) }
	nearest := slices.MinFunc(All(), func(a, b Info) int { return distance(a) - distance(b) })
	if distance(nearest) > len(typo)/3 {
		return ""
	}
	return "did you mean " + nearest.Name + "? "
}
