package npy

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpitest"
)

// test/system checks the format against NumPy itself.

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fileWith returns the bytes of a file in format 1.0, with the given text as its header.
func fileWith(text string, data ...byte) []byte {
	return slices.Concat([]byte(magic), []byte{1, 0, byte(len(text)), byte(len(text) >> 8)}, []byte(text), data)
}

func wantError(t *testing.T, err, kind error, phrases ...string) {
	t.Helper()
	if !errors.Is(err, kind) || slices.ContainsFunc(phrases, func(phrase string) bool { return !strings.Contains(err.Error(), phrase) }) {
		t.Errorf("got %v, want %v with %q", err, kind, phrases)
	}
}

func TestFilesThatAreRefused(t *testing.T) {
	header := func(descr, order, shape string) string {
		return fmt.Sprintf("{'descr': %s, 'fortran_order': %s, 'shape': %s, }\n", descr, order, shape)
	}
	data := make([]byte, 8)
	good := fileWith(header("'<i2'", "False", "(2, 2)"), data...)
	tests := []struct {
		file   []byte
		kind   error
		phrase string
	}{
		{[]byte("PK\x03\x04 an archive"), ErrFormat, "does not start as one"},
		{slices.Replace(slices.Clone(good), 6, 7, 4), ErrFormat, "version 4.0"},
		{[]byte(magic + "\x02\x00\xff\xff\xff\xff"), ErrFormat, "header has 4294967295 bytes"},
		{fileWith("{'descr': '<i2', 'shape': (2, 2)}", data...), ErrFormat, "lacks"},
		{fileWith(header("'<i2'", "False", "(-2, -2)"), data...), ErrFormat, "lacks"},
		{fileWith(header("'<i2'", "False", "(99999999999999999999,)"), data...), ErrFormat, "larger than any"},
		{fileWith(header("'<u2'", "False", "(2, 2)"), data...), ErrOtherArray, `uint16 ("<u2"), not int16`},
		{fileWith(header("'<f2'", "False", "(2, 2)"), data...), ErrOtherArray, "float16"},
		{fileWith(header("'|O'", "False", "(2, 2)"), data...), ErrOtherArray, `"|O"`},
		{fileWith(header("[('x', '<i2')]", "False", "(2, 2)"), data...), ErrOtherArray, "records"},
		{fileWith(header("'<i2'", "False", "(4,)"), data...), ErrOtherArray, "(4,), not (2, 2)"},
		{fileWith(header("'<i2'", "True", "(2, 2)"), data...), ErrOtherArray, "Fortran order"},
	}
	for length := range good {
		tests = append(tests, tests[0])
		tests[len(tests)-1].file, tests[len(tests)-1].phrase = good[:length], "cut short"
	}
	dir := t.TempDir()
	for i, test := range tests {
		must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(i)), test.file, 0o600))
	}
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		row := []int16{7, 7}
		for i, test := range tests {
			name := filepath.Join(dir, fmt.Sprint(i))
			wantError(t, Load(ctx, c, name, []int{2, 2}, mpi.ViewOf(row), layout.Layout{}), test.kind, "npy.Load: "+name+": ", test.phrase)
		}
		wantError(t, Load(ctx, c, filepath.Join(dir, "none"), []int{2, 2}, mpi.ViewOf(row), layout.Layout{}), fs.ErrNotExist, "none")
		if row[0] != 7 || row[1] != 7 {
			t.Errorf("a refused file has changed the elements to %v", row)
		}
		return nil
	})
}

func TestHeadersAsOthersWriteThem(t *testing.T) {
	for _, text := range []string{
		`{"shape":(2,1),"fortran_order":False,"descr":">i2"}`,
		"{'descr': '>i2', 'fortran_order': True, 'shape': (2L, 1L), }  \r\n", // one long axis is in both orders
		"{ 'fortran_order' : False ,\n 'descr' : '>i2' , 'shape' : ( 2 , 1 , ) }",
	} {
		name := filepath.Join(t.TempDir(), "file")
		must(0, os.WriteFile(name, fileWith(text, 1, 2, 3, 4, 9), 0o600))
		mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
			all := make([]int16, 2)
			err := Load(ctx, c, name, must(Shape(name)), mpi.ViewOf(all), layout.Range(0, 2))
			if !slices.Equal(all, []int16{0x102, 0x304}) {
				t.Errorf("%q: got %x", text, all)
			}
			return err
		})
	}
}

