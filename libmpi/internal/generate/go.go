package main

import (
	"bytes"
	"fmt"
	"go/format"
	"strings"
)

// goName returns a constant's name in package abi, where it cannot start with a digit.
func (c constant) goName() string {
	if rest, ok := strings.CutPrefix(c.name, "2"); ok {
		return "TWO_" + rest
	}
	return c.name
}

// goConstants returns the generated part of package abi.
func (t *table) goConstants() ([]byte, error) {
	var constants, datatypes, errorTexts bytes.Buffer
	for _, c := range t.constants {
		fmt.Fprintf(&constants, "%s = %s\n", c.goName(), c.value)
		if c.class != "" {
			fmt.Fprintf(&datatypes, "{%q, %s, %s},\n", "MPI_"+c.name, c.goName(), c.class)
		}
		if c.text != "" {
			fmt.Fprintf(&errorTexts, "%s: %q,\n", c.goName(), c.text)
		}
	}
	return format.Source(fmt.Appendf(nil, `// %s

package abi

// The constants of mpi.h, without their prefix.
const (
%s)

// Datatypes lists the predefined datatypes.
var Datatypes = []Datatype{
%s}

// ErrorTexts describes the predefined error classes, by number.
var ErrorTexts = map[int]string{
%s}
`, notice, &constants, &datatypes, &errorTexts))
}

// goFunctions returns the functions of package binding that decode arguments, and the list of them.
// Function 0 is the one behind gorun_unsupported.
func (t *table) goFunctions() ([]byte, error) {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\npackage binding\n\nfunc init() {\nfunctions = []function{\n{decode: unsupported, anytime: true},\n", notice)
	flags := map[string]string{"waits": "timed", "collective": "timed", "polls": "polls", "anytime": "anytime"}
	for _, f := range t.functions {
		fmt.Fprintf(&b, "{name: \"MPI_%s\", decode: MPI_%[1]s, parameters: %q", f.name, strings.Join(f.names(), " "))
		if flag := flags[f.keyword]; flag != "" {
			fmt.Fprintf(&b, ", %s: true", flag)
		}
		b.WriteString("},\n")
	}
	b.WriteString("}\n}\n")
	for _, f := range t.functions {
		f.writeDecoder(&b)
	}
	return format.Source(b.Bytes())
}

// writeDecoder writes a function's decoder. It has the C function's name, which stall reports find in the
// stack.
func (f function) writeDecoder(b *bytes.Buffer) {
	fmt.Fprintf(b, "\nfunc MPI_%s(call *Call) error {\nd := decoder{Call: call}\n", f.name)
	var values []string
	comm, index := 0, 0
	for i, p := range f.parameters {
		values = append(values, fmt.Sprint("p", i))
		fmt.Fprintf(b, "p%d := d.%s(%d)\n", i, p.decoder, index)
		index += len(p.declarators)
		if p.decoder == "comm" {
			comm = i
		}
	}
	b.WriteString("if d.failed() {\nreturn d.failure()\n}\n")
	if f.form == "" {
		fmt.Fprintf(b, "return d.raise(%s(%s))\n}\n", f.goName, strings.Join(values, ", "))
		return
	}
	// The parameters after the communicator belong to the form, and those before it to the collective.
	fmt.Fprintf(b, "k := p%d.collectiveTo%s()\n", comm, strings.ToUpper(f.form[:1])+f.form[1:])
	describe := fmt.Sprintf("k.%s(%s)", f.goName, strings.Join(values[:comm], ", "))
	fmt.Fprintf(b, "return d.raise(k.%s(%s))\n}\n", f.form, strings.Join(append([]string{describe}, values[comm+1:]...), ", "))
}
