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

// A job is a running benchProgram of one implementation. Its ranks sleep until run sends them a
// benchmark's arguments. serveTurns in package bench describes the protocol.
type job struct {
	pipes   []*os.File // pipes[0] carries the replies, and pipes[1+r] the arguments for rank r
	replies *bufio.Reader

	terminate context.CancelFunc // sends SIGTERM to the launcher
	ended     chan struct{}      // closed once the launcher has exited
	err       error              // set before ended is closed
}

// startJob creates the job's pipes in a new directory under scratch, and starts the command line
// that command returns for that directory.
func startJob(ctx context.Context, scratch string, ranks int, command func(dir string) []string) (*job, error) {
	dir, err := os.MkdirTemp(scratch, "job")
	if err != nil {
		return nil, err
	}
	j := &job{ended: make(chan struct{})}
	names := []string{"replies"}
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
		_, j.err = runCommand(ctx, command(dir)...)
		close(j.ended)
		_ = j.pipes[0].Close() // interrupts a wait for a reply
	}()
	return j, nil
}

// makePipe creates a named pipe and opens it for both reading and writing, since opening one end
// would block until a rank opened the other.
func makePipe(path string) (*os.File, error) {
	if err := syscall.Mkfifo(path, 0o600); err != nil {
		return nil, fmt.Errorf("cannot make the pipe %s: %w; set TMPDIR to a local file system", path, err)
	}
	return os.OpenFile(path, os.O_RDWR, 0)
}

// run has the job run the benchmark that args name, and returns the seconds that its timed
// iterations took. A job that does not reply within turnTimeout is terminated.
func (j *job) run(args string) (seconds float64, err error) {
	for _, pipe := range j.pipes[1:] {
		if _, err := pipe.WriteString(args + "\n"); err != nil {
			return 0, err
		}
	}
	timer := time.AfterFunc(turnTimeout, j.terminate)
	line, err := j.replies.ReadString('\n')
	timedOut := !timer.Stop()
	if timedOut {
		return 0, fmt.Errorf("no reply to %q within %v: leave out this peer or row", args, turnTimeout)
	}
	if err != nil {
		<-j.ended
		return 0, cmp.Or(j.err, errors.New("the job ended without a reply"))
	}
	var damaged int
	if _, err := fmt.Sscan(line, &seconds, &damaged); err != nil {
		return 0, fmt.Errorf("unreadable reply %q: %w", line, err)
	}
	if damaged > 0 {
		return 0, fmt.Errorf("validation failed: %d results of %q arrived damaged", damaged, args)
	}
	return seconds, nil
}

func (j *job) closePipes() {
	for _, pipe := range j.pipes {
		_ = pipe.Close()
	}
}

// stop closes the pipes, which tells the ranks to finalize, and waits for the job to end. It
// terminates a job that is still running after five seconds.
func (j *job) stop() {
	j.closePipes()
	timer := time.AfterFunc(5*time.Second, j.terminate)
	<-j.ended
	timer.Stop()
	j.terminate()
}
