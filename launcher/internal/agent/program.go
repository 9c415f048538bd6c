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

// locate returns the path of an app's program on this host. It prefers a file
// that is already here, which may need others beside it, to a copy from gorun.
func (a *agent) locate(app int, env []string) (string, error) {
	p := a.plan.Apps[app].Program
	if p.Search {
		if path := search(p.Name, env); path != "" {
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
		return "", failure{agentproto.CodeNotFound, fmt.Errorf("%s: no such program in PATH", p.Name)}
	}
	path, err := a.fetch(app, p.Base)
	if err != nil {
		return "", fmt.Errorf("copying %s: %w", p.Name, err)
	}
	return path, nil
}

// search looks in the PATH that the ranks get, and then in the ones it overrides.
func search(name string, env []string) string {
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

func (a *agent) fetch(app int, base string) (path string, err error) {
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
	a.conn.Send(agentproto.Want, app, nil)
	return path, errors.Join(a.receive(file), file.Close())
}

func (a *agent) receive(file *os.File) error {
	for f := range a.files.All {
		if _, err := file.Write(f.Data); err != nil || len(f.Data) == 0 {
			return err
		}
		a.conn.Consumed(f)
	}
	return errors.New("the job was called off")
}
