package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const module = "github.com/gorun-mpi/mpi"

// A contender is an MPI with the benchmarks built for it.
type contender struct {
	name   string
	launch []string            // starts two ranks
	stacks map[string][]string // the launcher's flags that choose each transport
	bench  string              // the program that takes the arguments of gorun bench
	empty  string              // the program that only starts and ends
}

func buildGorun(ctx context.Context, dir string) (contender, error) {
	_, err := output(ctx, "go", "build", "-buildvcs=false", "-o", dir, module+"/cmd/gorun", module+"/bench/internal/empty")
	return contender{
		name:   "gorun",
		launch: []string{filepath.Join(dir, "gorun"), "-n", "2"},
		stacks: map[string][]string{"sm": {"--btl", "self,sm"}, "tcp": {"--btl", "self,tcp"}},
		bench:  "bench",
		empty:  filepath.Join(dir, "empty"),
	}, err
}

// measure runs a row once and returns its time.
func (c contender) measure(ctx context.Context, r row, validate bool) (micros float64, err error) {
	launch := slices.Concat(c.launch, c.stacks[r.transport])
	if r.kind.benchmark == "" {
		start := time.Now()
		_, err := output(ctx, append(launch, c.empty)...)
		return time.Since(start).Seconds() * 1e6, err
	}
	text, err := output(ctx, slices.Concat(launch, []string{c.bench}, r.args(validate))...)
	if err != nil {
		return 0, err
	}
	return r.readTable(text)
}

// output runs a command and returns all that it printed.
func output(ctx context.Context, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Minute)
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
