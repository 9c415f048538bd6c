package launcher

import (
	"crypto/rand"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// buildPath builds the Go package or file at path, in the module that holds it.
func buildPath(path string, isDir bool, tags []string) (*program, error) {
	target, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	dir := target
	if !isDir {
		dir = filepath.Dir(target)
	}
	// Staying here where possible keeps the compiler's file names relative to here,
	// and lends this module to a file that has none.
	here, _ := os.Getwd()
	if module := moduleOf(dir); module == "" || module == moduleOf(here) {
		dir = ""
	}
	return build(path, dir, target, tags)
}

func moduleOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	return ""
}

// build runs `go build target` in dir as a job of one rank, so that the compiler
// and its files are cleaned up like any other. The result is an open file that
// has no name any more.
func build(name, dir, target string, tags []string) (*program, error) {
	goPath, err := exec.LookPath("go")
	if err != nil {
		return nil, failf(agentproto.CodeCannotRun, "%s is not an executable, and there is no `go` in PATH to build it", name)
	}
	scratch, err := filepath.Abs(filepath.Join(os.TempDir(), "gorun-"+rand.Text()))
	if err != nil {
		return nil, err
	}
	out := scratch + "/out/"
	args := []string{"build", "-o", out}
	if len(tags) > 0 {
		args = append(args, "-tags", strings.Join(tags, ","))
	}
	cfg := Config{
		Hosts: []Host{{Name: localhost}},
		Apps:  []App{{Ranks: 1, Args: append(args, target), Env: []string{"GOTMPDIR=" + scratch}, Dir: dir}},
	}
	p, err := place(cfg)
	if err != nil {
		return nil, err
	}
	j := newJob(cfg, p, []*program{{Program: agentproto.Program{Name: "go", Path: goPath}}})
	var file *os.File
	j.build = &buildStep{scratch: scratch, collect: func() {
		if built, _ := os.ReadDir(out); len(built) == 1 {
			file, _ = os.Open(out + built[0].Name())
		}
	}}
	err = j.run()
	if err == nil && file != nil {
		return newProgram(agentproto.Program{Name: name}, file), nil
	}
	_ = file.Close()
	if j.outcome == j.ledger.verdict() { // the compiler's doing, and not a signal's
		return nil, failf(codeFailure, "cannot build %s as a Go program", name)
	}
	return nil, err
}

// A buildStep marks a job as the compiler's. It gets no input.
type buildStep struct {
	scratch string
	collect func() // called after the compiler ends, before scratch is removed
}
