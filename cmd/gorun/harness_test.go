//go:build linux

package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// waitTimeout bounds every wait. Only a broken gorun comes near it, even where a dozen of these
// tests compile and copy programs at once on two slow cores.
const waitTimeout = 2 * time.Minute

// bin is the directory into which TestMain builds gorun and the programs in testdata. It comes
// first in every run's PATH, so "ssh" is always the stand-in from testdata.
var bin string

func TestMain(m *testing.M) {
	_ = flag.Set("test.parallel", "12") // as a default: these tests mostly wait
	var err error
	bin, err = os.MkdirTemp("", "gorun-test-")
	if err == nil {
		err = buildPrograms()
	}
	code := 1
	if err == nil {
		code = m.Run()
	} else {
		fmt.Println(err)
	}
	_ = os.RemoveAll(bin)
	os.Exit(code)
}

// buildPrograms fills bin. gorun gets the race detector if this test has it.
func buildPrograms() error {
	gorun := []string{"."}
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		gorun = []string{"-race", "."}
	}
	helpers, _ := filepath.Glob("testdata/*/main.go")
	for i, file := range helpers {
		helpers[i] = "./" + filepath.Dir(file)
	}
	for _, targets := range [][]string{gorun, helpers} {
		args := append([]string{"build", "-buildvcs=false", "-ldflags=-s -w", "-o", bin + "/"}, targets...)
		if out, err := exec.Command("go", args...).CombinedOutput(); err != nil {
			return fmt.Errorf("go build: %w\n%s", err, out)
		}
	}
	return nil
}

// A run is one gorun command, with a working directory and a TMPDIR of its own. Most of its methods
// return the run, so that a test is a chain: set it up, start it, and check the results.
type run struct {
	t *testing.T
	*exec.Cmd
	dir            string
	stdout, stderr syncBuffer
	ended          chan struct{} // closed when gorun has exited
}

// A syncBuffer collects output that the test reads while gorun is still writing it.
type syncBuffer struct {
	mu sync.Mutex
	b  bytes.Buffer
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.b.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.b.String()
}

// gorun prepares a run with the given arguments, and does not start it.
func gorun(t *testing.T, args ...string) *run {
	t.Helper()
	r := &run{t: t, Cmd: exec.Command(bin+"/gorun", args...), dir: t.TempDir(), ended: make(chan struct{})}
	r.must(os.Mkdir(r.dir+"/tmp", 0o700))
	r.Env = slices.DeleteFunc(os.Environ(), func(s string) bool {
		return slices.ContainsFunc([]string{"SLURM_", "PBS_", "LSB_", "LSF_", "SGE_", "PE_HOSTFILE=", "GORUN_", "GOMAXPROCS="},
			func(prefix string) bool { return strings.HasPrefix(s, prefix) })
	})
	r.Env = append(r.Env, "TEST_DIR="+r.dir, "TMPDIR="+r.dir+"/tmp", "PWD="+r.dir, "HOSTNAME=here",
		"PATH="+bin+":"+os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0")
	r.Dir, r.Stdout, r.Stderr = r.dir, &r.stdout, &r.stderr
	r.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return r
}

// A launchFunc is the function gorun, with the test and the hosts already chosen.
type launchFunc func(args ...string) *run

// locallyAndOverSSH runs a test once on this host, and once on two hosts behind the stand-in for
// ssh.
func locallyAndOverSSH(t *testing.T, test func(t *testing.T, gorun launchFunc)) {
	t.Parallel()
	for name, hosts := range map[string][]string{"local": nil, "ssh": {"-H", "a,b"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(args ...string) *run { return gorun(t, slices.Concat(hosts, args)...) })
		})
	}
}

func (r *run) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// file creates an executable file below the working directory.
func (r *run) file(name, contents string) *run {
	r.t.Helper()
	path := filepath.Join(r.dir, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o700))
	syscall.ForkLock.RLock() // a child that held it open for writing would make it "text file busy"
	defer syscall.ForkLock.RUnlock()
	r.must(os.WriteFile(path, []byte(contents), 0o700))
	return r
}

// viaShell makes the run a shell script, in which "$@" is the gorun command.
func (r *run) viaShell(script string) *run {
	r.Path, r.Args = "/bin/sh", append([]string{"sh", "-c", script, "sh"}, r.Args...)
	return r
}

func (r *run) env(settings ...string) *run {
	r.Env = append(r.Env, settings...)
	return r
}

