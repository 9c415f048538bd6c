//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// whereAmI is a shell command that prints the rank, its host, and its local rank and size.
const whereAmI = "echo $PMI_RANK $HOSTNAME $GORUN_LOCAL_RANK/$GORUN_LOCAL_SIZE"

func TestRanksRunWherePlaced(t *testing.T) {
	t.Parallel()
	gorun(t, "-v", "-H", "a:2,localhost", "--map-by", "node", "sh", "-c", whereAmI+" $GORUN_MCA_btl_base_verbose").exits(0).
		prints("0 a 0/2 1", "1 here 0/1 1", "2 a 1/2 1").
		stderrHas("gorun: ranks 0,2 on a (ssh)\ngorun: rank 1 on localhost (this host)\n")
}

func TestHostsStartInParallel(t *testing.T) {
	t.Parallel()
	gorun(t, "-H", "first,second", "true").exits(0)
}

func TestDryRun(t *testing.T) {
	t.Parallel()
	r := gorun(t, "--dry-run", "--hostfile", "hosts", "./not-built").file("hosts", "a slots=2\nb.x\n").exits(0)
	if got := r.stdout.String(); got != "rank 0 a\nrank 1 a\nrank 2 b.x\n" {
		t.Errorf("got %q", got)
	}
	if _, err := os.Stat(r.dir + "/ssh.a"); err == nil {
		t.Error("ssh was started")
	}
	gorun(t, "--dry-run", "--hostfile", "hosts", "true").file("hosts", "a\nb slots=x\n").exits(1).stderrHas("hosts:2: ")
}

func TestSSHCommand(t *testing.T) {
	t.Parallel()
	for _, r := range []*run{
		gorun(t, "--ssh", "ssh -i 'my key'", "-H", "ada@a", "true").env("GORUN_SSH=false"),
		gorun(t, "-H", "ada@a", "true").env("GORUN_SSH=ssh -i 'my key'"),
	} {
		log, _ := os.ReadFile(r.exits(0).dir + "/ssh.ada@a")
		if !strings.Contains(string(log), `["-i" "my key" "-T" "-o" "BatchMode=yes" "ada@a" "exec /bin/sh`) {
			t.Errorf("ssh got %s", log)
		}
	}
}

func TestProgramOnAnotherHost(t *testing.T) {
	t.Parallel()
	const script = "#!/bin/sh\necho $0"
	r := gorun(t, "-H", "a", "./shared").file("shared", script)
	r.exits(0).prints(r.dir + "/shared")

	r = gorun(t, "-H", "a", "only-there").file("a/only-there", script)
	r.exits(0).prints(r.dir + "/a/only-there")

	// By the time that the agent checks, the file at the program's path has other contents.
	r = gorun(t, "--ssh", "./swap", "-H", "a", "./mine").file("mine", script).
		file("swap", "#!/bin/sh\nrm mine; echo stale >mine; exec ssh \"$@\"")
	if got := r.exits(0).stdout.String(); !strings.HasPrefix(got, r.dir+"/tmp/gorun-") || !strings.HasSuffix(got, "/mine\n") {
		t.Errorf("the program ran as %q, and not as a copy", got)
	}
}

func TestHostThatCannotStart(t *testing.T) {
	t.Parallel()
	gorun(t, "-H", "a,refuses", "sleep", "60").exits(1).
		stderrIs("gorun: refuses: ssh: connect to host refuses port 22: Connection refused\n" +
			"gorun: cannot start ranks on refuses: ssh ended (exit status 255)\n")
	gorun(t, "-H", "localhost,hangs", "--host-timeout", "300ms", "sleep", "60").exits(1).
		stderrIs("gorun: cannot start ranks on hangs: no answer through ssh for 300ms (--host-timeout)\n")
	gorun(t, "-H", "a", "true").file("a/uname", "#!/bin/sh\necho Linux sparc64").exits(1).stderrHas("it is Linux sparc64")
	gorun(t, "-H", "a", "--ssh", "no-such-ssh", "true").exits(1).stderrHas("no-such-ssh", "not found")
}

