// Gorun starts a program as the ranks of a job, on this host or on many, as mpirun does.
//
//	gorun -n 4 ./program
//
// Run `gorun --help` for the flags and subcommands.
//
// The command only turns its arguments into a launcher.Config; package launcher runs the job.
//
//	main.go          from the command line to the exit code
//	flags.go         the parser of flags
//	options.go       the flags for the whole job
//	program.go       the flags that each program of a job can have
//	programs.go      several programs: after ":", or in a file
//	build.go         the flags for go build, and the files to build
//	libmpi.go        --libmpi: which programs get the C interface
//	stdio.go         the flags for input and output
//	stdio_output.go  Open MPI's --output
//	mpirun.go        other launchers' flags
//	mca.go           --mca, and Open MPI's parameters
//	subcommands.go   gorun info and gorun bench
//	cc.go            gorun cc
//	usage.go         the help text
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"

	"github.com/gorun-mpi/mpi/bench"
	"github.com/gorun-mpi/mpi/launcher"
)

// Exit codes for errors that have none of their own.
const (
	codeFailure = 1
	codeUsage   = 2
)

// A usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func main() {
	// gorun starts copies of itself as the agents of a job, and as the ranks of `gorun bench`.
	launcher.ServeAgent()
	if len(os.Args) > 1 && os.Args[1] == benchRankArg {
		bench.Main(os.Args[2:])
		return
	}
	os.Exit(reportError(dispatch(os.Args[1:])))
}

// dispatch parses the command line, and runs the subcommand or the job that it asks for.
func dispatch(args []string) error {
	if len(args) > 0 && args[0] == "cc" { // after flags, it is a program to launch
		return runCC(args[1:])
	}
	o := newOptions()
	args, err := o.parse(args)
	switch {
	case err != nil:
		return usageError{err}
	case o.version:
		fmt.Println("gorun", version(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
		return nil
	case o.appfile != "":
		return runJob(o, args)
	case len(args) == 0:
		return usageError{errors.New("no program to run")}
	case args[0] == "help":
		return flag.ErrHelp
	case args[0] == "info":
		return runInfo(o, args[1:])
	case args[0] == "bench":
		return runBench(o, args[1:])
	}
	return runJob(o, args)
}

// runJob launches the programs that args, or the appfile, names.
func runJob(o *options, args []string) error {
	if err := o.parsePrograms(args); err != nil {
		return usageError{err}
	}
	return launch(o)
}

// launch runs the job that o describes, or with --dry-run prints each rank's host.
func launch(o *options) error {
	if err := o.finish(); err != nil {
		return err
	}
	if !o.dryRun {
		addVerbsTag(o.cfg)
		if err := o.addLibMPI(); err != nil {
			return err
		}
		return launcher.Run(o.cfg)
	}
	hosts, err := launcher.Place(o.cfg)
	out := bufio.NewWriter(os.Stdout)
	for rank, host := range hosts {
		fmt.Fprintln(out, "rank", rank, host)
	}
	return errors.Join(err, out.Flush())
}

// reportError prints err, or the help text for flag.ErrHelp, and returns the code to exit with.
func reportError(err error) int {
	if err == nil {
		return 0
	}
	if errors.Is(err, flag.ErrHelp) {
		fmt.Print(usage)
		return 0
	}
	if err.Error() != "" {
		fmt.Fprintln(os.Stderr, "gorun:", err)
	}
	if e, ok := errors.AsType[*launcher.Error](err); ok {
		return e.Code
	}
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintln(os.Stderr, "Run `gorun --help` for the flags and some examples.")
		return codeUsage
	}
	return codeFailure
}

// release is the version of a released binary. scripts/release sets it with the linker's -X flag.
var release string

// version returns the release, or else the module's version as the go command recorded it.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version
	}
	return "(unknown)"
}
