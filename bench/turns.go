package bench

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/gorun-mpi/mpi"
)

// isTurnsCommand reports whether args are "turns DIR", which only bench/compare gives.
func isTurnsCommand(args []string) bool { return len(args) == 2 && args[0] == "turns" }

// serveTurns runs benchmarks on demand for bench/compare, which keeps a job of each MPI alive and
// lets them run in short turns. Between its turns the job sleeps in a read, and uses no CPU.
//
// The protocol uses named pipes in dir, and bench/twin/turns.c follows it too:
//
//   - Rank N reads lines from the pipe named N. Every rank gets the same lines. A line holds a
//     benchmark's arguments with a single size, such as "latency -i 100 -x 10 -m 8:8".
//   - After each benchmark, rank 0 writes a line to the pipe "replies", with the seconds that the
//     slowest rank took for the timed iterations, and the number of damaged results.
//   - The job ends when bench/compare closes the pipes.
func serveTurns(ctx context.Context, c *mpi.Comm, dir string) error {
	input, err := os.Open(filepath.Join(dir, strconv.Itoa(c.Rank())))
	if err != nil {
		return fmt.Errorf("turns takes a directory that bench/compare has prepared: %w", err)
	}
	defer func() { _ = input.Close() }()
	replies, err := os.OpenFile(filepath.Join(dir, "replies"), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = replies.Close() }()
	memory, lines := buffers{}, bufio.NewScanner(input)
	for lines.Scan() {
		reply, err := runTurn(ctx, c, lines.Text(), memory)
		if err == nil && c.Rank() == 0 {
			_, err = replies.WriteString(reply)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", lines.Text(), err)
		}
	}
	return errors.Join(lines.Err(), memory.free(c))
}

// runTurn runs the benchmark that one line of arguments names, and returns the line to reply with.
func runTurn(ctx context.Context, c *mpi.Comm, args string, memory buffers) (reply string, err error) {
	o, err := parseOptions(strings.Fields(args))
	if err == nil {
		err = o.checkRanks(c.Size())
	}
	if err != nil {
		return "", err
	}
	t := newTrial(c, o, o.maxSize, memory)
	_, damaged, err := t.run(ctx)
	if err != nil {
		return "", err
	}
	seconds, err := mpi.AllreduceValue(ctx, c, t.elapsed.Seconds(), mpi.Max)
	return fmt.Sprintln(seconds, damaged), err
}
