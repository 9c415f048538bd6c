// Generate writes the repetitive parts of the C interface from libmpi/mpi.table. Run it in libmpi, as
// `go generate` does.
//
// Each line of the table starts with a keyword. Names lack their MPI_ prefix.
//
//	c TEXT                        a line of the header
//	const NAME=VALUE...           integer constants
//	typed (TYPE) NAME=VALUE...    constants of another type
//	datatype CLASS NAME=VALUE...  predefined datatypes; CLASS is an abi.Class
//	error NAME=VALUE TEXT         an error class
//	kind KIND DECODER NAME C;...  a kind of parameter, for the lines below
//	local NAME PARAMETER...       a function that package binding implements
//	waits, polls                  the same, timed for statistics and traces; polls are not traced
//	anytime                       the same, also before MPI_Init and after MPI_Finalize
//	collective                    the same, with its nonblocking and persistent forms
//	in_c PROTOTYPE                a function in local.c
//	converts NAME=TYPE...         the c2f and f2c functions
//	missing NAME(TYPE, ...)       a function that raises MPI_ERR_UNSUPPORTED_OPERATION
//	extension SYMBOL...           the same, but not in the header
//
// A function's keyword may end in !, which lets fast.h answer first, without entering Go.
//
// A function's name may end in +, which adds its large-count form, and then in =GONAME, which names an
// implementation other than its namesake. A parameter is KIND or KIND:NAME. A kind stands for some C
// parameters, with % for the name, which a method of binding's decoder turns into one Go value. The types
// in largeTypes differ between the two forms.
//
// table.go parses the table, c.go writes C, and go.go writes Go.
package main

import (
	"log"
	"os"
)

// notice heads every file, in the form that Go's tools recognize.
const notice = "Code generated from mpi.table by libmpi/internal/generate. DO NOT EDIT."

func main() {
	files, err := generate("mpi.table")
	if err != nil {
		log.Fatal(err)
	}
	for name, text := range files {
		if err := os.WriteFile(name, text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the files that the table at path gives, by their names in libmpi.
func generate(path string) (map[string][]byte, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	t, err := parse(string(text))
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"include/mpi.h": t.header(), "functions.c": t.cFunctions()}
	if files["internal/abi/constants.go"], err = t.goConstants(); err != nil {
		return nil, err
	}
	files["internal/binding/functions.go"], err = t.goFunctions()
	return files, err
}
