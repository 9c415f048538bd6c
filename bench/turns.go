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

// takesTurns reports whether args are "turns DIR", which only bench/compare gives.
func takesTurns(args []string) bool { return len(args) == 2 && args[0] == "turns" }

// takeTurns keeps a job alive for bench/compare, and asleep while other jobs run.
//
// Each rank reads lines from the named pipe in dir that has its number. A line holds
// a benchmark's arguments, with one size. After running it, rank 0 writes a line to
// the pipe "replies": the slowest rank's seconds, and the count of damaged results.
// Closing the pipes ends the job.
func takeTurns(ctx context.Context, c *mpi.Comm, dir string) error {
	orders, err := os.Open(filepath.Join(dir, strconv.Itoa(c.Rank())))
	if err != nil {
		return fmt.Errorf("turns takes a directory that bench/compare has prepared: %w", err)
	}
	defer func() { _ = orders.Close() }()
	replies, err := os.OpenFile(filepath.Join(dir, "replies"), os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer func() { _ = replies.Close() }()
	memory, lines := buffers{}, bufio.NewScanner(orders)
	for lines.Scan() {
		reply, err := takeTurn(ctx, c, lines.Text(), memory)
		if err == nil && c.Rank() == 0 {
			_, err = replies.WriteString(reply)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", lines.Text(), err)
		}
	}
	return errors.Join(lines.Err(), memory.free(c))
}

func takeTurn(ctx context.Context, c *mpi.Comm, order string, memory buffers) (reply string, err error) {
	o, err := parseOptions(strings.Fields(order))
	if err == nil {
		err = o.checkRanks(c.Size())
	}
	if err != nil {
		return "", err
	}
	t := newTrial(c, o, o.maxSize, memory)
	_, wrong, err := t.run(ctx)
	if err != nil {
		return "", err
	}
	seconds, err := mpi.AllreduceValue(ctx, c, t.elapsed.Seconds(), mpi.Max)
	return fmt.Sprintln(seconds, wrong), err
}
