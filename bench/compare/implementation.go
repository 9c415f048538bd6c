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
	module    = "github.com/gorun-mpi/mpi"
	gorunName = "gorun" // gorun's name among the implementations

	turnTimeout = time.Minute // how long one turn may take
)

// A program is one of the programs that exist for every implementation: in Go for gorun, and in C
// (bench/twin) for the peers.
type program uint8

const (
	benchProgram program = iota // stays alive, and runs a benchmark in each turn
	emptyProgram                // only starts and ends
	heatProgram                 // examples/heat
)

// A heatProblem is the input of the heat program: the side of the plate, and the number of steps.
type heatProblem struct{ size, steps int }

// An implementation is an MPI in the comparison, gorun or a peer, with the programs built for it.
// The exported fields are stored in results.json.
type implementation struct {
	Name, Version string

	launcher func(jobKind) []string // returns the launch command up to -n, with the settings for a kind of job
	programs map[program][]string   // what follows -n N in the command
}

// buildGorun builds the gorun command and the Go programs into the scratch directory.
func (s *comparison) buildGorun(ctx context.Context) (implementation, error) {
	s.progress.Print("building gorun")
	_, err := runCommand(ctx, "go", "build", "-buildvcs=false", "-o", s.scratch, module+"/cmd/gorun", module+"/bench/internal/empty", module+"/examples/heat")
	in := func(name string) string { return filepath.Join(s.scratch, name) }
	return implementation{
		Name: gorunName, Version: gorunName,
		launcher: func(kind jobKind) []string { return []string{in("gorun"), "--btl", "self," + kind.transport} },
		programs: map[program][]string{
			benchProgram: {"bench", "turns"}, emptyProgram: {in("empty")},
			heatProgram: {in("heat"), "-time", "-tolerance", "0", "-o", in("heat.png")},
		},
	}, err
}

// command returns the command line that starts a job of program p.
func (c implementation) command(kind jobKind, p program) []string {
	return slices.Concat(c.launcher(kind), []string{"-n", strconv.Itoa(kind.ranks)}, c.programs[p])
}

// turnsCommand returns the command line of a job that serves turns through the pipes in dir. The
// argument "threads" makes the C twin ask for MPI_THREAD_MULTIPLE.
func (c implementation) turnsCommand(kind jobKind, dir string) []string {
	argv := append(c.command(kind, benchProgram), dir)
	if kind.threads && c.Name != gorunName {
		argv = append(argv, "threads")
	}
	return argv
}

// heatArguments returns the heat program's arguments, which are flags in Go and positional in C.
func (c implementation) heatArguments(p heatProblem) []string {
	size, steps := strconv.Itoa(p.size), strconv.Itoa(p.steps)
	if c.Name == gorunName {
		return []string{"-size", size, "-steps", steps}
	}
	return []string{size, steps}
}

// timeProgram runs a whole job for one turn. For the empty program it returns the job's wall time,
// and for heat the time per step that the program prints.
func (c implementation) timeProgram(ctx context.Context, s series) (micros float64, err error) {
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	argv := c.command(s.jobKind, s.program)
	if s.program == heatProgram {
		argv = append(argv, c.heatArguments(s.problem)...)
	}
	start := time.Now()
	text, err := runCommand(ctx, argv...)
	if err != nil || s.program == emptyProgram {
		return time.Since(start).Seconds() * 1e6, err
	}
	_, figure, _ := strings.Cut(text, "a step took ")
	if _, err := fmt.Sscan(figure, &micros); err != nil {
		return 0, fmt.Errorf("the time is missing from this output:\n%s", text)
	}
	return micros, nil
}

// runCommand runs a command to its end, and returns its standard output and error together.
func runCommand(ctx context.Context, argv ...string) (string, error) {
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // lets a launcher end its ranks
	cmd.WaitDelay = 5 * time.Second
	text, err := cmd.CombinedOutput()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), cmp.Or(ctx.Err(), err), text)
	}
	return string(text), nil
}
