// Buildlib builds gorun's C interface into a directory. Run it in the module's root:
//
//	go run ./scripts/buildlib /usr/local/lib/gorun
//
// A gorun in /usr/local/bin then needs neither Go nor a C compiler for --libmpi.
package main

import (
	"flag"
	"fmt"
	"os"

	"github.com/gorun-mpi/mpi/internal/libdir"
)

func main() {
	var recipe libdir.Recipe
	flag.StringVar(&recipe.Source, "source", ".", "the module's root `directory`")
	flag.StringVar(&recipe.Arch, "arch", "", "the `GOARCH` to build for (default: this machine's)")
	flag.StringVar(&recipe.Compiler, "cc", "", "the C `compiler` for that architecture (default: cc)")
	flag.BoolVar(&recipe.Verbs, "verbs", false, "support RDMA devices, which needs libibverbs")
	flag.Parse()
	if flag.NArg() != 1 {
		fmt.Fprintln(os.Stderr, "usage: buildlib [flags] DIRECTORY")
		flag.PrintDefaults()
		os.Exit(2)
	}
	if err := recipe.Build(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, "buildlib: cannot build libmpi:", err)
		os.Exit(1)
	}
}
