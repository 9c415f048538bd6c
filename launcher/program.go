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

// A program is an app's executable or a library, as gorun has found it on this host.
type program struct {
	agentproto.Program
	file   *os.File               // for agents that need a copy; nil if it is not here or cannot be read
	digest func() ([]byte, error) // computed at the first call; nil if file is
}

// newProgram returns a program that takes ownership of file, which may be nil.
func newProgram(p agentproto.Program, file *os.File) *program {
	found := &program{Program: p, file: file}
	if file != nil {
		found.Base = filepath.Base(file.Name())
		found.digest = sync.OnceValues(func() ([]byte, error) { return agentproto.Digest(found.contents()) })
	}
	return found
}

// contents returns a new reader of the executable. Several may be used at once.
func (p *program) contents() io.Reader { return io.NewSectionReader(p.file, 0, math.MaxInt64) }

// findPrograms returns each app's program. Apps that would build the same one share it. The
// caller must call closePrograms on the result, even after an error.
func findPrograms(apps []App) ([]*program, error) {
	var programs []*program
	type key struct{ name, files, flags string }
	found := map[key]*program{}
	for _, app := range apps {
		app.Program = programPath(app)
		k := key{app.Program, strings.Join(app.Files, "\x00"), strings.Join(buildFlags(app), "\x00")}
		if found[k] == nil {
			p, err := findProgram(app)
			if err != nil {
				return programs, err
			}
			if built := p.Path == "" && !p.Search; !built && len(app.BuildFlags) > 0 {
				logf("%s is already built, so %s has no effect on it", app.Program, strings.Join(app.BuildFlags, " "))
			}
			found[k] = p
		}
		programs = append(programs, found[k])
	}
	return programs, nil
}

// programPath returns App.Program, unless that is a relative path that exists only in App.Dir, where
// other launchers look for it.
func programPath(app App) string {
	if app.Dir == "" || filepath.IsAbs(app.Program) || !strings.Contains(app.Program, "/") {
		return app.Program
	}
	there := app.Dir + "/" + app.Program
	_, errHere := os.Stat(app.Program)
	_, errThere := os.Stat(there)
	if errHere != nil && errThere == nil {
		return there
	}
	return app.Program
}

func closePrograms(programs []*program) {
	for _, p := range programs {
		_ = p.file.Close() // harmless on nil, and twice
	}
}

// findProgram resolves App.Program. A name without a slash is first looked up in PATH. A directory,
// a .go file or an import path is built. Anything else must be an executable file.
func findProgram(app App) (*program, error) {
	name := app.Program
	bare := !strings.Contains(name, "/")
	if path, err := exec.LookPath(name); bare && err == nil {
		return openProgram(name, path, true)
	}
	info, err := os.Stat(name)
	missing := errors.Is(err, fs.ErrNotExist)
	switch {
	case missing && bare && name != "" && !strings.HasSuffix(name, ".go"):
		// Other hosts may have it in their PATH. An agent that cannot find it will report that.
		return newProgram(agentproto.Program{Name: name, Search: true}, nil), nil
	case missing && isImportPath(name):
		return build(app, "", name)
	case missing:
		return nil, newError(agentproto.CodeNotFound, "%s: no such file or directory", name)
	case err != nil:
		return nil, newError(agentproto.CodeCannotRun, "%v", err)
	case info.IsDir() || strings.HasSuffix(name, ".go"):
		return buildPath(app, info.IsDir())
	case info.Mode()&0o111 == 0:
		return nil, newError(agentproto.CodeCannotRun, "%s is not executable: try `chmod +x %[1]s`, or name its interpreter first", name)
	}
	return openProgram(name, name, false)
}

// openProgram returns the program at path. search says that name was found in PATH, and so that
// each agent should look in its own host's PATH first.
func openProgram(name, path string, search bool) (*program, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, _ := os.Open(path) // a file that cannot be read may still be executable
	return newProgram(agentproto.Program{Name: name, Path: path, Search: search}, file), nil
}

// isImportPath reports whether name starts with a domain, as example.com/cmd does.
func isImportPath(name string) bool {
	first, _, nested := strings.Cut(name, "/")
	return nested && strings.Index(first, ".") > 0 && !strings.HasSuffix(name, ".go")
}