// sshTo waits for the ssh that leads to host to start, and returns its process id.
func (r *run) sshTo(host string) (pid int) {
	r.t.Helper()
	r.await("ssh", func() bool {
		log, _ := os.ReadFile(r.dir + "/ssh." + host)
		_, err := fmt.Sscanln(string(log), &pid)
		return err == nil
	})
	return pid
}

// gorun installs its handlers while ssh starts, so an interrupt this early may still kill it. A shell sees
// the same status either way.
func TestEndedWhileConnecting(t *testing.T) {
	t.Parallel()
	for _, sig := range []syscall.Signal{syscall.SIGKILL, syscall.SIGINT} {
		r := gorun(t, "-H", "hangs", "true").start()
		r.sshTo("hangs")
		r.signal(sig).awaitExit()
		if r.ProcessState.Sys().(syscall.WaitStatus).Signal() == sig {
			r.exits(-1)
		} else {
			r.exits(128 + int(sig))
		}
	}
}

func TestAgentConnectionDies(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "a,b:2", "sh", "-c", leaveChildren+"wait").start().awaitOutput("ready", 3)
	r.must(syscall.Kill(r.sshTo("b"), syscall.SIGKILL))
	r.exits(1).stderrIs("gorun: lost b, with ranks 1-2: ssh ended (signal: killed)\n")
}

// Both ends must notice a connection that stays open and carries nothing: the agent when ssh is
// stopped, and gorun when the agent is.
func TestAgentConnectionFallsSilent(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "a", "--host-timeout", "1.5s", "sh", "-c", "sleep 2; echo ready; sleep 60; true").start().awaitOutput("ready", 1)
	agent, ssh := r.process("__remote-agent"), r.sshTo("a")
	r.must(syscall.Kill(ssh, syscall.SIGSTOP))
	r.await("end of the agent", func() bool { return r.processes()[agent] == "" })
	_ = syscall.Kill(ssh, syscall.SIGKILL)
	r.exits(1).stderrHas("lost a, with rank 0: ")

	// Here the host freezes, and only gorun can tell.
	r = gorun(t, "-H", "a", "--host-timeout", "1.5s", "sh", "-c", "echo ready; exec sleep 60").start().awaitOutput("ready", 1)
	agent = r.process("__remote-agent")
	r.must(syscall.Kill(agent, syscall.SIGSTOP))
	r.await("message", func() bool { return r.stderr.String() != "" })
	r.must(syscall.Kill(agent, syscall.SIGCONT))
	r.exits(1).stderrIs("gorun: lost a, with rank 0: nothing has come from it for 1.5s (--host-timeout)\n")
}

// The agents are connected through their standard streams, so the launcher has no socket that
// another user could connect to.
func TestLauncherOpensNoPort(t *testing.T) {
	t.Parallel()
	r := gorun(t, "-H", "localhost,a", "sh", "-c", "echo ready; exec sleep 60").start().awaitOutput("ready", 2)
	sockets := 0
	for pid, args := range r.processes() {
		fds, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
		for _, fd := range fds {
			target, _ := os.Readlink(fmt.Sprintf("/proc/%d/fd/%s", pid, fd.Name()))
			if inode, ok := strings.CutPrefix(strings.TrimSuffix(target, "]"), "socket:["); ok {
				sockets++
				// An unnamed Unix socket's line ends with its inode.
				r.await("socket pair "+inode+" of "+args, func() bool {
					table, _ := os.ReadFile("/proc/net/unix")
					return strings.Contains(string(table), " "+inode+"\n")
				})
			}
		}
	}
	if sockets == 0 {
		t.Error("found not even the ranks' PMI sockets")
	}
	r.signal(syscall.SIGTERM).exits(143)
}