func TestArgumentsThatAreRefused(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "file")
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		two, inOrder, rank := mpi.ViewOf([]int{1, 2}), layout.Layout{}, c.Rank()
		type mixed struct {
			A int32
			B float32
		}
		for _, test := range []struct {
			err    error
			phrase string
		}{
			{Save(ctx, c, name, []int{5}, two, inOrder), "4 elements in all, but the array has 5"},
			{Load(ctx, c, name, []int{2}, two, inOrder), "4 elements in all, but the array has 2"},
			{Save(ctx, c, name, []int{4}, two, layout.Range(0, 2)), "some positions twice"},
			{Save(ctx, c, name, []int{4}, two, layout.Range(3*rank, 2)), "position 4, but the shape (4,) has 4"},
			{Save(ctx, c, name, []int{4}, two, layout.Range(0, 2-rank)), "the layout has 1 positions"},
			{Save(ctx, c, name, []int{-2, -2}, two, inOrder), "negative extent"},
			{Save(ctx, c, name, []int{1 << 40, 1 << 40}, two, inOrder), "more elements than a file can hold"},
			{Save(ctx, c, name, []int{2}, mpi.ViewOf([]mixed{{}}), inOrder), "mpi.Field"},
			{Save(ctx, c, name, []int{2}, mpi.View{}, inOrder), "zero View"},
			{Save(ctx, c, dir, []int{4}, two, inOrder), "a directory"},
			{Save(ctx, c, "", []int{4}, two, inOrder), "name is empty"},
		} {
			wantError(t, test.err, mpi.ErrInvalidArgument, test.phrase)
		}
		wantError(t, Save(ctx, c, name, [][]int{{4}, {2, 2}}[rank], two, inOrder), mpi.ErrMismatch, "the shape")
		wantError(t, Save(ctx, c, name, []int{4}, []mpi.View{two, mpi.ViewOf([]float64{1, 2})}[rank], inOrder), mpi.ErrMismatch, "the type")
		wantError(t, Save(ctx, c, filepath.Join(name, "file"), []int{4}, two, inOrder), fs.ErrNotExist, name)
		return nil
	})
	if left := must(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestASaveKeepsLinksAndPermissions(t *testing.T) {
	dir := t.TempDir()
	link, target := filepath.Join(dir, "link"), filepath.Join(dir, strings.Repeat("long", 63))
	must(0, errors.Join(os.WriteFile(target, nil, 0o400), os.Symlink(filepath.Base(target), link)))
	mpitest.Run(t, 3, func(ctx context.Context, c *mpi.Comm) error {
		return Save(ctx, c, link, []int{3}, mpi.ViewOf(make([][2]float32, c.Rank())), layout.Layout{})
	})
	if info := must(os.Lstat(target)); info.Mode() != 0o400 || !slices.Equal(must(Shape(target)), []int{3, 2}) || len(must(os.ReadDir(dir))) != 2 {
		t.Errorf("the file is %v, with the shape %v", info.Mode(), must(Shape(target)))
	}
}

func TestAFirstSaveGoesThroughLinks(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	must(0, errors.Join(os.MkdirAll(at("scratch/run"), 0o700), os.Symlink("scratch/run", at("run")),
		os.Symlink(at("run/second"), at("first")), os.Symlink("../file", at("run/second"))))
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		return Save(ctx, c, at("first"), []int{2}, mpi.ViewOf([]int{1}), layout.Layout{})
	})
	if shape, err := Shape(at("scratch/file")); err != nil || !slices.Equal(shape, []int{2}) {
		t.Errorf("got %v, %v", shape, err)
	}
}

