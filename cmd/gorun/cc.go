package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"

	"github.com/kballard/go-shellquote"

	"github.com/gorun-mpi/mpi/internal/libdir"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/launcher"
)

// codeNotFound is a shell's exit code for a command that does not exist.
const codeNotFound = 127

// runCC is `gorun cc`, which runs the C compiler with gorun's header and library, as mpicc does with
// another MPI's. This process becomes the compiler, and so has its signals and its exit code.
func runCC(args []string) error {
	if slices.Contains(args, "-static") {
		return usageError{errors.New("gorun's libmpi is only a shared library: leave out -static")}
	}
	compiler, err := shellquote.Split(os.Getenv("CC"))
	if err != nil {
		return usageError{fmt.Errorf("the variable CC: %w", err)}
	}
	if len(compiler) == 0 || isGorun(compiler[0]) { // as under make CC="gorun cc"
		compiler = []string{"cc"}
	}
	path, err := exec.LookPath(compiler[0])
	if err != nil {
		return &launcher.Error{Code: codeNotFound, Reason: fmt.Sprintf("there is no C compiler %s: install one, or name it in the variable CC", compiler[0])}
	}
	dir, err := findLibMPI(rank.WantsVerbs(os.Environ(), true))
	if err != nil {
		return err
	}
	if dir, err = libdir.Keep(dir); err != nil {
		return err
	}

	command := slices.Concat(compiler, compilerArgs(dir, args))
	if slices.Contains(args, "-show") {
		_, err := fmt.Println(shellquote.Join(slices.DeleteFunc(command, func(arg string) bool { return arg == "-show" })...))
		return err
	}
	// The compiler may be a script that runs gorun cc. Without CC, that one runs cc.
	if err := os.Unsetenv("CC"); err != nil {
		return err
	}
	return fmt.Errorf("running %s: %w", path, syscall.Exec(path, command, os.Environ()))
}

// isGorun reports whether a command is this very executable.
func isGorun(command string) bool {
	path, _ := exec.LookPath(command)
	self, _ := os.Executable()
	found, foundErr := os.Stat(path)
	own, ownErr := os.Stat(self)
	return foundErr == nil && ownErr == nil && os.SameFile(found, own)
}

// compilerArgs returns args with the flags for the header and the library in dir. Its directories
// come first, so that they win over those of any other MPI.
func compilerArgs(dir string, args []string) []string {
	include := "-I" + filepath.Join(dir, "include")
	if !links(args) {
		return append([]string{include}, args...)
	}
	// Unlike -Wl, -Xlinker keeps a path with a comma whole.
	return slices.Concat([]string{include, "-L" + dir, "-Xlinker", "-rpath", "-Xlinker", dir}, args, []string{"-lmpi"})
}

// links reports whether the compiler would run the linker, given args.
func links(args []string) bool {
	for i, arg := range args {
		forLinker := i > 0 && args[i-1] == "-Xlinker"
		if !forLinker && slices.Contains([]string{"-c", "-E", "-S", "-M", "-MM", "-fsyntax-only"}, arg) {
			return false
		}
	}
	return len(args) > 0 && !slices.Equal(args, []string{"-v"})
}
