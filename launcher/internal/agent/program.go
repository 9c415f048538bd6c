package agent

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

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
	path, err := a.fetchProgram(app, p.Base)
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

// fetchProgram asks gorun for an app's executable, and stores it under the name base in a new
// directory inside the scratch directory.
func (a *agent) fetchProgram(app int, base string) (path string, err error) {
	if a.scratch == "" {
		if a.scratch, err = os.MkdirTemp("", "gorun-"); err != nil {
			return "", err
		}
	}
	dir, err := os.MkdirTemp(a.scratch, "")
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(filepath.Join(dir, base)); err != nil {
		return "", err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o700)
	if err != nil {
		return "", err
	}
	a.conn.Send(agentproto.RequestProgram, app, nil)
	return path, errors.Join(a.receiveProgram(file), file.Close())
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
