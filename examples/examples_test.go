package examples

import (
	"bytes"
	"context"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// binaries is a directory that holds gorun and the examples.
type binaries string

// launch runs an example as real processes under gorun, and returns its output. ranks is the value
// of -n, which more of gorun's flags may follow, as in "3 --btl tcp".
func (b binaries) launch(t *testing.T, ranks, example string, args ...string) (string, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	args = slices.Concat(strings.Fields("-n "+ranks), []string{filepath.Join(string(b), example)}, args)
	cmd := exec.CommandContext(ctx, filepath.Join(string(b), "gorun"), args...)
	cmd.Dir = string(b)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func TestEveryExampleUnderGorun(t *testing.T) {
	if testing.Short() {
		t.Skip("builds every example")
	}
	dir := t.TempDir()
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-o", dir, "../cmd/gorun", "./...").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	tests := map[string]func(*testing.T, binaries){
		"heat": testHeat, "ring": testRing,
		"mesh":        prints("mesh", "ok: 20000 vertices", "1", "2", "7", "4 --btl tcp"),
		"cg":          prints("cg", "ok: solved for 10000 unknowns", "1", "7"),
		"samplesort":  prints("samplesort", "ok: sorted", "1", "5"),
		"segments":    prints("segments", "ok: round 2 grew to segments 0 to 3", "1", "4", "3 --btl tcp", "3 --btl rdma"),
		"checkpoint":  prints("checkpoint", "78498 primes below 1000000", "3"),
		"delivery":    prints("delivery", "ok: delivered", "2"),
		"unknownsize": prints("unknownsize", "ok: received 50000000 bytes", "2"),
		"taskfarm":    prints("taskfarm", "ok: 9592 primes below 100000, although ranks [2", "3 --keep-going", "5 --keep-going --btl tcp"),
	}
	programs, err := filepath.Glob("*/main.go")
	// fft needs FFTW, so a system test runs it.
	programs = slices.DeleteFunc(programs, func(path string) bool { return filepath.Dir(path) == "fft" })
	if err != nil || len(programs) != len(tests) {
		t.Fatalf("there are %d tests for the examples %q (%v)", len(tests), programs, err)
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) { test(t, binaries(dir)) })
	}
}

// prints returns a test for an example that checks its own result. The test runs the example once
// for each of jobs, which are launch's ranks argument, and looks for want in the output.
func prints(example, want string, jobs ...string) func(*testing.T, binaries) {
	return func(t *testing.T, b binaries) {
		for _, ranks := range jobs {
			if out, err := b.launch(t, ranks, example); err != nil || !strings.Contains(out, want) {
				t.Errorf("-n %s: want %q, got %v and\n%s", ranks, want, err, out)
			}
		}
	}
}

func testRing(t *testing.T, b binaries) {
	for ranks, want := range map[string][]string{
		"1": {"rank 0 of 1 got 0\n"},
		"3": {"rank 0 of 3 got 2\n", "rank 1 of 3 got 0\n", "rank 2 of 3 got 1\n"},
	} {
		out, err := b.launch(t, ranks, "ring")
		if err != nil || !slices.Equal(slices.Sorted(strings.Lines(out)), want) {
			t.Errorf("got %q, %v; want %q", out, err, want)
		}
	}
}

func testHeat(t *testing.T, b binaries) {
	solve := func(ranks string) (out string, picture []byte) {
		out, err := b.launch(t, ranks, "heat", "-size", "101", "-o", ranks+".png")
		if err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		if picture, err = os.ReadFile(filepath.Join(string(b), ranks+".png")); err != nil {
			t.Fatal(err)
		}
		return strings.Replace(out, ranks+".png", "FILE", 1), picture
	}
	wantOut, wantPicture := solve("1")
	if !strings.HasPrefix(wantOut, "converged") || !strings.Contains(wantOut, "checksum") {
		t.Errorf("one rank printed %q", wantOut)
	}
	if picture, err := png.Decode(bytes.NewReader(wantPicture)); err != nil || picture.Bounds().Dx() != 101 {
		t.Errorf("the picture is not a PNG 101 wide (%v)", err)
	}
	if out, picture := solve("4"); out != wantOut || !bytes.Equal(picture, wantPicture) {
		t.Errorf("four ranks and one differ in their pictures or output:\n%s%s", out, wantOut)
	}
	testHeatRestart(t, b)
	for arg, want := range map[string]string{
		"-size=3": "a row for each rank", "-size=x": `invalid value "x"`, "400": "unexpected argument", "-help": "-tolerance",
	} {
		if out, err := b.launch(t, "4", "heat", arg); (err == nil) != (arg == "-help") || strings.Count(out, want) != 1 {
			t.Errorf("%s: want %q once, got %v and\n%s", arg, want, err, out)
		}
	}
}

// testHeatRestart checks that a run which is saved and loaded on other ranks ends as an unbroken one does.
func testHeatRestart(t *testing.T, b binaries) {
	for _, job := range []string{
		"1 -size 101 -steps 200 -save whole.npy",
		"6 -size 101 -steps 120 -save parts.npy",
		"5 -load parts.npy -steps 80 -save parts.npy",
	} {
		args := strings.Fields(job)
		if out, err := b.launch(t, args[0], "heat", args[1:]...); err != nil {
			t.Fatalf("%s: %v\n%s", job, err, out)
		}
	}
	whole, wholeErr := os.ReadFile(filepath.Join(string(b), "whole.npy"))
	parts, partsErr := os.ReadFile(filepath.Join(string(b), "parts.npy"))
	const header = "{'descr': '<f8', 'fortran_order': False, 'shape': (101, 101), }"
	if len(whole) != 128+8*101*101 || !bytes.Contains(whole, []byte(header)) || !bytes.Equal(whole, parts) {
		t.Errorf("the files have %d and %d bytes, and differ or are wrong (%v, %v)", len(whole), len(parts), wholeErr, partsErr)
	}
}
