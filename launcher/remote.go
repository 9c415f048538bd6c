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

// shellGreeting ends the line with which bootScript reports the host's operating system and
// architecture.
const shellGreeting = " gorun shell\n"

// bootScript returns the shell script that starts an agent on another host, where nothing needs to
// be installed. size is that of gorun's own executable. The script and installAgent take turns:
//
//  1. The script prints `uname -sm` and shellGreeting.
//  2. gorun checks the platform, and sends its own executable.
//  3. The script saves that in a temporary directory and runs it as the agent, which prints
//     agentproto.Greeting. gorun sends nothing more until then, so head cannot read too far.
//  4. When the agent has exited, the script removes the directory.
//
// ssh passes the script through the user's login shell, in single quotes. To survive every such
// shell, the script must contain no single quote, backslash, "!" or newline.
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

// openSelf opens this process's executable, and returns its size too.
func openSelf() (*os.File, int64, error) {
	path, err := proc.SelfPath()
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

// remoteCommand returns the ssh or srun command line that runs a shell script on the host.
func (h *host) remoteCommand(script string) []string {
	if h.method == launchSrun {
		return srunCommand(h.Name, script)
	}
	ssh := h.job.cfg.SSH
	if len(ssh) == 0 {
		ssh = []string{"ssh"}
	}
	// Ask ssh for no terminal, which would alter the bytes, and no prompts, which nobody could
	// answer. ssh keeps the first value of an option, so these go last and the user's win.
	if strings.HasSuffix("/"+ssh[0], "/ssh") {
		ssh = slices.Concat(ssh, []string{"-T", "-o", "BatchMode=yes"})
	}
	return slices.Concat(ssh, []string{h.Name, "exec /bin/sh -c '" + script + "'"})
}

// startRemoteAgent starts the ssh or srun that runs bootScript on the host. The process has a
// session of its own: otherwise Ctrl-C would kill it, and cut the connection over which gorun has
// to pass the interrupt on.
func (h *host) startRemoteAgent() (*agentProcess, error) {
	self, size, err := openSelf()
	if err != nil {
		return nil, err
	}
	_ = self.Close()
	args := h.remoteCommand(bootScript(size))
	cmd := exec.Command(args[0], args[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	// ssh should end if gorun is killed. srun is left to see its input close, because it would
	// answer SIGTERM by sending SIGKILL to the step, which would leave the agent's files behind.
	if h.method == launchSSH {
		proc.SignalOnParentDeath(cmd.SysProcAttr, syscall.SIGTERM)
	}
	// SLURM_LABELIO would make srun insert task numbers into the agent's frames.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(s string) bool { return strings.HasPrefix(s, "SLURM_LABELIO=") })
	diagnostics, stderr := io.Pipe()
	cmd.Stderr = stderr
	cmd.WaitDelay = 100 * time.Millisecond // ssh's ControlPersist master keeps stderr open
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
	var relay sync.WaitGroup
	relay.Go(func() { h.relayDiagnostics(diagnostics) })
	return newAgentProcess(args[0], cmd, in, out, func(error) {
		_ = stderr.Close()
		relay.Wait()
	}), nil
}

// relayDiagnostics prints the standard error of ssh or srun, which includes that of the host's
// shell and agent, with the host's name before each line. Once the host is canceled it drops the
// lines, which are then only complaints about the closed connection.
func (h *host) relayDiagnostics(r io.Reader) {
	lines := bufio.NewReader(r)
	for {
		line, err := lines.ReadString('\n')
		line = strings.TrimSpace(line)
		if line != "" && line != srunNoBindingWarning && h.ctx.Err() == nil {
			h.job.console.logf("%s: %s", h.Name, line)
		}
		if err != nil {
			return
		}
	}
}

// installAgent is gorun's side of bootScript: it sends a copy of this program, and waits for that
// copy's greeting. It cancels the host if there is no progress for HostTimeout.
func (h *host) installAgent(a *agentProcess) error {
	limit := h.job.cfg.HostTimeout
	timer := time.AfterFunc(limit, func() { h.cancel(fmt.Errorf("no answer through %s for %v (--host-timeout)", a.name, limit)) })
	defer timer.Stop()

	platform, err := a.awaitGreeting(shellGreeting)
	if err != nil {
		return err
	}
	if ours := localPlatform(); platform != ours {
		return newError(codeFailure, "it is %s, and cannot run a gorun and a program for %s", platform, ours)
	}
	self, _, err := openSelf()
	if err != nil {
		return asError(err)
	}
	defer func() { _ = self.Close() }()
	if _, err := io.Copy(progressWriter{a.in, func() { timer.Reset(limit) }}, self); err != nil {
		return err
	}
	_, err = a.awaitGreeting(agentproto.Greeting)
	return err
}

// A progressWriter calls onWrite before each write, so that a slow copy can be told from a stuck
// one.
type progressWriter struct {
	w       io.Writer
	onWrite func()
}

func (p progressWriter) Write(b []byte) (int, error) {
	p.onWrite()
	return p.w.Write(b)
}

// localPlatform returns what `uname -sm` prints on this host.
func localPlatform() string {
	var u unix.Utsname
	_ = unix.Uname(&u) // fails only on a bad address
	return unix.ByteSliceToString(u.Sysname[:]) + " " + unix.ByteSliceToString(u.Machine[:])
}
