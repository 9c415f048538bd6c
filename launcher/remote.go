package launcher

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
	"github.com/gorun-mpi/mpi/launcher/internal/proc"
)

// shellGreeting ends the first line from bootScript, after the host's system and machine.
const shellGreeting = " gorun shell\n"

// bootScript copies an agent of the given size from its input, runs it, and
// removes it. Nothing follows the agent until that greets, so head cannot read
// too far. The script goes through the login shell in single quotes, and so has
// none of those, no backslash, no ! and no newline.
func bootScript(size int64) string {
	return strings.Join([]string{
		`d=`,
		`clean() { test -z "$d" || rm -rf -- "$d"; }`,
		`trap clean EXIT`,
		`trap exit HUP INT PIPE TERM`,
		`d=$(mktemp -d "${TMPDIR:-/tmp}/gorun-XXXXXXXX") || exit`,
		`echo; echo "$(uname -sm)` + strings.TrimSuffix(shellGreeting, "\n") + `"`,
		fmt.Sprintf(`head -c %d >"$d/agent" && test $(wc -c <"$d/agent") -eq %[1]d || exit`, size),
		`chmod 700 "$d/agent" && "$d/agent" ` + remoteAgentArg,
	}, "; ")
}

func openSelf() (*os.File, int64, error) {
	path, err := proc.Self()
	if err != nil {
		return nil, 0, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, 0, err
	}
	file, err := os.Open(path)
	return file, info.Size(), err
}

func (h *host) remoteCommand(script string) []string {
	if h.route == viaSrun {
		return srunCommand(h.Name, script)
	}
	ssh := h.job.cfg.SSH
	if len(ssh) == 0 {
		ssh = []string{"ssh"}
	}
	// No terminal, which would alter the bytes, and no prompts, which nobody could
	// answer. They come last, since ssh keeps the first value of an option.
	if strings.HasSuffix("/"+ssh[0], "/ssh") {
		ssh = slices.Concat(ssh, []string{"-T", "-o", "BatchMode=yes"})
	}
	return slices.Concat(ssh, []string{h.Name, "exec /bin/sh -c '" + script + "'"})
}

// startRemoteAgent starts ssh or srun in a session of its own, where Ctrl-C does
// not cut the link that has to carry it.
func (h *host) startRemoteAgent() (*agentProcess, error) {
	self, size, err := openSelf()
	if err != nil {
		return nil, err
	}
	_ = self.Close()
	args := h.remoteCommand(bootScript(size))
	cmd := exec.Command(args[0], args[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if h.route == viaSSH { // srun would answer with SIGKILL, and leave the agent's files
		proc.SignalOnParentDeath(cmd.SysProcAttr, syscall.SIGTERM)
	}
	cmd.Env = slices.DeleteFunc(os.Environ(), func(s string) bool { return strings.HasPrefix(s, "SLURM_LABELIO=") })
	remarks, stderr := io.Pipe()
	cmd.Stderr = stderr
	cmd.WaitDelay = 100 * time.Millisecond // a ControlPersist master keeps it open
	in, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	var shown sync.WaitGroup
	shown.Go(func() { h.showRemarks(remarks) })
	return newAgentProcess(args[0], cmd, in, out, func(error) {
		_ = stderr.Close()
		shown.Wait()
	}), nil
}

// showRemarks passes on what ssh, srun and the host's shell have to say. After
// gorun has hung up, that is only their complaints about it.
func (h *host) showRemarks(r io.Reader) {
	lines := bufio.NewReader(r)
	for err := error(nil); err == nil; {
		var line string
		line, err = lines.ReadString('\n')
		if line = strings.TrimSpace(line); line != "" && line != noBindingRemark && h.ctx.Err() == nil {
			h.job.console.say("%s: %s", h.Name, line)
		}
	}
}

// install answers bootScript with a copy of this program, and waits for that to greet.
func (h *host) install(a *agentProcess) error {
	limit := h.job.cfg.HostTimeout
	timer := time.AfterFunc(limit, func() { h.cancel(fmt.Errorf("no answer through %s for %v (--host-timeout)", a.name, limit)) })
	defer timer.Stop()

	platform, err := a.await(shellGreeting)
	if err != nil {
		return err
	}
	if ours := thisPlatform(); platform != ours {
		return failf(codeFailure, "it is %s, and cannot run a gorun and a program for %s", platform, ours)
	}
	self, _, err := openSelf()
	if err != nil {
		return asError(err)
	}
	defer func() { _ = self.Close() }()
	if _, err := io.Copy(progress{a.in, func() { timer.Reset(limit) }}, self); err != nil {
		return err
	}
	_, err = a.await(agentproto.Greeting)
	return err
}

// progress tells a slow copy from a stuck one.
type progress struct {
	w    io.Writer
	made func()
}

func (p progress) Write(b []byte) (int, error) {
	p.made()
	return p.w.Write(b)
}

func thisPlatform() string {
	var u unix.Utsname
	_ = unix.Uname(&u) // fails only on a bad address
	return unix.ByteSliceToString(u.Sysname[:]) + " " + unix.ByteSliceToString(u.Machine[:])
}

// await skips whatever login scripts print, up to a line that ends in greeting,
// and returns the start of that line.
func (a *agentProcess) await(greeting string) (string, error) {
	for {
		line, err := a.reader.ReadString('\n')
		if before, ok := strings.CutSuffix(line, greeting); ok || err != nil {
			return before, err
		}
	}
}
