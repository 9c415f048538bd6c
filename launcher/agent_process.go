package launcher

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// exitPatience is how long an agent has to clean up and exit once its link has ended.
const exitPatience = 2 * time.Second

// An agentProcess is an agent on this host, or the ssh or srun that leads to one.
type agentProcess struct {
	name   string // for messages
	in     io.WriteCloser
	out    io.Closer
	reader *bufio.Reader // of out
	cmd    *exec.Cmd
	close  func() error // ends the link, waits for the process, and says how it ended
}

// startAgent returns once the agent has greeted.
func (h *host) startAgent(inheritStdin bool) (*agentProcess, error) {
	var a *agentProcess
	var err error
	if h.route == direct {
		a, err = startLocalAgent(inheritStdin)
	} else {
		a, err = h.startRemoteAgent()
	}
	if err != nil {
		return nil, err
	}
	context.AfterFunc(h.ctx, func() { _, _ = a.in.Close(), a.out.Close() })
	if h.route == direct {
		_, err = a.await(agentproto.Greeting)
	} else {
		err = h.install(a)
	}
	if err == nil {
		return a, nil
	}
	if cause := context.Cause(h.ctx); cause != nil {
		err = cause
		a.hangUp()
	} else if _, explained := errors.AsType[*Error](err); !explained {
		err = a.explainEnd()
	}
	_ = a.close()
	return nil, err
}

// startLocalAgent starts an agent in a session of its own, out of reach of
// whatever is sent to gorun's process group.
func startLocalAgent(inheritStdin bool) (*agentProcess, error) {
	self, err := proc.Self()
	if err != nil {
		return nil, err
	}
	socket, fd, err := proc.SocketToChild()
	if err != nil {
		return nil, err
	}
	theirs := os.NewFile(uintptr(fd), "link")
	defer func() { _ = theirs.Close() }()
	stderr := &crashWatcher{}
	cmd := &exec.Cmd{
		Path: self, Args: []string{"gorun", localAgentArg},
		Stdout: theirs, Stderr: stderr,
		SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if inheritStdin {
		cmd.Stdin = os.Stdin
	}
	if err := cmd.Start(); err != nil {
		if errors.Is(err, syscall.EAGAIN) {
			err = fmt.Errorf("%w: %s", err, limits.Threads)
		}
		return nil, errors.Join(err, socket.Close())
	}
	return newAgentProcess("gorun's agent", cmd, socket, socket, func(err error) {
		if err != nil { // it did not live to clean up
			proc.KillSession(cmd.Process.Pid)
		}
	}), nil
}

// newAgentProcess takes over a started command. It calls ended with the result of waiting for it.
func newAgentProcess(name string, cmd *exec.Cmd, in io.WriteCloser, out io.ReadCloser, ended func(error)) *agentProcess {
	a := &agentProcess{name: name, cmd: cmd, in: in, out: out, reader: bufio.NewReader(out)}
	a.close = sync.OnceValue(func() error {
		_ = in.Close()
		term := time.AfterFunc(exitPatience, a.hangUp)
		kill := time.AfterFunc(3*exitPatience, func() { _ = cmd.Process.Kill() })
		defer term.Stop()
		defer kill.Stop()
		err := cmd.Wait()
		ended(err)
		return err
	})
	return a
}

// hangUp ends an ssh or srun that is waiting for a silent host.
func (a *agentProcess) hangUp() { _ = a.cmd.Process.Signal(syscall.SIGTERM) }

// explainEnd says why the link ended early.
func (a *agentProcess) explainEnd() error {
	err := a.close()
	if stderr, ok := a.cmd.Stderr.(*crashWatcher); ok && err != nil && stderr.shortage != "" {
		return fmt.Errorf("%s ended (%w); %s", a.name, err, stderr.shortage)
	}
	if err != nil {
		return fmt.Errorf("%s ended (%w)", a.name, err)
	}
	return fmt.Errorf("%s ended early", a.name)
}
