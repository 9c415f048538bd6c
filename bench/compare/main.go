// Compare runs gorun's benchmarks, and their C twins on Open MPI and Intel MPI, in
// turns. It writes a table of ratios, the times as JSON, and plots.
//
// Run it inside gorun's repository, on an otherwise idle machine:
//
//	go run ./bench/compare
//	go run ./bench/compare -rows tcp -peers ob1 -openmpi /usr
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
	"slices"
	"strings"
	"syscall"
)

// A session is one run of the command.
type session struct {
	filter, peers, openMPIPrefix string
	cache, out                   string
	rounds                       int
	plots                        bool

	root, scratch string
	progress      *log.Logger
}

func main() {
	log.SetFlags(0)
	s := session{progress: log.Default()}
	cache, _ := os.UserCacheDir()
	flag.StringVar(&s.filter, "rows", "", "run only the rows whose names match this `regexp`")
	flag.StringVar(&s.peers, "peers", strings.Join(peerNames, ","), "the `list` of peers")
	flag.StringVar(&s.openMPIPrefix, "openmpi", "", "the `directory` that holds an Open MPI's bin (default: install one)")
	flag.StringVar(&s.cache, "cache", filepath.Join(cache, "gorun-peers"), "the `directory` that peers are installed in")
	flag.StringVar(&s.out, "o", "comparison", "the `directory` for the results")
	flag.IntVar(&s.rounds, "rounds", 5, "how often each contender runs each row")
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

func (s *session) compare(ctx context.Context, out io.Writer) (err error) {
	if s.rounds < 1 {
		return fmt.Errorf("-rounds is %d: it must be at least 1", s.rounds)
	}
	chosen, err := selectSeries(s.filter)
	if err != nil {
		return err
	}
	if s.scratch, err = os.MkdirTemp("", "gorun-compare-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(s.scratch) }()
	contenders, err := s.build(ctx)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.out, 0o777); err != nil {
		return fmt.Errorf("-o: %w", err)
	}
	r := newResults(contenders, s.rounds, os.Environ())
	if err := s.takeTurns(ctx, chosen, r); err != nil {
		return err
	}
	if _, err := io.WriteString(out, r.table()); err != nil {
		return err
	}
	return s.save(ctx, r)
}

func (s *session) build(ctx context.Context) (contenders []contender, err error) {
	root, err := output(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module)
	if err != nil {
		return nil, fmt.Errorf("run this inside gorun's repository: %w", err)
	}
	s.root = strings.TrimSpace(root)
	for name := range strings.SplitSeq(s.peers, ",") {
		if !slices.Contains(peerNames, name) {
			return nil, fmt.Errorf("unknown peer %q: -peers takes a list out of ob1, ucx and intel", name)
		}
		peer, err := s.buildPeer(ctx, name)
		if err != nil {
			return nil, err
		}
		contenders = append(contenders, peer)
	}
	gorun, err := s.buildGorun(ctx)
	return append([]contender{gorun}, contenders...), err
}

// takeTurns runs the contenders back to back on each series, since a machine's
// speed drifts, and lets another go first in each round. Round 0 checks the data.
func (s *session) takeTurns(ctx context.Context, chosen []series, r *results) error {
	for round := range s.rounds + 1 {
		for i, each := range chosen {
			s.progress.Printf("[%3d%%] round %d of %d: %s", 100*(round*len(chosen)+i)/((s.rounds+1)*len(chosen)), round, s.rounds, each.name)
			for turn := range r.Contenders {
				c := r.Contenders[(turn+round)%len(r.Contenders)]
				if !each.takes(c) || round == 0 && (each.unchecked || each.program != benchmarks) {
					continue
				}
				micros, err := c.measure(ctx, each, round == 0)
				if err != nil {
					return fmt.Errorf("%s on %s: %w", each.name, c.Version, err)
				}
				if round > 0 {
					r.add(each, c.Name, micros)
				}
			}
		}
		if round > 0 {
			if err := r.measureFloors(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *session) save(ctx context.Context, r *results) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	path, err := filepath.Abs(filepath.Join(s.out, "results.json"))
	err = errors.Join(err, os.WriteFile(path, data, 0o666), os.WriteFile(filepath.Join(s.out, "table.md"), []byte(r.table()), 0o666))
	if err == nil && s.plots {
		_, err = output(ctx, "go", "run", "-C", filepath.Join(s.root, "bench", "plot"), ".", path)
	}
	if err == nil {
		s.progress.Printf("the results are in %s", s.out)
	}
	return err
}
