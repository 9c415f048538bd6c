//go:build system

package testbed

import (
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// hangTimeout is how long anything may take before it counts as hung.
const hangTimeout = 3 * time.Minute

// A Result is what a command has done.
type Result struct {
	Stdout, Stderr string
	Code           int // 128 + the signal, if one ended it
}

func (r Result) String() string {
	return fmt.Sprintf("exit code %d\nstdout:\n%s\nstderr:\n%s", r.Code, r.Stdout, r.Stderr)
}

// A Process is a running command whose output is kept.
type Process struct {
	t              testing.TB
	cmd            *exec.Cmd
	stdout, stderr output
	done           chan struct{}
}

// Start starts cmd. If it still runs when the test ends, it is killed.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{t: t, cmd: cmd, done: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.stdout, &p.stderr
	cmd.WaitDelay = time.Second // a child may keep the pipes open
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL // for a run that dies without cleaning up
	if err := cmd.Start(); err != nil {
		t.Fatalf("%v: %v", cmd, err)
	}
	go func() {
		defer close(p.done)
		_ = cmd.Wait() // Process.Wait reports the status
	}()
	t.Cleanup(func() {
		p.Signal(syscall.SIGKILL)
		<-p.done
	})
	return p
}

// Run runs cmd to its end.
func Run(t testing.TB, cmd *exec.Cmd) Result {
	t.Helper()
	return Start(t, cmd).Wait()
}

// MustRun runs cmd, which must succeed, and returns its standard output.
func MustRun(t testing.TB, cmd *exec.Cmd) string {
	t.Helper()
	r := Run(t, cmd)
	if r.Code != 0 {
		t.Fatalf("%v: %v", cmd, r)
	}
	return r.Stdout
}

// PID returns the process's id.
func (p *Process) PID() int { return p.cmd.Process.Pid }

// Signal sends sig to the process, unless it has ended.
func (p *Process) Signal(sig syscall.Signal) { _ = p.cmd.Process.Signal(sig) }

// Output returns what the process has written so far: standard output, then error.
func (p *Process) Output() string { return p.stdout.String() + p.stderr.String() }

// AwaitOutput waits until the process has written text the given number of times.
func (p *Process) AwaitOutput(text string, times int) {
	p.t.Helper()
	seen := func() bool { return strings.Count(p.Output(), text) >= times }
	poll(func() bool { return seen() || p.ended() })
	if !seen() {
		p.t.Fatalf("%v did not write %q %d times:\n%s", p.cmd, text, times, p.Output())
	}
}

func (p *Process) ended() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// Wait waits for the process to end, and fails the test if that takes over three minutes.
func (p *Process) Wait() Result {
	p.t.Helper()
	select {
	case <-p.done:
	case <-time.After(hangTimeout):
		p.t.Fatalf("%v still runs after %v:\n%s", p.cmd, hangTimeout, p.Output())
	}
	r := Result{Stdout: p.stdout.String(), Stderr: p.stderr.String(), Code: p.cmd.ProcessState.ExitCode()}
	if status, ok := p.cmd.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		r.Code = 128 + int(status.Signal())
	}
	return r
}

// Await waits until a condition holds, and fails the test if that takes over three minutes.
func Await(t testing.TB, what string, condition func() bool) {
	t.Helper()
	if !poll(condition) {
		t.Fatalf("waited %v in vain for %s", hangTimeout, what)
	}
}

// poll reports whether the condition came true within hangTimeout.
func poll(condition func() bool) bool {
	for deadline := time.Now().Add(hangTimeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if condition() {
			return true
		}
	}
	return false
}

// An output collects what a process writes, and may be read meanwhile.
type output struct {
	mu   sync.Mutex
	text strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}
