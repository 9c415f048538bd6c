package libdir

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// A Recipe says how to build a library directory.
type Recipe struct {
	Source   string // the module's root
	Verbs    bool   // build with the tag verbs
	Arch     string // a GOARCH; empty for this program's own
	Compiler string // a C compiler for Arch; empty for the one in PATH
}

// Build fills dir, which it creates if need be.
func (r Recipe) Build(dir string) error {
	if runtime.GOOS != "linux" {
		return errors.New("it needs Linux")
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	commands, err := r.commands(dir)
	if err != nil {
		return err
	}
	if err := copyFile(filepath.Join(dir, headerFile), filepath.Join(r.Source, "libmpi", headerFile), 0o644); err != nil {
		return err
	}
	for _, cmd := range commands {
		if out, err := cmd.CombinedOutput(); err != nil {
			if bytes.Contains(out, []byte("C source files not allowed")) {
				out = append(out, "move your own C files out of gorun's source"...)
			}
			return fmt.Errorf("%s failed in %s: %w\n%s", filepath.Base(cmd.Path), r.Source, err, out)
		}
	}
	// go build does not mark a library as executable, which is how an agent tells that it can load one.
	if err := os.Chmod(filepath.Join(dir, runtimeFile), 0o755); err != nil {
		return err
	}
	return addLink(dir)
}

// commands returns the commands that build the two libraries in dir.
func (r Recipe) commands(dir string) ([]*exec.Cmd, error) {
	args := []string{
		"build", "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-mod=readonly",
		// Go preempts goroutines with SIGURG, which PETSc's signal handler takes for a crash.
		"-ldflags=-X=runtime.godebugDefault=asyncpreemptoff=1",
		"-o", filepath.Join(dir, runtimeFile),
	}
	if r.Verbs {
		args = append(args, "-tags=verbs")
	}
	buildGo, errGo := goCommand(r.Source, append(args, "./libmpi/internal/shared")...)
	compiler, errC := r.findCompiler()
	sources, errSources := r.cSources()
	if err := errors.Join(errGo, errC, errSources); err != nil {
		return nil, err
	}
	buildGo.Env = append(buildGo.Env, "CGO_ENABLED=1", "CC="+compiler, "GOOS=linux", "GOARCH="+cmp.Or(r.Arch, runtime.GOARCH))

	flags := []string{"-O2", "-fPIC", "-shared", "-pthread", "-Wl,-soname," + libraryFile, "-o", filepath.Join(dir, libraryFile)}
	buildC := exec.Command(compiler, slices.Concat(flags, sources, []string{"-ldl"})...)
	buildC.Dir = r.Source
	return []*exec.Cmd{buildC, buildGo}, nil
}

// cSources returns the C files of libmpi.so.12, relative to the module's root.
func (r Recipe) cSources() (files []string, err error) {
	for _, dir := range []string{"libmpi", "libmpi/internal/loader"} {
		entries, err := os.ReadDir(filepath.Join(r.Source, dir))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if filepath.Ext(entry.Name()) == ".c" {
				files = append(files, filepath.Join(dir, entry.Name()))
			}
		}
	}
	return files, nil
}

// findCompiler returns the C compiler's name. It disregards $CC, which in the build of an MPI program
// is likely to be mpicc or `gorun cc` itself.
func (r Recipe) findCompiler() (string, error) {
	if r.Compiler != "" {
		return r.Compiler, nil
	}
	for _, name := range []string{"cc", "gcc", "clang"} {
		if _, err := exec.LookPath(name); err == nil {
			return name, nil
		}
	}
	return "", errors.New("there is no cc, gcc or clang in PATH: install a C compiler, or use a release archive that has lib/gorun")
}

// goCommand returns a go command that runs in dir, apart from any workspace of the user's.
func goCommand(dir string, args ...string) (*exec.Cmd, error) {
	cmd := exec.Command("go", args...)
	if cmd.Err != nil {
		return nil, errors.New("there is no `go` in PATH: install Go, or use a release archive that has lib/gorun")
	}
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOWORK=off")
	return cmd, nil
}

// addLink gives dir the link by which -lmpi finds the library.
func addLink(dir string) error {
	link := filepath.Join(dir, linkFile)
	_ = os.Remove(link) // from an earlier build, if any
	return os.Symlink(libraryFile, link)
}

// copyFile copies src to dst, and creates dst's directory if need be.
func copyFile(dst, src string, mode os.FileMode) error {
	data, err := os.ReadFile(src)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(dst), 0o755); err != nil {
		return err
	}
	return os.WriteFile(dst, data, mode)
}
