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

	patience = time.Minute // with one turn
)

// A program is one of those that every contender has.
type program uint8

const (
	benchmarks program = iota // stays alive and takes turns
	emptyJob                  // only starts and ends
	heat
)

// A plate is a problem for the heat program.
type plate struct{ size, steps int }

// A contender is an MPI with the programs built for it.
type contender struct {
	Name, Version string

	launcher func(jobKind) []string // its command up to -n, with the settings for such a job
	programs map[program][]string
}

func (s *comparison) buildGorun(ctx context.Context) (contender, error) {
	s.progress.Print("building gorun")
	_, err := output(ctx, "go", "build", "-buildvcs=false", "-o", s.scratch, module+"/cmd/gorun", module+"/bench/internal/empty", module+"/examples/heat")
	in := func(name string) string { return filepath.Join(s.scratch, name) }
	return contender{
		Name: ours, Version: ours,
		launcher: func(kind jobKind) []string { return []string{in("gorun"), "--btl", "self," + kind.transport} },
		programs: map[program][]string{
			benchmarks: {"bench", "turns"}, emptyJob: {in("empty")},
			heat: {in("heat"), "-time", "-tolerance", "0", "-o", in("heat.png")},
		},
	}, err
}

func (c contender) command(kind jobKind, p program) []string {
	return slices.Concat(c.launcher(kind), []string{"-n", strconv.Itoa(kind.ranks)}, c.programs[p])
}

func (c contender) turnsCommand(kind jobKind, dir string) []string {
	argv := append(c.command(kind, benchmarks), dir)
	if kind.threads && c.Name != ours {
		argv = append(argv, "threads")
	}
	return argv
}

func (c contender) heatArguments(p plate) []string {
	size, steps := strconv.Itoa(p.size), strconv.Itoa(p.steps)
	if c.Name == ours {
		return []string{"-size", size, "-steps", steps}
	}
	return []string{size, steps}
}

// timeProgram runs a whole job, and returns its microseconds or those of a step of heat.
func (c contender) timeProgram(ctx context.Context, s series) (micros float64, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	argv := c.command(s.jobKind, s.program)
	if s.program == heat {
		argv = append(argv, c.heatArguments(s.plate)...)
	}
	start := time.Now()
	text, err := output(ctx, argv...)
	if err != nil || s.program == emptyJob {
		return time.Since(start).Seconds() * 1e6, err
	}
	_, figure, _ := strings.Cut(text, "a step took ")
	if _, err := fmt.Sscan(figure, &micros); err != nil {
		return 0, fmt.Errorf("the time is missing from this output:\n%s", text)
	}
	return micros, nil
}

// output runs a command and returns all that it printed.
func output(ctx context.Context, argv ...string) (string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // lets a launcher end its ranks
	cmd.WaitDelay = 5 * time.Second
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), cmp.Or(ctx.Err(), err), text)
	}
	return string(text), nil
}
