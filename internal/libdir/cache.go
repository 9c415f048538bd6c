package libdir

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// subdir is where library directories go, below the user's directories for caches and for data.
const subdir = "gorun/libmpi"

// unusedLimit is how long a build stays in the cache after its last use.
const unusedLimit = 30 * 24 * time.Hour

// errSourceChanged keeps a build whose source was edited meanwhile from getting the old source's key,
// under which it would be wrong once the edit is undone. Such a build serves only the run that made it.
var errSourceChanged = errors.New("the source changed during the build")

// cached returns the recipe's directory in the user's cache, and first builds it if it is not there.
func cached(r Recipe, log func(string)) (string, error) {
	const remedy = "set XDG_CACHE_HOME to a directory that you can write to"
	home, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("%w: %s", err, remedy)
	}
	key, err := r.key()
	if err != nil {
		return "", err
	}
	cache := filepath.Join(home, subdir)
	dir := filepath.Join(cache, key)
	if isComplete(dir) {
		_ = os.Chtimes(dir, time.Time{}, time.Now()) // for trim
		return dir, nil
	}
	if err := os.MkdirAll(cache, 0o755); err != nil {
		return "", fmt.Errorf("%w: %s", err, remedy)
	}
	unshared := dir + "-" + rand.Text()
	err = create(dir, func(draft string) error {
		log(fmt.Sprintf("building libmpi from %s; later runs will find it in %s", r.Source, cache))
		trim(cache)
		if err := r.Build(draft); err != nil {
			return err
		}
		if now, err := r.key(); err != nil || now != key {
			return cmp.Or(os.Rename(draft, unshared), errSourceChanged)
		}
		return nil
	})
	if errors.Is(err, errSourceChanged) {
		return unshared, nil
	}
	return dir, err
}

// create makes the library directory dir, unless another process does so first. fill puts the files
// in a draft, which is renamed once it is whole. So no process sees part of a directory, even after a
// crash, and the lock only saves work.
func create(dir string, fill func(draft string) error) error {
	parent := filepath.Dir(dir)
	defer lock(parent)()
	if isComplete(dir) {
		return nil
	}
	draft, err := os.MkdirTemp(parent, "draft-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(draft) }()
	if err := os.Chmod(draft, 0o755); err != nil {
		return err
	}
	if err := fill(draft); err != nil {
		return err
	}
	if err := os.Rename(draft, dir); err == nil || isComplete(dir) {
		return nil
	}
	// Something has removed some of dir's files, as cleaners of old files do.
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(draft, dir)
}

// lock waits until this process alone holds dir's lock. Some network file systems have no locks, and
// there it returns at once.
func lock(dir string) (unlock func()) {
	file, err := os.OpenFile(filepath.Join(dir, "lock"), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return func() {}
	}
	_ = unix.Flock(int(file.Fd()), unix.LOCK_EX)
	return func() { _ = file.Close() }
}

// trim removes the builds that have long been unused, and the drafts of interrupted ones.
func trim(cache string) {
	entries, _ := os.ReadDir(cache)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.IsDir() && time.Since(info.ModTime()) > unusedLimit {
			_ = os.RemoveAll(filepath.Join(cache, entry.Name()))
		}
	}
}

// buildVariables are the variables that change what go build makes.
var buildVariables = []string{"GOFLAGS", "GOEXPERIMENT", "GOAMD64", "GOARM64", "CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_LDFLAGS"}

// unrelatedDirs are the module's folders that the library imports nothing from.
var unrelatedDirs = []string{"bench", "cmd", "comparison", "dist", "docs", "examples", "launcher", "scripts", "test"}

// key returns a name for the build, which changes with its source and settings. It runs at every
// start of a job, so it reads the files itself and needs no go command.
func (r Recipe) key() (string, error) {
	h := sha256.New()
	fmt.Fprintln(h, runtime.Version(), runtime.GOARCH, r.Verbs)
	for _, name := range buildVariables {
		fmt.Fprintf(h, "%q\n", os.Getenv(name))
	}
	source := os.DirFS(r.Source)
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case entry.IsDir() && (isHidden(entry.Name()) || entry.Name() == "testdata" || slices.Contains(unrelatedDirs, name)):
			return fs.SkipDir
		case entry.IsDir() || isHidden(entry.Name()) || !isInput(name):
			return nil
		}
		if err := hashFile(h, source, name); !errors.Is(err, fs.ErrNotExist) { // or it is a link to nothing
			return err
		}
		return nil
	})
	return shortSum(h), err
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

// isInput reports whether the build may read a file of the module. C can include a file of any name.
// A C file in the root is the user's, since package mpi has no cgo.
func isInput(name string) bool {
	extension := filepath.Ext(name)
	isSource := slices.Contains([]string{".go", ".s", ".h", ".mod", ".sum"}, extension) || extension == ".c" && strings.Contains(name, "/")
	return (isSource || strings.HasPrefix(name, "libmpi/")) && !strings.HasSuffix(name, "_test.go")
}

// hashFile adds a file's name and contents to h.
func hashFile(h hash.Hash, dir fs.FS, name string) error {
	data, err := fs.ReadFile(dir, name)
	fmt.Fprintf(h, "%q %d\n", name, len(data))
	h.Write(data)
	return err
}

func shortSum(h hash.Hash) string { return hex.EncodeToString(h.Sum(nil)[:12]) }
