// Compare times gorun against other MPIs, which it calls peers: Open MPI, Intel MPI and MPICH.
// gorun runs the benchmarks of package bench, and the peers run the same loops in C, from
// bench/twin. Compare writes a table of ratios, the times as JSON, and plots.
//
// Run it inside gorun's repository, on an otherwise idle machine:
//
//	go run ./bench/compare
//	go run ./bench/compare -rows tcp -peers ob1 -openmpi /usr
//
// A machine's speed drifts, so the implementations do not run one after another. Their jobs stay
// alive side by side and take turns of a few milliseconds. docs/benchmarks.md gives the method in
// full. The files follow the steps of a run:
//
//   - series.go: what can be measured. A series at one message size is a row.
//   - implementation.go, peers.go, settings.go: installing, building and launching each MPI
//   - rounds.go, job.go: scheduling the turns, and running one
//   - cacheline_linux.go, placement.go: sorting the turns by whether the cores shared a cache
//   - results.go, statistics.go, report.go: the figures, their intervals and the table
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// A comparison is one run of the command. The first group of fields holds the flags.
type comparison struct {
	filter, peers, openMPIPrefix string
	cache, out                   string
	rounds                       int
	plots                        bool

	root, scratch string // the repository; a temporary directory for programs and pipes
	progress      *log.Logger
}

func main() {
	log.SetFlags(0)
	s := comparison{progress: log.Default()}
	cache, _ := os.UserCacheDir()
	flag.StringVar(&s.filter, "rows", "", "run the rows whose names match this `regexp`, at all their sizes (default: a short table)")
	flag.StringVar(&s.peers, "peers", strings.Join(defaultPeers, ","), "the `list` of peers, out of ob1, ucx, intel and mpich")
	flag.StringVar(&s.openMPIPrefix, "openmpi", "", "the `directory` that holds an Open MPI's bin (default: install one)")
	flag.StringVar(&s.cache, "cache", filepath.Join(cache, "gorun-peers"), "the `directory` that peers are installed in")
	flag.StringVar(&s.out, "o", "comparison", "the `directory` for the results")
	flag.IntVar(&s.rounds, "rounds", 5, "how many jobs of each MPI run each row")
	flag.BoolVar(&s.plots, "plots", true, "draw plots too")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("compare: unexpected argument %q: choose rows with -rows", flag.Arg(0))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := s.compare(ctx, os.Stdout)
	stop()
	if err != nil {
		log.Fatalf("compare: %v", err)
	}
}

// compare builds the programs, measures the selected rows, prints the table to out, and saves the
// results.
func (s *comparison) compare(ctx context.Context, out io.Writer) (err error) {
	if s.rounds < 1 {
		return fmt.Errorf("-rounds is %d: it must be at least 1", s.rounds)
	}
	rows, err := selectRows(s.filter)
	if err != nil {
		return err
	}
	if s.scratch, err = os.MkdirTemp("", "gorun-compare-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	implementations, err := s.build(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.out, 0o777); err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	if err := s.measure(ctx, implementations, rows); err != nil {
		return err
	}
	r := newResults(implementations, rows, s.rounds, os.Environ())
	table := r.table(rows)
	if _, err := io.WriteString(out, table); err != nil {
		return err
	}
	return s.save(ctx, r, table)
}

// build builds the programs of every implementation. gorun is the first in the result.
func (s *comparison) build(ctx context.Context) (implementations []implementation, err error) {
	root, err := runCommand(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return nil, fmt.Errorf("run this inside gorun's repository: %w", err)
	}
	s.root = strings.TrimSpace(root)
	for name := range strings.SplitSeq(s.peers, ",") {
		peer, err := s.buildPeer(ctx, name)
		if err != nil {
			return nil, err
		}
		implementations = append(implementations, peer)
	}
	gorun, err := s.buildGorun(ctx)
	return append([]implementation{gorun}, implementations...), err
}

// save writes results.json and table.md to the output directory, and has bench/plot draw the plots.
func (s *comparison) save(ctx context.Context, r *results, table string) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(filepath.Join(s.out, "results.json"))
	err = errors.Join(err, os.WriteFile(path, data, 0o666), os.WriteFile(filepath.Join(s.out, "table.md"), []byte(table), 0o666))
	if err == nil && s.plots {
		_, err = runCommand(ctx, "go", "run", "-C", filepath.Join(s.root, "bench", "plot"), ".", path)
	}
	if err == nil {
		s.progress.Printf("the results are in %s", s.out)
	}
	return err
}
