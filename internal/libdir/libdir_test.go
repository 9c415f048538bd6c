//go:build linux

package libdir

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// fakeCompiler stands in for go and cc. It logs its arguments, runs $HOOK, and writes $TEXT to the
// file after -o.
const fakeCompiler = `#!/bin/sh
echo "${0##*/} $*" >>"$HOME/log"
eval "$HOOK"
while [ "$1" != -o ]; do shift; done
echo "$TEXT" >"$2"
`

// A bed is a home directory with an unpacked release in it, and fake compilers in PATH.
type bed struct {
	*testing.T
	home, self string
	recipe     Recipe
}

func newBed(t *testing.T) *bed {
	home := t.TempDir()
	b := &bed{t, home, home + "/bin/gorun", Recipe{Source: home + "/mpi"}}
	for name, value := range map[string]string{"HOME": home, "PATH": home + "/path", "XDG_CACHE_HOME": "", "XDG_DATA_HOME": ""} {
		t.Setenv(name, value)
	}
	for _, name := range []string{"path/go", "path/cc"} {
		b.write(name, fakeCompiler)
	}
	b.write("mpi/go.mod", "module "+modulePath+"\n")
	for _, name := range []string{"bin/gorun", "mpi/libmpi/front.c", "mpi/libmpi/internal/loader/load.c", "mpi/libmpi/include/mpi.h"} {
		b.write(name, "")
	}
	return b
}

func (b *bed) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bed) write(name, text string) {
	b.Helper()
	path := filepath.Join(b.home, name)
	b.must(os.MkdirAll(filepath.Dir(path), 0o755))
	b.must(os.WriteFile(path, []byte(text), 0o755))
}

func (b *bed) cached() string {
	b.Helper()
	dir, err := cached(b.recipe, func(string) {})
	if err != nil || !isComplete(dir) {
		b.Errorf("got %q, %v", dir, err)
	}
	return dir
}

// wantLogged checks how often the compilers have been given text.
func (b *bed) wantLogged(text string, times int) {
	b.Helper()
	if log, _ := os.ReadFile(b.home + "/log"); strings.Count(string(log), text) != times {
		b.Errorf("want %q %d times in:\n%s", text, times, log)
	}
}

func TestConcurrentRunsBuildOnce(t *testing.T) {
	b := newBed(t)
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() { b.cached() })
	}
	runs.Wait()
	b.wantLogged("asyncpreemptoff=1", 1)
	b.wantLogged("libmpi/front.c libmpi/internal/loader/load.c -ldl", 1)

	t.Setenv("PATH", "")
	b.cached()
}

func TestCacheFollowsTheSource(t *testing.T) {
	b := newBed(t)
	last := b.cached()
	for name, matters := range map[string]bool{
		"send.go": true, "go.sum": true, "internal/cpu/copy.s": true, "libmpi/front.c": true, "libmpi/calls.inc": true,
		"README.md": false, "send_test.go": false, "launcher/job.go": false, ".git/x.go": false, "pml/testdata/x.go": false,
	} {
		b.write("mpi/"+name, "edited")
		dir := b.cached()
		if (dir != last) != matters {
			t.Errorf("after an edit of %s, the library moved from %s to %s", name, last, dir)
		}
		last = dir
	}
	b.recipe.Verbs = true
	b.cached()
	b.wantLogged("-tags=verbs", 1)
}

func TestEditDuringABuild(t *testing.T) {
	b := newBed(t)
	t.Setenv("HOOK", "echo edited >libmpi/front.c")
	edited := b.cached()
	t.Setenv("HOOK", "")
	b.write("mpi/libmpi/front.c", "")
	if b.cached() == edited {
		t.Error("the edit is still in the library after it was undone")
	}
	b.wantLogged("go build", 2)
}

