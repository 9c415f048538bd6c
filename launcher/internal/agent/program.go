package agent

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// ExecDirs lists where the copy of an executable may go, best first, in a shell's notation. Hardened
// hosts mount some of them noexec.
const ExecDirs = "$TMPDIR /tmp /var/tmp $XDG_RUNTIME_DIR /dev/shm $HOME"

// ExecDirRemedy is the error message for a host on which none of [ExecDirs] will do.
const ExecDirRemedy = "each of " + ExecDirs + " is missing, read-only or mounted noexec: " +
	"set TMPDIR on this host to a directory in which you can write and run a program"

// locateProgram returns the path of an app's executable on this host. It prefers a file that is
// already here, because that file may depend on others beside it. In order, it tries:
//
//   - the ranks' PATH, if the user gave a bare name;
//   - the path that the file has on gorun's host, if the contents are the same, as on a shared file
//     system;
//   - the agent's own executable, which is the program for `gorun bench`;
//   - a copy from gorun.
func (a *agent) locateProgram(app int, env []string) (string, error) {
	p := a.plan.Apps[app].Program
	if p.Search {
		if path := searchPath(p.Name, env); path != "" {
			return path, nil
		}
	}
	if p.Path != "" && (p.Digest == nil || hasDigest(p.Path, p.Digest)) {
		return p.Path, nil
	}
	if self, err := os.Executable(); err == nil && p.Digest != nil && hasDigest(self, p.Digest) {
		return self, nil
	}
	if p.Base == "" {
		return "", exitError{agentproto.CodeNotFound, fmt.Errorf("%s: no such program in PATH", p.Name)}
	}
	path, err := a.fetchProgram(p)
	if err != nil {
		return "", fmt.Errorf("copying %s: %w", p.Name, err)
	}
	return path, nil
}

// searchPath returns the path of the executable called name, or "" if there is none. env may set
// PATH several times: the last setting, which the ranks get, is searched first, and then those that
// it overrides. Relative directories are skipped.
func searchPath(name string, env []string) string {
	var dirs []string
	for _, entry := range env {
		if list, ok := strings.CutPrefix(entry, "PATH="); ok {
			dirs = append(filepath.SplitList(list), dirs...)
		}
	}
	for _, dir := range dirs {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil && filepath.IsAbs(dir) {
			return path
		}
	}
	return ""
}

func hasDigest(path string, want []byte) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = f.Close() }()
	got, err := agentproto.Digest(f)
	return err == nil && bytes.Equal(got, want)
}

// fetchProgram asks gorun for an executable, and stores it in a directory of its own.
func (a *agent) fetchProgram(p agentproto.Program) (path string, err error) {
	dir, err := a.makeExecDir(func(string) bool { return true })
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, p.Base)
	return path, a.fetchFile(p, path)
}

// fetchFile asks gorun for an executable or a library, and stores it at path.
func (a *agent) fetchFile(p agentproto.Program, path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return err
	}
	a.conn.Send(agentproto.RequestProgram, p.Number, nil)
	return errors.Join(a.receiveProgram(file), file.Close())
}

// makeExecDir makes a private scratch directory in the first of ExecDirs that lets a program run, and
// whose absolute path is acceptable.
func (a *agent) makeExecDir(acceptable func(path string) bool) (string, error) {
	for parent := range strings.FieldsSeq(ExecDirs) {
		if parent = os.ExpandEnv(parent); parent == "" {
			continue
		}
		parent, err := filepath.Abs(parent)
		if err != nil || !acceptable(parent) {
			continue
		}
		dir, err := os.MkdirTemp(parent, "gorun-")
		if err != nil {
			continue
		}
		if allowsExec(dir) {
			a.scratch = append(a.scratch, dir)
			return dir, nil
		}
		_ = os.RemoveAll(dir)
	}
	return "", errors.New(ExecDirRemedy)
}

// allowsExec reports whether a new file in dir may be executed. On a noexec mount access(2) denies
// that, whatever the file's mode.
func allowsExec(dir string) bool {
	probe := filepath.Join(dir, "probe")
	defer func() { _ = os.Remove(probe) }() // the program may have that name
	return os.WriteFile(probe, nil, 0o700) == nil && unix.Access(probe, unix.X_OK) == nil
}

// receiveProgram writes ProgramData frames to file, up to the empty frame that ends them.
func (a *agent) receiveProgram(file *os.File) error {
	for f := range a.programData.All {
		if _, err := file.Write(f.Data); err != nil || len(f.Data) == 0 {
			return err
		}
		a.conn.ReturnCredit(f)
	}
	return errors.New("the job was called off")
}
