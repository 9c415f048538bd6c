//go:build system

package testbed

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// A Host has its own network, host name, mounts, /run and TMPDIR. It shares the
// other files and the process ids with the test.
type Host struct {
	Name       string
	IPv4, IPv6 string // on eth0
	TempDir    string // its TMPDIR and HOME

	cluster *Cluster
	// holder is a sleeping process that keeps the namespaces alive. They have no names, so none can
	// be left behind.
	holder *Process
}

func (c *Cluster) newHost(name string) *Host {
	c.t.Helper()
	h := &Host{Name: name, TempDir: c.makeDir("tmp-" + name), cluster: c}
	holder := exec.Command("sleep", "infinity")
	holder.SysProcAttr = &syscall.SysProcAttr{Unshareflags: syscall.CLONE_NEWNET | syscall.CLONE_NEWUTS | syscall.CLONE_NEWNS}
	h.holder = Start(c.t, holder)
	c.t.Cleanup(h.killAll)
	h.Shell(`hostname "$1"; ip link set lo up; mount -t tmpfs -o mode=755 run /run`, name)
	return h
}

// Command prepares a command to run on the host. Its process is the program's own,
// so signals reach it. Set Dir, or append to Env, as usual.
func (h *Host) Command(program string, args ...string) *exec.Cmd {
	// Entering a mount namespace loses the working directory.
	const enter = `exec nsenter --target "$0" --net --uts --mount env --chdir "$PWD" -- "$@"`
	cmd := exec.Command("sh", append([]string{"-c", enter, strconv.Itoa(h.holder.PID()), program}, args...)...)
	cmd.Env = append(append(os.Environ(), "TMPDIR="+h.TempDir), h.cluster.env...)
	return cmd
}

// Shell runs a script with arguments on the host, and returns its standard output.
// Every command in it must succeed.
func (h *Host) Shell(script string, args ...string) string {
	h.cluster.t.Helper()
	return MustRun(h.cluster.t, h.Command("sh", append([]string{"-ec", script, "sh"}, args...)...))
}

// Filter passes the host's incoming packets through nftables rules, such as
// "ip saddr 192.0.2.2 drop", in place of the rules of an earlier call. What no rule
// decides is accepted.
func (h *Host) Filter(rules ...string) {
	h.cluster.t.Helper()
	h.Nft("flush ruleset\ntable inet testbed {\nchain input {\ntype filter hook input priority 0\n" + strings.Join(rules, "\n") + "\n}\n}\n")
}

// Nft runs an nftables script on the host.
func (h *Host) Nft(script string) {
	h.cluster.t.Helper()
	cmd := h.Command("nft", "-f", "-")
	cmd.Stdin = strings.NewReader(script)
	MustRun(h.cluster.t, cmd)
}

// Isolate drops all packets between the host and the others, without a word to
// either side, as when it loses power. Filter with no rules undoes it.
func (h *Host) Isolate() {
	h.cluster.t.Helper()
	h.Nft(`table inet isolation {
		chain input { type filter hook input priority 0; iif != lo drop; }
		chain egress { type filter hook postrouting priority 0; oif != lo drop; }
	}`)
}

// Hide makes dir an empty directory on this host alone, as if it were not shared.
func (h *Host) Hide(dir string) {
	h.cluster.t.Helper()
	h.Shell(`mount -t tmpfs hidden "$1"`, dir)
}

// Processes returns the command line of each live process on the host, by its id.
// Daemons that the cluster started are among them.
func (h *Host) Processes() map[int]string {
	network := func(pid int) string {
		name, _ := os.Readlink(fmt.Sprintf("/proc/%d/ns/net", pid)) // fails once it has ended
		return name
	}
	ours := network(h.holder.PID())
	found := map[int]string{}
	entries, _ := filepath.Glob("/proc/[0-9]*") // the pattern is sound
	for _, entry := range entries {
		pid, _ := strconv.Atoi(filepath.Base(entry))
		if ours == "" || pid == h.holder.PID() || network(pid) != ours {
			continue
		}
		if line, err := os.ReadFile(entry + "/cmdline"); err == nil {
			found[pid] = strings.TrimSpace(strings.ReplaceAll(string(line), "\x00", " "))
		}
	}
	return found
}

// killAll kills every process on the host except the holder, and waits until they are gone.
func (h *Host) killAll() {
	Await(h.cluster.t, "the end of the processes on "+h.Name, func() bool {
		left := h.Processes()
		for pid := range left {
			_ = syscall.Kill(pid, syscall.SIGKILL) // it may just have ended
		}
		return len(left) == 0
	})
}

// startDaemon runs a server until the test ends, and shows its log if the test fails.
func (h *Host) startDaemon(program string, args ...string) *Process {
	t := h.cluster.t
	t.Helper()
	p := Start(t, h.Command(program, args...))
	t.Cleanup(func() {
		if t.Failed() {
			lines := strings.SplitAfter(p.Output(), "\n")
			t.Logf("the log of %s on %s ends:\n%s", program, h.Name, strings.Join(lines[max(0, len(lines)-8):], ""))
		}
	})
	return p
}
