// Gorun starts a program as the ranks of a job, on this host or on many.
//
//	gorun -n 4 ./program
//
// Run `gorun --help` for the rest.
package main

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/gorun-mpi/mpi/bench"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/launcher"
)

const (
	codeFailure = 1
	codeUsage   = 2
)

// A usageError is a mistake on the command line.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

func main() {
	launcher.ServeAgent()
	if len(os.Args) > 1 && os.Args[1] == benchRankArg {
		bench.Main(os.Args[2:])
		return
	}
	os.Exit(report(dispatch(os.Args[1:])))
}

func dispatch(args []string) error {
	o := newOptions()
	args, err := o.parse(args)
	switch {
	case err != nil:
		return usageError{err}
	case o.version:
		fmt.Println("gorun", version(), runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
		return nil
	case len(args) == 0:
		return usageError{errors.New("no program to run")}
	case args[0] == "help":
		return flag.ErrHelp
	case args[0] == "info":
		return info(o, args[1:])
	case args[0] == "bench":
		return benchmark(o, args[1:])
	}
	if err := o.parseApps(args); err != nil {
		return usageError{err}
	}
	return launch(o)
}

func launch(o *options) error {
	if err := o.finish(); err != nil {
		return err
	}
	hosts, err := launcher.Place(o.cfg)
	if !o.dryRun {
		manyHosts := slices.ContainsFunc(hosts, func(host string) bool { return host != hosts[0] })
		for i, app := range o.cfg.Apps {
			if rank.WantsVerbs(append(os.Environ(), app.Env...), manyHosts) {
				o.cfg.Apps[i].Tags = []string{"verbs"}
			}
		}
		return launcher.Run(o.cfg) // which reports a bad placement too
	}
	out := bufio.NewWriter(os.Stdout)
	for rank, host := range hosts {
		fmt.Fprintln(out, "rank", rank, host)
	}
	return errors.Join(err, out.Flush())
}

// report prints err, and returns the code to exit with.
func report(err error) int {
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

// release is set by scripts/release.
var release string

func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version
	}
	return "(unknown)"
}
