//go:build system

package system

// The tests of the C interface are in four files, and their programs in testdata/libmpi:
//
//	libmpi_test.go         what they share, and Go beside C and Python
//	libmpi_abi_test.go     our header and symbols against MPICH's
//	libmpi_equal_test.go   programs that must do the same on gorun and on MPICH
//	libmpi_errors_test.go  what gorun says of a wrong program, and signals, fork and threads
//
// preload_test.go tests how gorun gives the library to a rank.

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// conda returns the path of a file in the environment that has conda-forge's MPICH.
func conda(t *testing.T, file string) string {
	t.Helper()
	prefix := os.Getenv("SYSTEM_TESTS_CONDA")
	if prefix == "" {
		t.Fatal("this test needs MPICH from conda-forge: run it with scripts/system-tests")
	}
	return filepath.Join(prefix, file)
}

// libmpiFiles returns the absolute paths of the files in testdata/libmpi that match a pattern.
func libmpiFiles(t *testing.T, pattern string) []string {
	t.Helper()
	dir, err := filepath.Abs("testdata/libmpi")
	if err != nil {
		t.Fatal(err)
	}
	paths, err := filepath.Glob(filepath.Join(dir, pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing in %s matches %s (%v)", dir, pattern, err)
	}
	return paths
}

// buildForMPICH compiles the C files that match a pattern as MPICH's mpicc would, and returns the
// program's path. That mpicc itself wants conda-forge's compiler.
func buildForMPICH(t *testing.T, pattern string) string {
	t.Helper()
	program, lib := filepath.Join(t.TempDir(), "program"), conda(t, "lib")
	testbed.MustRun(t, exec.Command("gcc", slices.Concat(
		[]string{"-O1", "-Wall", "-Wextra", "-Werror", "-pthread", "-I" + conda(t, "include"), "-o", program},
		libmpiFiles(t, pattern),
		[]string{"-L" + lib, "-Wl,-rpath," + lib, "-lmpi"})...))
	return program
}

// python returns the command that runs a script of testdata/libmpi, and leaves no bytecode there.
func python(t *testing.T, script string) []string {
	t.Helper()
	return []string{conda(t, "bin/python"), "-B", libmpiFiles(t, script)[0]}
}

// gorunOn returns a command that runs a program under gorun on a host. Its directory must stay in
// the repository, since that is how gorun finds the library's source.
func gorunOn(t *testing.T, host *testbed.Host, flags string, program ...string) *exec.Cmd {
	t.Helper()
	return host.Command(testbed.Gorun(t), append(strings.Fields(flags), program...)...)
}

func TestGoManagerWithWorkersInOtherLanguages(t *testing.T) {
	t.Parallel()
	host, manager := testbed.NewCluster(t).A, testbed.Build(t, "./test/system/testdata/libmpi/mixed/manager")
	job := slices.Concat(
		[]string{manager},
		strings.Fields(": --libmpi -n 2"), []string{buildForMPICH(t, "mixed/worker.c")},
		strings.Fields(": --libmpi -n 1"), python(t, "mixed/worker.py"))
	for _, flags := range []string{"-n 1", "--btl self,tcp -n 1"} {
		wantSortedLines(t, gorunOn(t, host, flags, job...),
			"rank 0: Go is done", "rank 1: C is done", "rank 2: C is done", "rank 3: Python is done")
	}
}

func TestFFTWOnAGoCommunicator(t *testing.T) {
	t.Parallel()
	source, err := os.ReadFile("../../examples/fft/main.go")
	if err != nil {
		t.Fatal(err)
	}
	// The commands are those of the example's comment, run where they leave nothing in the repository.
	found := regexp.MustCompile(`(?s)root of the repository:\n//\n(.*?)package main`).FindSubmatch(source)
	if found == nil {
		t.Fatal("the example's comment has no commands")
	}
	script := strings.NewReplacer("//\t", "", "-o fft", `-o "$1"`, "./fft", `"$1"`).Replace(string(found[1]))
	cmd := testbed.NewCluster(t).A.Command("sh", "-ec", script, "sh", filepath.Join(t.TempDir(), "fft"))
	cmd.Dir = "../.."
	cmd.Env = append(cmd.Env, "CONDA_PREFIX="+conda(t, ""), "PATH="+filepath.Dir(testbed.Gorun(t))+":"+os.Getenv("PATH"))
	wantSortedLines(t, cmd,
		"ok: a team of 2 found the one peak, at (4, 8)", "ok: a team of 3 found the one peak, at (3, 7)")

	// Only here are FFTW's headers known to be installed, so only here can the example be vetted.
	testbed.MustRun(t, exec.Command("env", "CPATH="+conda(t, "include"), "go", "vet", "-tags", "fftw", "../../examples/fft"))
}
