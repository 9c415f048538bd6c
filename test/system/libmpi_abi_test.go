//go:build system

package system

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

const ourInclude = "../../libmpi/include"

// onlyInMPICH are the names in MPICH's header that ours leaves out. None is in the standard.
var onlyInMPICH = []string{
	// These guard against a second inclusion.
	"MPI_FILE_DEFINED", "MPI_PROTO_H_INCLUDED",
	// MPICH marks its own unset variables with these.
	"MPI_T_BIND_INVALID", "MPI_T_PVAR_CLASS_INVALID", "MPI_T_SCOPE_INVALID", "MPI_T_VERBOSITY_INVALID",
	// The standard dropped the suffix _fn before it had sessions.
	"MPI_Session_errhandler_fn",
}

var (
	mpiName     = regexp.MustCompile(`\bP?MPI_\w+`)
	mpiMacro    = regexp.MustCompile(`(?m)^#define (P?MPI_\w+)(.*)`)
	enumeration = regexp.MustCompile(`\benum\s*(\w*)\s*\{([^}]*)\}`)
	structure   = regexp.MustCompile(`typedef struct\s*\w*\s*\{([^}]*)\}\s*(MPI_\w+);`)
	field       = regexp.MustCompile(`(\w+)\s*[,;]`)
)

// namesIn returns the names that the mpi.h in dir defines, each with the line that makes
// describe.cpp print it. A field goes by a name such as MPI_Status.MPI_TAG.
func namesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	text := testbed.MustRun(t, exec.Command("gcc", "-E", "-P", "-dD", "-I"+dir, "-include", "mpi.h", "-x", "c", os.DevNull))
	names := map[string]string{}
	for _, macro := range mpiMacro.FindAllStringSubmatch(text, -1) {
		// A macro with parameters stands in for a function, which is declared as well.
		if name, body := macro[1], macro[2]; name != "MPI_INCLUDED" && !strings.HasPrefix(body, "(") {
			names[name] = "CONSTANT(" + name + ")"
		}
	}
	text = regexp.MustCompile(`(?m)^#.*`).ReplaceAllString(text, "")
	for _, enum := range enumeration.FindAllStringSubmatch(text, -1) {
		if strings.HasPrefix(enum[1], "QMPI_") {
			continue // MPICH numbers its functions for a tool interface of its own
		}
		for _, name := range mpiName.FindAllString(enum[2], -1) {
			names[name] = "CONSTANT(" + name + ")"
		}
	}
	text = enumeration.ReplaceAllString(text, "")
	for _, s := range structure.FindAllStringSubmatch(text, -1) {
		for _, f := range field.FindAllStringSubmatch(s[1], -1) {
			names[s[2]+"."+f[1]] = fmt.Sprintf("FIELD(%s, %s)", s[2], f[1])
		}
	}
	for _, name := range mpiName.FindAllString(structure.ReplaceAllString(text, "$2;"), -1) {
		names[name] = "DECLARATION(" + name + ")"
	}
	for _, name := range onlyInMPICH {
		delete(names, name)
	}
	return names
}

// describeHeader returns the type of each name that the mpi.h in dir defines, with the value of a
// constant and the place of a field.
func describeHeader(t *testing.T, dir string) map[string]string {
	t.Helper()
	work := t.TempDir()
	lines := strings.Join(slices.Sorted(maps.Values(namesIn(t, dir))), "\n")
	if err := os.WriteFile(filepath.Join(work, "names.inc"), []byte(lines), 0o600); err != nil {
		t.Fatal(err)
	}
	program := filepath.Join(work, "describe")
	testbed.MustRun(t, exec.Command("g++", "-I"+dir, "-I"+work, "-o", program, "testdata/libmpi/describe.cpp"))

	// MPICH has enumerations for these two, which in C are compatible with unsigned int.
	asInC := strings.NewReplacer("MPI_T_cb_safety", "unsigned int", "MPI_T_source_order", "unsigned int")
	descriptions := map[string]string{}
	for line := range strings.Lines(testbed.MustRun(t, exec.Command(program))) {
		name, description, _ := strings.Cut(strings.TrimSpace(line), "\t")
		descriptions[name] = asInC.Replace(description)
	}
	return descriptions
}

// differingNames returns the names that two headers describe differently, or that one lacks.
func differingNames(a, b map[string]string) []string {
	all := maps.Clone(a)
	maps.Copy(all, b)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return a[name] == b[name] })
}

