package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// A job is a contender's ranks, asleep until they get an order. The function
// takeTurns in package bench describes their side.
type job struct {
	pipes   []*os.File // for the replies, and then for each rank's orders
	replies *bufio.Reader

	terminate context.CancelFunc
	ended     chan struct{}
	err       error // set before ended is closed
}

// startJob makes the job's files in a new directory under scratch, which command takes.
func startJob(ctx context.Context, scratch string, ranks int, command func(dir string) []string) (*job, error) {
	dir, err := os.MkdirTemp(scratch, "job")
	if err != nil {
		return nil, err
	}
	j, names := &job{ended: make(chan struct{})}, []string{"replies"}
	for rank := range ranks {
		names = append(names, strconv.Itoa(rank))
	}
	for _, name := range names {
		pipe, err := makePipe(filepath.Join(dir, name))
		if err != nil {
			j.closePipes()
			return nil, err
		}
		j.pipes = append(j.pipes, pipe)
	}
	j.replies = bufio.NewReader(j.pipes[0])
	ctx, j.terminate = context.WithCancel(ctx)
	go func() {
		_, j.err = output(ctx, command(dir)...)
		close(j.ended)
		_ = j.pipes[0].Close() // interrupts a wait for a reply
	}()
	return j, nil
}

// makePipe opens both ends, since opening one would wait for a rank to open the other.
func makePipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("cannot make the pipe %s: %w; set TMPDIR to a local file system", path, err)
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

// run returns the seconds that the order's timed iterations took.
func (j *job) run(order string) (seconds float64, err error) {
	for _, pipe := range j.pipes[1:] {
		if _, err := pipe.WriteString(order + "\n"); err != nil {
			return 0, err
		}
	}
	timer := time.AfterFunc(patience, j.terminate)
	line, err := j.replies.ReadString('\n')
	if !timer.Stop() {
		return 0, fmt.Errorf("no reply to %q within %v: leave out this peer or row", order, patience)
	} else if err != nil {
		<-j.ended
		return 0, cmp.Or(j.err, errors.New("the job ended without a reply"))
	}
	var wrong int
	if _, err := fmt.Sscan(line, &seconds, &wrong); err != nil {
		return 0, fmt.Errorf("unreadable reply %q: %w", line, err)
	}
	if wrong > 0 {
		return 0, fmt.Errorf("validation failed: %d results of %q arrived damaged", wrong, order)
	}
	return seconds, nil
}

func (j *job) closePipes() {
	for _, pipe := range j.pipes {
		_ = pipe.Close()
	}
}

// stop lets the ranks finalize, and terminates them if they do not.
func (j *job) stop() {
	j.closePipes()
	timer := time.AfterFunc(5*time.Second, j.terminate)
	<-j.ended
	timer.Stop()
	j.terminate()
}
