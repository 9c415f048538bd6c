package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	module = "github.com/gorun-mpi/mpi"
	ours   = "gorun"
)

// A program is one of those that every contender has.
type program uint8

const (
	benchmarks program = iota // takes the arguments of gorun bench
	emptyJob                  // only starts and ends
	heat
)

const heatSize, heatSteps = "32", "20000" // a small plate, or the time is that of the cores' jitter

// A contender is an MPI with the programs built for it.
type contender struct {
	Name, Version string

	launch    []string
	stacks    map[string][]string // the launcher's flags that choose each transport that it has
	programs  map[program][]string
	libraries []string
}

func (s *session) buildGorun(ctx context.Context) (contender, error) {
	s.progress.Print("building gorun")
	_, err := output(ctx, "go", "build", "-buildvcs=false", "-o", s.scratch, module+"/cmd/gorun", module+"/bench/internal/empty", module+"/examples/heat")
	in := func(name string) string { return filepath.Join(s.scratch, name) }
	return contender{
		Name: ours, Version: ours, launch: []string{in("gorun")},
		stacks: map[string][]string{"sm": {"--btl", "self,sm"}, "tcp": {"--btl", "self,tcp"}},
		programs: map[program][]string{
			benchmarks: {"bench"}, emptyJob: {in("empty")},
			heat: {in("heat"), "-time", "-size", heatSize, "-steps", heatSteps, "-tolerance", "0", "-o", in("heat.png")},
		},
	}, err
}

// measure runs a series once, and returns its times by size.
func (c contender) measure(ctx context.Context, s series, validate bool) (map[int]float64, error) {
	argv := slices.Concat(c.launch, []string{"-n", strconv.Itoa(s.ranks)}, c.stacks[s.transport], c.programs[s.program], s.args(validate))
	start := time.Now()
	text, err := output(ctx, argv...)
	if err != nil || s.program == emptyJob {
		return map[int]float64{0: time.Since(start).Seconds() * 1e6}, err
	}
	return s.read(text)
}

// output runs a command and returns all that it printed.
func output(ctx context.Context, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // lets a launcher end its ranks
	cmd.WaitDelay = 5 * time.Second
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), cmp.Or(ctx.Err(), err), text)
	}
	return string(text), nil
}