// start starts gorun. Any of its processes that are left when the test ends are killed.
func (r *run) start() *run {
	r.t.Helper()
	r.must(r.Start())
	go func() {
		_ = r.Wait()
		close(r.ended)
	}()
	r.t.Cleanup(func() {
		for pid := range r.processes() {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	})
	return r
}

// await polls until done returns true, and fails the test after waitTimeout.
func (r *run) await(what string, done func() bool) {
	r.t.Helper()
	for start := time.Now(); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > waitTimeout {
			r.t.Fatalf("no %s\nstdout: %.2000s\nstderr: %.2000s\nprocesses: %v", what, &r.stdout, &r.stderr, r.processes())
		}
	}
}

// awaitOutput waits until text has been printed n times.
func (r *run) awaitOutput(text string, n int) *run {
	r.t.Helper()
	r.await(fmt.Sprintf("%d of %q", n, text), func() bool { return strings.Count(r.stdout.String(), text) >= n })
	return r
}

func (r *run) signal(sig syscall.Signal) *run {
	r.t.Helper()
	r.must(r.Process.Signal(sig))
	return r
}

func (r *run) awaitExit() {
	r.t.Helper()
	r.await("exit", func() bool {
		select {
		case <-r.ended:
			return true
		default:
			return false
		}
	})
}

// exits waits for gorun, starting it if need be, and checks its exit code and that it left nothing
// behind.
func (r *run) exits(code int) *run {
	r.t.Helper()
	if r.Process == nil {
		r.start()
	}
	r.awaitExit()
	if got := r.ProcessState.ExitCode(); got != code {
		r.t.Fatalf("exit code %d, want %d\nstdout: %.2000s\nstderr: %.2000s", got, code, &r.stdout, &r.stderr)
	}
	r.awaitCleanUp()
	return r
}

// awaitCleanUp waits for all the run's processes to end, and checks that its TMPDIR is empty.
func (r *run) awaitCleanUp() {
	r.t.Helper()
	r.await("end of the processes", func() bool { return len(r.processes()) == 0 })
	if left, _ := os.ReadDir(r.dir + "/tmp"); len(left) > 0 {
		r.t.Errorf("left in TMPDIR: %v", left)
	}
}

// processes maps each living process that this run started to its command line. It recognizes them
// by the TEST_DIR that they inherit.
func (r *run) processes() map[int]string {
	found := map[int]string{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		env, _ := os.ReadFile("/proc/" + entry.Name() + "/environ")
		if pid, err := strconv.Atoi(entry.Name()); err == nil && bytes.Contains(env, []byte("TEST_DIR="+r.dir+"\x00")) {
			args, _ := os.ReadFile("/proc/" + entry.Name() + "/cmdline")
			found[pid] = strings.TrimSpace(strings.ReplaceAll(string(args), "\x00", " "))
		}
	}
	return found
}

// process returns the id of a process of the run, other than a shell, whose command line ends in
// suffix.
func (r *run) process(suffix string) int {
	r.t.Helper()
	for pid, args := range r.processes() {
		if strings.HasSuffix(args, suffix) && !strings.Contains(args, "sh -c") {
			return pid
		}
	}
	r.t.Fatalf("no %q in %v", suffix, r.processes())
	return 0
}

// prints checks that standard output consists of the given lines, in any order.
func (r *run) prints(want ...string) *run {
	r.t.Helper()
	got := strings.Split(strings.TrimSuffix(r.stdout.String(), "\n"), "\n")
	if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		r.t.Errorf("stdout is %.2000q, want %.2000q\nstderr: %.2000s", got, want, &r.stderr)
	}
	return r
}

// stderrIs checks that standard error is exactly text, once " on a" and " on b" are removed from
// the names of ranks, so that one text serves for local and remote ranks.
func (r *run) stderrIs(text string) {
	r.t.Helper()
	if got := strings.NewReplacer(" on a ", " ", " on b ", " ").Replace(r.stderr.String()); got != text {
		r.t.Errorf("stderr is %q, want %q", got, text)
	}
}

// stderrHas checks that standard error contains each of texts.
func (r *run) stderrHas(texts ...string) {
	r.t.Helper()
	for _, text := range texts {
		if !strings.Contains(r.stderr.String(), text) {
			r.t.Errorf("stderr is %q, without %q", &r.stderr, text)
		}
	}
}
