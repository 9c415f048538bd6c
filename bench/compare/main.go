// Compare runs gorun's benchmarks and their C twins on Open MPI in turns, and
// prints gorun's time over Open MPI's beside the target for each row.
//
// Run it inside gorun's repository, on an otherwise idle machine:
//
//	go run ./bench/compare
//	go run ./bench/compare -btl tcp
//	go run ./bench/compare -rows latency/8B -rounds 3 -openmpi /opt/openmpi
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"syscall"
)

type config struct {
	transports, filter, prefix string
	rounds                     int
	validate                   bool
}

func main() {
	log.SetFlags(0)
	var cfg config
	flag.StringVar(&cfg.transports, "btl", "sm", "the `transports` to compare: sm, tcp or sm,tcp")
	flag.StringVar(&cfg.filter, "rows", "", "run only the rows whose names match this `regexp`")
	flag.StringVar(&cfg.prefix, "openmpi", "", "the `directory` that holds Open MPI's bin (default: search PATH)")
	flag.IntVar(&cfg.rounds, "rounds", 5, "how often each contender runs each row")
	flag.BoolVar(&cfg.validate, "validate", false, "have both contenders check every byte, in an untimed pass")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("compare: unexpected argument %q: choose rows with -rows", flag.Arg(0))
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := compare(ctx, cfg, os.Stdout, log.Default())
	stop()
	if err != nil {
		log.Fatalf("compare: %v", err)
	}
}

func compare(ctx context.Context, cfg config, out io.Writer, progress *log.Logger) error {
	if cfg.rounds < 1 {
		return fmt.Errorf("-rounds is %d: it must be at least 1", cfg.rounds)
	}
	rows, err := selectRows(cfg.transports, cfg.filter)
	if err != nil {
		return err
	}
	installed, err := findOpenMPI(ctx, cfg.prefix)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gorun-compare-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	progress.Printf("building gorun, and the C twin for %s", installed.name)
	ours, err := buildGorun(ctx, dir)
	if err != nil {
		return err
	}
	peer, err := installed.buildTwin(ctx, dir)
	if err != nil {
		return err
	}
	results, err := takeTurns(ctx, cfg, rows, ours, peer, progress)
	if err != nil {
		return err
	}
	_, err = io.WriteString(out, conditions(cfg.rounds, os.Environ())+table(peer.name, results))
	return err
}

// takeTurns runs both contenders back to back on each row, since a machine's
// speed drifts, and swaps who goes first from round to round.
func takeTurns(ctx context.Context, cfg config, rows []row, ours, peer contender, progress *log.Logger) ([]result, error) {
	contenders := [2]contender{ours, peer}
	results := make([]result, len(rows))
	for round := range cfg.rounds {
		for i, r := range rows {
			var micros [2]float64
			for _, who := range [2]int{round % 2, 1 - round%2} {
				var err error
				if micros[who], err = contenders[who].measure(ctx, r, cfg.validate); err != nil {
					return nil, fmt.Errorf("%s on %s: %w", r.name(), contenders[who].name, err)
				}
			}
			results[i] = result{r, append(results[i].ours, micros[0]), append(results[i].peer, micros[1])}
			progress.Printf("[%3d%%] round %d  %-24s %10.3f us against %10.3f",
				100*(round*len(rows)+i+1)/(cfg.rounds*len(rows)), round+1, r.name(), micros[0], micros[1])
		}
	}
	return results, nil
}
