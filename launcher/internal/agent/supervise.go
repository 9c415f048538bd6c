package agent

import (
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

const (
	killInterval = 5 * time.Millisecond
	killPatience = 5 * time.Second // for a process stuck in the kernel, or another user's
)

// A family is the agent's descendants. One goroutine starts, signals and reaps
// them, so no signal can reach a process id that has been reused.
type family map[int]*rank // the living ranks, by process id

// supervise starts the ranks, and returns when no descendant is left.
func (a *agent) supervise(s *spawner) {
	deaths := make(chan os.Signal, 1)
	signal.Notify(deaths, syscall.SIGCHLD)
	orders := make(chan agentproto.Frame)
	go func() {
		for order := range a.orders.All {
			orders <- order
		}
	}()
	// A closed channel is always ready, and nil never is.
	starting := make(chan struct{})
	close(starting)

	a.slackenTimers()
	ranks := family{}
	for next := 0; ranks.reap() || starting != nil; {
		select {
		case <-starting:
			if r, err := s.spawn(next); err != nil {
				a.report(err)
				starting = nil
			} else {
				ranks[r.pid] = r
			}
			if next++; next == len(a.plan.Ranks) {
				starting = nil
			}
		case order := <-orders:
			if order.Kind == agentproto.Kill {
				ranks.killRank(order.Index)
				continue
			}
			sig := syscall.Signal(order.Index)
			if sig == syscall.SIGKILL {
				ranks.kill()
				return
			}
			ranks.signal(sig)
			if order.Kind == agentproto.Stop {
				starting = nil
			}
		case <-a.ended:
			ranks.kill()
			return
		case <-deaths:
		}
	}
}

// reap collects the dead, and reports whether any child is left.
func (f family) reap() bool {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return !errors.Is(err, syscall.ECHILD)
		}
		if r := f[pid]; r != nil {
			delete(f, pid)
			r.reaped(status)
		}
	}
}

// signal sends sig once to the process group of each rank and adopted orphan,
// so that it gets past wrapper scripts as a terminal's would.
func (f family) signal(sig syscall.Signal) {
	groups := map[int]bool{}
	for pid := range f {
		groups[pid] = true
	}
	for _, pid := range proc.Children() {
		if group, err := syscall.Getpgid(pid); err == nil && group != syscall.Getpgrp() {
			groups[group] = true
		}
	}
	for group := range groups {
		_ = syscall.Kill(-group, sig)
	}
}

// killRank ends one rank's process group, unless that rank has been reaped.
func (f family) killRank(number int) {
	for pid, r := range f {
		if r.number == number {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
		}
	}
}

// kill ends every descendant. Each round orphans the next generation, which the
// agent adopts, so leaving the process group or session does not save one.
func (f family) kill() {
	for start := time.Now(); f.reap() && time.Since(start) < killPatience; {
		f.signal(syscall.SIGKILL)
		time.Sleep(killInterval)
	}
	for _, r := range f {
		r.reaped(syscall.WaitStatus(syscall.SIGKILL))
	}
}
