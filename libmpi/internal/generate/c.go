package main

import (
	"bytes"
	"fmt"
	"strings"
)

// header returns mpi.h.
func (t *table) header() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `/* %s */

/* MPI 4.1's C interface on gorun. It has MPICH's binary interface. */

#ifndef MPI_INCLUDED
#define MPI_INCLUDED
#define GORUN_MPI 1

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

%s

`, notice, strings.Join(t.declarations, "\n"))
	for _, c := range t.constants {
		value := c.value
		switch {
		case c.cType != "":
			value = fmt.Sprintf("((%s)%s)", c.cType, value)
		case value[0] == '-':
			value = "(" + value + ")"
		}
		fmt.Fprintf(&b, "#define MPI_%s %s\n", c.name, value)
	}
	for _, prefix := range []string{"MPI_", "PMPI_"} {
		b.WriteString("\n")
		for _, prototype := range t.allPrototypes() {
			fmt.Fprintf(&b, "%s;\n", strings.Replace(prototype, " ", " "+prefix, 1))
		}
	}
	b.WriteString("\n#ifdef __cplusplus\n}\n#endif\n\n#endif\n")
	return b.Bytes()
}

// allPrototypes returns each function's result type, name without a prefix, and parameters.
func (t *table) allPrototypes() (all []string) {
	for _, f := range t.functions {
		for _, prototype := range f.prototypes() {
			all = append(all, "int "+prototype)
		}
	}
	all = append(all, t.inC...)
	for _, c := range t.converts {
		all = append(all, fmt.Sprintf("MPI_Fint %s_c2f(%s handle)", c.name, c.value), fmt.Sprintf("%s %s_f2c(MPI_Fint handle)", c.value, c.name))
	}
	for _, prototype := range t.missing {
		all = append(all, "int "+prototype)
	}
	return all
}

// cFunctions returns the C functions that pass their arguments to Go.
func (t *table) cFunctions() []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, "// %s\n\n//go:build linux\n\n#include \"fast.h\"\n#include \"front.h\"\n\n", notice)
	for number, f := range t.functions {
		for large, prototype := range f.prototypes() {
			fmt.Fprintf(&b, "int PMPI_%s {\n", prototype)
			if f.fast {
				fmt.Fprintf(&b, "\tif (fast_%s(%s)) return MPI_SUCCESS;\n", f.name, strings.Join(f.names(), ", "))
			}
			fmt.Fprintf(&b, "\tstruct gorun_call call;\n")
			for i, name := range f.names() {
				fmt.Fprintf(&b, "\tcall.arguments[%d] = (intptr_t)%s;\n", i, name)
			}
			fmt.Fprintf(&b, "\treturn gorun_call(&call, %d, %d);\n}\nALIAS(MPI_%s)\n", number+1, large, nameOf(prototype))
		}
	}
	for _, c := range t.converts {
		fmt.Fprintf(&b, "MPI_Fint PMPI_%s_c2f(%s handle) { return (MPI_Fint)(intptr_t)handle; }\nALIAS(MPI_%[1]s_c2f)\n", c.name, c.value)
		fmt.Fprintf(&b, "%[2]s PMPI_%[1]s_f2c(MPI_Fint handle) { return (%[2]s)(uintptr_t)(uint32_t)handle; }\nALIAS(MPI_%[1]s_f2c)\n", c.name, c.value)
	}
	for _, prototype := range t.missing {
		list, comm := nameParameters(prototype)
		fmt.Fprintf(&b, "int PMPI_%s(%s) { return gorun_unsupported(\"MPI_%[1]s\", %[3]s); }\nALIAS(MPI_%[1]s)\n", nameOf(prototype), list, comm)
	}
	for _, name := range t.extensions {
		fmt.Fprintf(&b, "int P%s(void) { return gorun_unsupported(%[1]q, MPI_COMM_NULL); }\nALIAS(%[1]s)\n", name)
	}
	return b.Bytes()
}

func nameOf(prototype string) string {
	name, _, _ := strings.Cut(prototype, "(")
	return name
}

// nameParameters returns a prototype's parameters with names, and the communicator to raise an error on.
func nameParameters(prototype string) (list, comm string) {
	parameters := strings.Split(strings.Trim(strings.TrimPrefix(prototype, nameOf(prototype)), "()"), ", ")
	comm = "MPI_COMM_NULL"
	for i, cType := range parameters {
		name := fmt.Sprint("p", i)
		if cType == "MPI_Comm" {
			comm = name
		}
		if cType != "void" {
			parameters[i] += " " + name
		}
	}
	return strings.Join(parameters, ", "), comm
}
