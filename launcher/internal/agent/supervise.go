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
	// killInterval is the time between the rounds of killAll.
	killInterval = 5 * time.Millisecond
	// killTimeout is when killAll gives up on a process that is stuck in the kernel, or belongs to
	// another user.
	killTimeout = 5 * time.Second
)

// A processTable holds the ranks that have not been reaped, by process id. Its methods also act on
// the agent's other descendants. One goroutine starts, signals and reaps them all, so no signal can
// reach a process id that has been reused.
type processTable map[int]*rankProcess

// supervise starts the ranks and carries out gorun's Signal, Stop and Kill frames. It starts one
// rank per turn of its loop, so that a Stop or SIGTSTP takes effect in the middle of a large
// launch. It returns when no descendant is left, or after killing them all if gorun sends SIGKILL
// or the connection ends.
func (a *agent) supervise(s *spawner) {
	sigchld := make(chan os.Signal, 1)
	signal.Notify(sigchld, syscall.SIGCHLD)
	control := make(chan agentproto.Frame)
	go func() {
		for frame := range a.control.All {
			control <- frame
		}
	}()
	always := make(chan struct{})
	close(always)

	a.raiseTimerSlack()
	ranks := processTable{}
	next, end := 0, len(a.plan.Ranks) // the local ranks that are still to start
	suspended := false
	for {
		childrenLeft := ranks.reap()
		if !childrenLeft && next >= end {
			return
		}
		// starting enables the case that starts a rank: a closed channel is always ready, and a nil
		// one never is.
		var starting chan struct{}
		if next < end && !suspended {
			starting = always
		}
		select {
		case <-starting:
			if r, err := s.spawn(next); err != nil {
				a.sendFailure(err)
				end = 0
			} else {
				ranks[r.pid] = r
			}
			next++
		case frame := <-control:
			if frame.Kind == agentproto.Kill {
				ranks.killRank(frame.Index)
				continue
			}
			sig := syscall.Signal(frame.Index)
			if sig == syscall.SIGKILL {
				ranks.killAll()
				return
			}
			ranks.signalAll(sig)
			switch {
			case frame.Kind == agentproto.Stop:
				end = 0
			case sig == syscall.SIGTSTP || sig == syscall.SIGCONT:
				suspended = sig == syscall.SIGTSTP
			}
		case <-a.disconnected:
			ranks.killAll()
			return
		case <-sigchld: // the next turn reaps
		}
	}
}

// reap collects every child that has exited, without waiting, and reports whether any child is
// left.
func (t processTable) reap() bool {
	for {
		var status syscall.WaitStatus
		pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil)
		if pid <= 0 {
			return !errors.Is(err, syscall.ECHILD)
		}
		if r := t[pid]; r != nil {
			delete(t, pid)
			r.reportExit(status)
		}
	}
}

// signalAll sends sig once to the process group of each rank and of each adopted orphan. Signaling
// the group gets past wrapper scripts, as a signal from a terminal would.
func (t processTable) signalAll(sig syscall.Signal) {
	groups := map[int]bool{}
	for pid := range t {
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

// killRank sends SIGKILL to one rank's process group, unless that rank has been reaped.
func (t processTable) killRank(number int) {
	for pid, r := range t {
		if r.number == number {
			_ = syscall.Kill(-pid, syscall.SIGKILL)
		}
	}
}

// killAll kills every descendant, in rounds. Each round orphans the next generation, which the
// agent adopts and kills in the following round, so a process cannot escape by leaving its process
// group or session. Ranks that are still there after killTimeout are reported as killed all the
// same.
func (t processTable) killAll() {
	start := time.Now()
	for {
		childrenLeft := t.reap()
		if !childrenLeft || time.Since(start) >= killTimeout {
			break
		}
		t.signalAll(syscall.SIGKILL)
		time.Sleep(killInterval)
	}
	for _, r := range t {
		r.reportExit(syscall.WaitStatus(syscall.SIGKILL))
	}
}
