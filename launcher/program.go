package launcher

import (
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// A program is an app's executable as this host has it.
type program struct {
	agentproto.Program
	file   *os.File // for hosts that need a copy; nil if it cannot be read
	digest func() ([]byte, error)
}

func newProgram(p agentproto.Program, file *os.File) *program {
	found := &program{Program: p, file: file}
	if file != nil {
		found.Base = filepath.Base(file.Name())
		found.digest = sync.OnceValues(func() ([]byte, error) { return agentproto.Digest(found.contents()) })
	}
	return found
}

// contents returns a reader of its own to each caller.
func (p *program) contents() io.Reader { return io.NewSectionReader(p.file, 0, math.MaxInt64) }

// findPrograms returns each app's program. The caller closes them, even after an error.
func findPrograms(apps []App) ([]*program, error) {
	var programs []*program
	byName := map[string]*program{}
	for _, app := range apps {
		if byName[app.Program] == nil {
			p, err := findProgram(app.Program, app.Tags)
			if err != nil {
				return programs, err
			}
			byName[app.Program] = p
		}
		programs = append(programs, byName[app.Program])
	}
	return programs, nil
}

func closePrograms(programs []*program) {
	for _, p := range programs {
		_ = p.file.Close() // harmless on nil, and twice
	}
}

func findProgram(name string, tags []string) (*program, error) {
	bare := !strings.Contains(name, "/")
	if path, err := exec.LookPath(name); bare && err == nil {
		return openProgram(name, path, true)
	}
	info, err := os.Stat(name)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && bare && name != "" && !strings.HasSuffix(name, ".go"):
		// Other hosts may have it. Their agents, or this host's, will say.
		return newProgram(agentproto.Program{Name: name, Search: true}, nil), nil
	case missing && isImportPath(name):
		return build(name, "", name, tags)
	case missing:
		return nil, failf(agentproto.CodeNotFound, "%s: no such file or directory", name)
	case err != nil:
		return nil, failf(agentproto.CodeCannotRun, "%v", err)
	case info.IsDir() || strings.HasSuffix(name, ".go"):
		return buildPath(name, info.IsDir(), tags)
	case info.Mode()&0o111 == 0:
		return nil, failf(agentproto.CodeCannotRun, "%s is not executable: try `chmod +x %[1]s`, or name its interpreter first", name)
	}
	return openProgram(name, name, false)
}

func openProgram(name, path string, search bool) (*program, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, _ := os.Open(path) // one that cannot be read may still be run
	return newProgram(agentproto.Program{Name: name, Path: path, Search: search}, file), nil
}

// isImportPath reports whether name starts with a domain, as example.com/cmd does.
func isImportPath(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && strings.Index(first, ".") > 0 && !strings.HasSuffix(name, ".go")
}