// The file is replaced at each step of rank 0's Load in turn.
func TestALoadNeverMixesTwoFiles(t *testing.T) {
	dir := t.TempDir()
	name, next := filepath.Join(dir, "file"), filepath.Join(dir, "next")
	replace := func(b byte) {
		padding := strings.Repeat(" ", 8>>b) // so that it shows even if one rank reads for all
		must(0, os.WriteFile(next, fileWith("{'descr': '|u1', 'fortran_order': False, 'shape': (3,)}"+padding, b, b, b), 0o600))
		must(0, os.Rename(next, name))
	}
	for step, calls := 1, 1; step <= calls; step++ {
		replace(0)
		calls = 0
		mpitest.Run(t, 3, func(ctx context.Context, c *mpi.Comm) error {
			if rt, _ := rank.Unwrap(c); c.Rank() == 0 {
				rt.Recorder = observe.NewRecorder(nil)
				rt.Recorder.OnBegin = func(string, bool) {
					if calls++; calls == step {
						replace(1)
					}
				}
			}
			mine, all := make([]byte, 1), make([]byte, 3)
			err := errors.Join(Load(ctx, c, name, []int{3}, mpi.ViewOf(mine), layout.Layout{}), mpi.Allgather(ctx, c, mine, all))
			if slices.Min(all) != slices.Max(all) {
				t.Errorf("step %d: the ranks loaded from the files %v", step, all)
			}
			return err
		})
	}
}

// Each rank in turn is killed at every step of a Save. The survivors must all say the same of it, and that must be
// true of the file.
func TestADeathAtAnyPointOfASave(t *testing.T) {
	const ranks, each = 3, 500
	for victim := range ranks {
		outcomes := map[bool]int{}
		for step, finished := 1, false; !finished; step++ {
			dir := t.TempDir()
			name := filepath.Join(dir, "state.npy")
			must(0, os.WriteFile(name, []byte("old"), 0o600))
			var mu sync.Mutex
			var errs []error
			mpitest.Run(t, ranks, func(ctx context.Context, c *mpi.Comm) error {
				mine := mpi.ViewOf(bytes.Repeat([]byte{byte('a' + c.Rank())}, each))
				err := Save(ctx, c, name, []int{each, ranks}, mine, layout.Strided(each, 1, ranks).Shift(c.Rank()))
				mu.Lock()
				defer mu.Unlock()
				if c.Rank() == victim {
					finished = true // it dies in Finalize
				} else {
					errs = append(errs, err)
				}
				return nil
			}, mpitest.KillAt(victim, "", step))

			file := must(os.ReadFile(name))
			replaced := len(file) == 128+ranks*each && bytes.HasSuffix(file, bytes.Repeat([]byte("abc"), each))
			if !replaced && string(file) != "old" || len(must(os.ReadDir(dir))) != 1 || len(errs) != ranks-1 {
				t.Fatalf("rank %d, step %d: the file has %d bytes, beside %v", victim, step, len(file), must(os.ReadDir(dir)))
			}
			for _, err := range errs {
				if replaced && err != nil || !replaced && !errors.Is(err, mpi.ErrPeerFailed) {
					t.Errorf("rank %d, step %d: replaced is %v, and a survivor got %v", victim, step, replaced, err)
				}
			}
			outcomes[replaced]++
		}
		if outcomes[false] < 10 || outcomes[true] < 2 {
			t.Errorf("rank %d died %d times before the file was replaced, and %d times after", victim, outcomes[false], outcomes[true])
		}
	}
}

// FuzzHeader checks that any header is refused, or means an array whose own header reads back the same.
func FuzzHeader(f *testing.F) {
	for _, shape := range [][]int{{}, {0}, {3, 4}, slices.Repeat([]int{1 << 62}, maxAxes)} {
		f.Add(header{descr: "<f8", shape: shape}.encode())
	}
	f.Add([]byte(magic + "\x03\x00\x02\x00\x00\x00{}"))
	f.Fuzz(func(t *testing.T, file []byte) {
		h, offset, err := readHeader(bytes.NewReader(file))
		if err != nil {
			wantError(t, err, ErrFormat)
			return
		}
		describeDescr(h.descr)
		encoded := header{descr: "<f8", shape: h.shape}.encode()
		again, end, err := readHeader(bytes.NewReader(encoded))
		if offset > len(file) || err != nil || !slices.Equal(again.shape, h.shape) || end != len(encoded) || end%dataAlignment != 0 {
			t.Errorf("%+v at %d reads back as %+v at %d (%v)", h, offset, again, end, err)
		}
	})
}