func TestCacheIsRepairedAndTrimmed(t *testing.T) {
	b := newBed(t)
	old := b.cached()
	b.must(os.Remove(filepath.Join(old, runtimeFile)))
	b.cached()

	b.must(os.Chtimes(old, time.Time{}, time.Now().Add(-2*unusedLimit)))
	b.write("mpi/send.go", "")
	b.cached()
	if isComplete(old) {
		t.Error("an unused build is still there")
	}
}

func TestFailuresNameTheRemedy(t *testing.T) {
	for want, damage := range map[string]func(*bed){
		"install Go":           func(b *bed) { b.must(os.Remove(b.home + "/path/go")) },
		"install a C compiler": func(b *bed) { b.must(os.Remove(b.home + "/path/cc")) },
		"set XDG_CACHE_HOME":   func(b *bed) { b.write(".cache", "a file") },
		"out of cheese":        func(b *bed) { b.Setenv("HOOK", "echo out of cheese; exit 1") },
	} {
		b := newBed(t)
		damage(b)
		if _, err := cached(b.recipe, func(string) {}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		if left, _ := filepath.Glob(b.home + "/.cache/gorun/libmpi/*/*"); len(left) > 0 {
			t.Errorf("%s: the cache has %q", want, left)
		}
	}
}

func TestFindsTheSource(t *testing.T) {
	if dir := recordedSource(); dir != "" && !isModule(dir) {
		t.Errorf("this test was not built in %s", dir)
	}
	b := newBed(t)
	source := b.recipe.Source
	for _, test := range []struct{ name, recorded, self, release, goPrints, want string }{
		{"a plain build", source, "/usr/bin/gorun", "", "", source},
		{"an archive", "", b.self, "v1.0.0", "", source},
		{"a release without its archive", "", "/usr/bin/gorun", "v1.0.0", `{"Dir": "/downloaded"}`, "/downloaded"},
		{"a release that cannot be had", "", "/usr/bin/gorun", "v1.0.0", `{"Error": "offline"}`, "offline: use the gorun of"},
		{"in a checkout that has moved", "/gone", source + "/bin/gorun", "", "", source},
		{"run from a checkout", "", "/usr/bin/gorun", "", source, source},
		{"beside a checkout of unknown version", "", b.self, "", "", "run it inside its checkout"},
	} {
		t.Setenv("HOOK", "echo '"+test.goPrints+"'; exit")
		dir, err := findSource(test.recorded, test.self, test.release)
		if dir != test.want && (err == nil || !strings.Contains(err.Error(), test.want)) {
			t.Errorf("%s: got %q, %v, want %q", test.name, dir, err, test.want)
		}
	}
}

func TestInstalledLibraryComesFirst(t *testing.T) {
	b := newBed(t)
	installed, said := b.home+"/lib/gorun", ""
	b.must(b.recipe.Build(installed))
	cfg := Config{Release: "v1.0.0", Log: func(message string) { said = message }}
	t.Setenv("PATH", "")
	for _, cfg.Verbs = range []bool{false, true} {
		if dir, err := find(cfg, b.self); dir != installed || strings.Contains(said, "may lack RDMA") != cfg.Verbs {
			t.Errorf("with verbs %v: got %q, %v, and the message %q", cfg.Verbs, dir, err, said)
		}
	}
	if os.Chown(installed, 65534, -1) == nil && isTrusted(installed, b.self) {
		t.Error("another user's directory is trusted")
	}
}

func TestKeptCopyOutlivesTheCache(t *testing.T) {
	b := newBed(t)
	keep := func() string {
		dir, err := Keep(b.cached())
		b.must(err)
		b.must(os.RemoveAll(b.home + "/.cache"))
		return dir
	}
	first, again := keep(), keep()
	t.Setenv("TEXT", "a new version")
	if upgraded := keep(); first != again || first == upgraded || !isComplete(first) {
		t.Errorf("kept %s, %s and then %s", first, again, upgraded)
	}

	t.Setenv("XDG_DATA_HOME", b.home+"/a:b")
	if _, err := Keep(first); err == nil || !strings.Contains(err.Error(), "has a colon") {
		t.Errorf("got %v", err)
	}
}