func TestHeaderAgreesWithMPICHs(t *testing.T) {
	t.Parallel()
	ours, theirs := describeHeader(t, ourInclude), describeHeader(t, conda(t, "include"))
	for _, name := range differingNames(ours, theirs) {
		t.Errorf("%s is %q in our header, and %q in MPICH's", name, ours[name], theirs[name])
	}

	t.Run("changes are caught", func(t *testing.T) {
		header, err := os.ReadFile(filepath.Join(ourInclude, "mpi.h"))
		if err != nil {
			t.Fatal(err)
		}
		var want []string
		for _, change := range []struct{ name, pattern, replacement string }{
			{"MPI_ANY_SOURCE", `(define MPI_ANY_SOURCE) .*`, "$1 (-1)"},
			{"MPI_COMM_SELF", `(define MPI_COMM_SELF) .*`, "$1 0x44000001L"},
			{"MPI_IN_PLACE", `(define MPI_IN_PLACE) .*`, "$1 ((void *)1)"},
			{"MPI_CART", `#define MPI_CART .*`, ""},
			{"MPI_Barrier", `int MPI_Barrier\(.*`, ""},
			{"MPI_Send", `( MPI_Send\()const `, "$1"},
			{"PMPI_Wtime", `double( PMPI_Wtime\()`, "float$1"},
			{"MPI_Status.MPI_SOURCE MPI_Status.MPI_TAG", `MPI_SOURCE, MPI_TAG(.* MPI_Status;)`, "MPI_TAG, MPI_SOURCE$1"},
			{"MPI_Win_errhandler_fn", `, MPI_Win_errhandler_fn;`, "; typedef void MPI_Win_errhandler_fn(MPI_Win *);"},
		} {
			header = regexp.MustCompile(change.pattern).ReplaceAll(header, []byte(change.replacement))
			want = append(want, strings.Fields(change.name)...)
		}
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "mpi.h"), header, 0o600); err != nil {
			t.Fatal(err)
		}
		slices.Sort(want)
		if got := differingNames(describeHeader(t, dir), ours); !slices.Equal(got, want) {
			t.Errorf("the comparison found %q, want %q", got, want)
		}
	})
}

func TestHeaderCompilesWithoutWarnings(t *testing.T) {
	t.Parallel()
	// A macro draws a warning only where it is used.
	var uses strings.Builder
	for name, line := range namesIn(t, ourInclude) {
		if strings.HasPrefix(line, "CONSTANT") {
			fmt.Fprintf(&uses, "(void)%s;\n", name)
		}
	}
	program := "#include <mpi.h>\n#include <mpi.h>\nint main(void) {\n" + uses.String() + "return 0;\n}\n"
	// MPI_Count is a long long, which the oldest two standards lack.
	for _, compiler := range []string{
		"gcc -x c -std=c89 -Wno-long-long -Wstrict-prototypes", "gcc -x c -std=c11 -Wstrict-prototypes",
		"g++ -x c++ -std=c++98 -Wno-long-long", "g++ -x c++ -std=c++20",
	} {
		args := strings.Fields(compiler + " -Wall -Wextra -pedantic -Werror -fsyntax-only -I" + ourInclude + " -")
		cmd := exec.Command(args[0], args[1:]...)
		cmd.Stdin = strings.NewReader(program)
		testbed.MustRun(t, cmd)
	}
}

func TestLibraryExportsWhatMPICHsDoes(t *testing.T) {
	t.Parallel()
	exports := func(library string) []string {
		return mpiName.FindAllString(testbed.MustRun(t, exec.Command("nm", "--dynamic", "--defined-only", library)), -1)
	}
	preloaded := testbed.MustRun(t, gorunOn(t, testbed.NewCluster(t).A, "-n 1 --libmpi", "printenv", "LD_PRELOAD"))
	library, _, _ := strings.Cut(strings.TrimSpace(preloaded), ":")
	ours, theirs := exports(library), exports(conda(t, "lib/libmpi.so.12"))
	if !slices.Contains(theirs, "PMPI_Send") {
		t.Fatalf("nm finds no PMPI_Send in MPICH, but %q", theirs)
	}
	for _, name := range theirs {
		if !slices.Contains(ours, name) {
			t.Errorf("%s lacks %s", library, name)
		}
	}
}
