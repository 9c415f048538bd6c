//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"
)

// idle ends a shell script. It prints "ready", and then keeps the shell able to run its traps.
const idle = "; echo ready; sleep 60 & while :; do wait; sleep 0.05; done 2>/dev/null"

func TestSignalsReachRanksUnderAWrapper(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		for name, sig := range map[string]syscall.Signal{"INT": syscall.SIGINT, "TERM": syscall.SIGTERM} {
			r := gorun("-n", "2", "sh", "-c", "./rank; true").
				file("rank", "#!/bin/sh\ntrap 'sleep 0.5; echo saved; exit' "+name+"; echo ready; while :; do sleep 0.05; done 2>/dev/null")
			r.start().awaitOutput("ready", 2).signal(sig).exits(128+int(sig)).
				prints("ready", "ready", "saved", "saved").stderrIs("gorun: the job was interrupted by SIG" + name + "\n")
		}
	})
}

func TestRanksThatIgnoreAnInterrupt(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		const script = "trap 'echo no' INT" + idle
		gorun("-n", "2", "--kill-after", "100ms", "sh", "-c", script).start().awaitOutput("ready", 2).signal(syscall.SIGINT).exits(130)

		r := gorun("-n", "2", "--kill-after", "1h", "sh", "-c", script).start().awaitOutput("ready", 2)
		r.signal(syscall.SIGINT).awaitOutput("no", 2)
		time.Sleep(200 * time.Millisecond) // any sooner, and it would count as the same signal
		r.signal(syscall.SIGINT).exits(130)
	})
}

func TestUserSignalsDoNotEndTheJob(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		r := gorun("-n", "2", "sh", "-c", "trap 'echo one' USR1; trap 'exit 0' USR2; echo ready; while :; do sleep 0.05; done 2>/dev/null")
		r.start().awaitOutput("ready", 2).signal(syscall.SIGUSR1).awaitOutput("one", 2).signal(syscall.SIGUSR2).exits(0)
	})
}

func TestNohup(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-n", "1", "sh", "-c", "echo ready; until test -e signaled; do sleep 0.05; done; sleep 0.3").viaShell(`trap "" HUP; exec "$@"`)
	r.start().awaitOutput("ready", 1).signal(syscall.SIGHUP).file("signaled", "").exits(0)
}

// Slurm signals the process that it started, which is the shell above the agent.
func TestSignalsToAnAgentOrItsShell(t *testing.T) {
	for _, target := range []string{"agent", "shell"} {
		t.Run(target, func(t *testing.T) {
			t.Parallel()
			r := gorun(t, "-H", "a", "sh", "-c", "trap 'echo warned' USR1; trap 'echo saved; exit' TERM"+idle).start().awaitOutput("ready", 1)
			pid := r.process("__remote-agent")
			if target == "shell" {
				leader, err := syscall.Getpgid(pid)
				r.must(err)
				pid = leader
				r.must(syscall.Kill(pid, syscall.SIGXCPU))
			}
			r.must(syscall.Kill(pid, syscall.SIGUSR1))
			r.awaitOutput("warned", 1).must(syscall.Kill(pid, syscall.SIGTERM))
			r.exits(143).prints("ready", "warned", "saved").stderrHas("SIGTERM to gorun's agent on a")
		})
	}
}

// A shell starts the agent with SIGINT and SIGQUIT ignored, which must not reach the ranks.
func TestRanksDoNotIgnoreInterrupts(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		gorun("-n", "1", "grep", "-c", `SigIgn:.*[0189]$`, "/proc/self/status").start().exits(0).prints("1")
	})
}

func stopped(pid int) bool {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return strings.Contains(string(status), "State:\tT")
}

func TestSuspendOutlastsTheHostTimeout(t *testing.T) {
	locallyAndOverSSH(t, func(_ *testing.T, gorun launchFunc) {
		r := gorun("-n", "1", "--host-timeout", "1.5s", "sh", "-c", "echo ready; exec head -n 1")
		in, err := r.StdinPipe()
		r.must(err)
		r.start().awaitOutput("ready", 1)
		var rank int
		r.await("head", func() bool {
			for pid, args := range r.processes() {
				if args == "head -n 1" {
					rank = pid
				}
			}
			return rank != 0
		})
		r.signal(syscall.SIGTSTP).await("suspension", func() bool { return stopped(rank) && stopped(r.Process.Pid) })
		time.Sleep(2 * time.Second)
		r.signal(syscall.SIGCONT)
		_, err = fmt.Fprintln(in, "again")
		r.must(err)
		r.exits(0).prints("ready", "again")
	})
}

func TestSuspendInTheMiddleOfALaunch(t *testing.T) {
	t.Parallel()
	const size = 64
	r := gorun(t, "-n", fmt.Sprint(size), "sleep", "600").start()
	count := func() (started, running int) {
		for pid, args := range r.processes() {
			if args == "sleep 600" {
				started++
				if !stopped(pid) {
					running++
				}
			}
		}
		return started, running
	}
	r.await("the first rank", func() bool { started, _ := count(); return started > 0 })
	r.signal(syscall.SIGTSTP).await("gorun's suspension", func() bool { return stopped(r.Process.Pid) })
	time.Sleep(200 * time.Millisecond) // in which no more ranks may start
	r.await("the ranks' suspension", func() bool { _, running := count(); return running == 0 })
	r.signal(syscall.SIGCONT).await("the other ranks", func() bool { _, running := count(); return running == size })
	r.signal(syscall.SIGTERM).exits(128 + int(syscall.SIGTERM))
}
