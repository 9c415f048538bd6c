package main

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A table is the parsed mpi.table.
type table struct {
	declarations []string // lines of the header
	constants    []constant
	kinds        map[string]kind
	functions    []function
	inC          []string // prototypes
	converts     []constant
	missing      []string // prototypes with no names for the parameters
	extensions   []string
}

type constant struct {
	name, value string
	cType       string // empty for an int
	class       string // of a datatype
	text        string // of an error class
}

type kind struct {
	decoder, defaultName string
	declarators          []string
}

// A function is one Go decoder. It serves a C function, and its large-count form if it has one.
type function struct {
	keyword, name, goName string
	fast, hasLarge        bool
	form                  string // of a collective: the Go method that runs it
	parameters            []parameter
}

type parameter struct {
	decoder     string
	declarators []string
}

// largeTypes gives the type that a word stands for in the plain and in the large-count form.
var largeTypes = [2]*strings.Replacer{
	strings.NewReplacer("COUNT", "int", "DISP", "int", "EXTENT", "MPI_Aint", "USERFN", "MPI_User_function"),
	strings.NewReplacer("COUNT", "MPI_Count", "DISP", "MPI_Aint", "EXTENT", "MPI_Count", "USERFN", "MPI_User_function_c"),
}

func parse(text string) (*table, error) {
	t := &table{kinds: map[string]kind{}}
	for i, line := range strings.Split(text, "\n") {
		keyword, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		if keyword == "" || keyword[0] == '#' {
			continue
		}
		if err := t.parseLine(keyword, strings.TrimSpace(rest)); err != nil {
			return nil, fmt.Errorf("mpi.table:%d: %w", i+1, err)
		}
	}
	return t, nil
}

func (t *table) parseLine(keyword, rest string) error {
	first, others, _ := strings.Cut(rest, " ")
	switch keyword {
	case "c":
		t.declarations = append(t.declarations, rest)
	case "const":
		t.constants = appendConstants(t.constants, constant{}, rest)
	case "typed":
		cType, pairs, _ := strings.Cut(strings.TrimPrefix(rest, "("), ")")
		t.constants = appendConstants(t.constants, constant{cType: cType}, pairs)
	case "datatype":
		t.constants = appendConstants(t.constants, constant{cType: "MPI_Datatype", class: first}, others)
	case "error":
		t.constants = appendConstants(t.constants, constant{text: others}, "ERR_"+first)
	case "converts":
		t.converts = appendConstants(t.converts, constant{}, rest)
	case "in_c":
		t.inC = append(t.inC, rest)
	case "missing":
		t.missing = append(t.missing, rest)
	case "extension":
		t.extensions = append(t.extensions, strings.Fields(rest)...)
	case "kind":
		return t.parseKind(strings.Fields(rest))
	case "local", "waits", "polls", "anytime", "collective", "local!", "waits!":
		return t.parseFunction(keyword, first, strings.Fields(others))
	default:
		return fmt.Errorf("there is no keyword %q", keyword)
	}
	return nil
}

// appendConstants appends a copy of c for each NAME=VALUE in pairs.
func appendConstants(list []constant, c constant, pairs string) []constant {
	for pair := range strings.FieldsSeq(pairs) {
		c.name, c.value, _ = strings.Cut(pair, "=")
		list = append(list, c)
	}
	return list
}

func (t *table) parseKind(words []string) error {
	if len(words) < 3 {
		return fmt.Errorf("a kind needs a name, a decoder and a default name, not %q", words)
	}
	k := kind{decoder: words[1], defaultName: strings.TrimPrefix(words[2], "-")}
	if len(words) > 3 {
		k.declarators = strings.Split(strings.Join(words[3:], " "), "; ")
	}
	t.kinds[words[0]] = k
	return nil
}

func (t *table) parseFunction(keyword, name string, words []string) (err error) {
	var f function
	f.keyword, f.fast = strings.CutSuffix(keyword, "!")
	name, f.goName, _ = strings.Cut(name, "=")
	f.name, f.hasLarge = strings.CutSuffix(name, "+")
	f.goName = cmp.Or(f.goName, camelCase(f.name))
	add := func(name, form string, more ...string) {
		g := f
		g.name, g.form = name, form
		for _, word := range slices.Concat(words, more) {
			kindName, name, _ := strings.Cut(word, ":")
			k, ok := t.kinds[kindName]
			if !ok {
				err = fmt.Errorf("there is no kind %q", kindName)
			}
			g.parameters = append(g.parameters, k.named(cmp.Or(name, k.defaultName)))
		}
		t.functions = append(t.functions, g)
	}
	if keyword != "collective" {
		add(f.name, "")
		return err
	}
	add(f.name, "run")
	add("I"+strings.ToLower(f.name), "start", "request*")
	add(f.name+"_init", "persist", "hints", "request*")
	return err
}

func (k kind) named(name string) parameter {
	p := parameter{decoder: k.decoder}
	for _, declarator := range k.declarators {
		p.declarators = append(p.declarators, strings.ReplaceAll(declarator, "%", name))
	}
	return p
}

// camelCase turns Comm_create_group into commCreateGroup.
func camelCase(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' })
	for i := 1; i < len(words); i++ {
		words[i] = strings.ToUpper(words[i][:1]) + words[i][1:]
	}
	return strings.Join(words, "")
}

func (f function) declarators() (all []string) {
	for _, p := range f.parameters {
		all = append(all, p.declarators...)
	}
	return all
}

var declaredName = regexp.MustCompile(`(\w+)(\[\d*\])*$`)

// names returns the names of the C parameters.
func (f function) names() (names []string) {
	for _, declarator := range f.declarators() {
		names = append(names, declaredName.FindStringSubmatch(declarator)[1])
	}
	return names
}

// prototypes returns the name and the parameters of the C function, and then of its large-count form.
func (f function) prototypes() []string {
	list := "(" + cmp.Or(strings.Join(f.declarators(), ", "), "void") + ")"
	prototypes := []string{f.name + largeTypes[0].Replace(list)}
	if f.hasLarge {
		prototypes = append(prototypes, f.name+"_c"+largeTypes[1].Replace(list))
	}
	return prototypes
}
