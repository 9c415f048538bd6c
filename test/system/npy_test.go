//go:build system

package system

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/npy"
	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// arrayShapes are those of testdata/arrays.py.
var arrayShapes = map[string][]int{"box": {4, 5, 6}, "line": {120}, "scalar": {}, "empty": {0, 3}}

// loadAndSave loads NumPy's files of one type, whose element i should be at(i), and saves the same arrays. Each
// rank has every third element.
func loadAndSave[T comparable](ctx context.Context, c *mpi.Comm, dir, code string, at func(i int) T) error {
	for _, name := range slices.Sorted(maps.Keys(arrayShapes)) {
		shape, elements := arrayShapes[name], 1
		for _, extent := range shape {
			elements *= extent
		}
		var want []T
		for i := c.Rank(); i < elements; i += c.Size() {
			want = append(want, at(i))
		}
		positions := layout.Strided(len(want), 1, c.Size()).Shift(c.Rank())
		for _, form := range []string{"1-little", "1-big", "2-little", "2-big", "3-little", "3-big"} {
			file, got := fmt.Sprintf("%s/%s-%s-%s.npy", dir, code, name, form), make([]T, len(want))
			if err := npy.Load(ctx, c, file, shape, mpi.ViewOf(got), positions); err != nil || !slices.Equal(got, want) {
				return errors.Join(err, fmt.Errorf("%s holds %v, not %v", file, got, want))
			}
		}
		if err := npy.Save(ctx, c, fmt.Sprintf("%s/%s-%s-saved.npy", dir, code, name), shape, mpi.ViewOf(want), positions); err != nil {
			return err
		}
	}
	for _, refused := range [][2]string{{code + "-fortran", "Fortran order"}, {"float16", "are float16"}, {"float128", "are float128"}, {"records", "are records"}} {
		file, phrase := refused[0], refused[1]
		err := npy.Load(ctx, c, filepath.Join(dir, file+".npy"), arrayShapes["box"], mpi.ViewOf(make([]T, 40)), layout.Layout{})
		if !errors.Is(err, npy.ErrOtherArray) || !strings.Contains(err.Error(), phrase) {
			return errors.Join(err, fmt.Errorf("%s was not refused as %s", file, phrase))
		}
	}
	return nil
}

func signed[T mpi.Integer](i int) T           { return T(-i) }
func unsigned[T mpi.Integer](i int) T         { return T(i) }
func quarters[T ~float32 | ~float64](i int) T { return T(i) / 4 }
func complexOf(i int) complex128              { return complex(float64(i), -0.5*float64(i+1)) }

func TestArraysToAndFromNumPy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	numpy := func(step string) string {
		return testbed.MustRun(t, exec.CommandContext(t.Context(), "/usr/bin/python3", "testdata/arrays.py", step, dir))
	}
	numpy("write")
	mpitest.Run(t, 3, func(ctx context.Context, c *mpi.Comm) error {
		return errors.Join(
			loadAndSave(ctx, c, dir, "b1", func(i int) bool { return i%3 == 0 }),
			loadAndSave(ctx, c, dir, "i1", signed[int8]), loadAndSave(ctx, c, dir, "i2", signed[int16]),
			loadAndSave(ctx, c, dir, "i4", signed[int32]), loadAndSave(ctx, c, dir, "i8", signed[int]),
			loadAndSave(ctx, c, dir, "u1", unsigned[byte]), loadAndSave(ctx, c, dir, "u2", unsigned[uint16]),
			loadAndSave(ctx, c, dir, "u4", unsigned[uint32]), loadAndSave(ctx, c, dir, "u8", unsigned[uint64]),
			loadAndSave(ctx, c, dir, "f4", quarters[float32]), loadAndSave(ctx, c, dir, "f8", quarters[float64]),
			loadAndSave(ctx, c, dir, "c8", func(i int) complex64 { return complex64(complexOf(i)) }), loadAndSave(ctx, c, dir, "c16", complexOf))
	})
	if out := numpy("check"); out != "checked 52\n" {
		t.Errorf("NumPy said %q", out)
	}
}

func TestASaveOnAFullDiskAndAnUnsharedOne(t *testing.T) {
	t.Parallel()
	c, gorun, heat := testbed.NewCluster(t), testbed.Gorun(t), testbed.Build(t, "./examples/heat")
	c.StartSSH()
	small, unshared := t.TempDir(), t.TempDir()
	c.A.Shell(`mount -t tmpfs -o size=2m small "$1"`, small)
	c.B.Hide(unshared)
	save := func(hosts, size, dir string) testbed.Result {
		return testbed.Run(t, c.A.Command(gorun, "-H", hosts, heat, "-size", size, "-steps", "1", "-o", os.DevNull, "-save", dir+"/plate.npy"))
	}
	contents := func(dir string) string { return c.A.Shell(`cd "$1" && ls -A && cat ./* | cksum`, dir) }
	for _, test := range []struct{ dir, hosts, want string }{
		{small, c.A.Name + ":4", "no space left on device"},
		{unshared, c.A.Name + ":2," + c.B.Name + ":2", "a file system that all the hosts share"},
	} {
		if result := save(c.A.Name+":1", "100", test.dir); result.Code != 0 {
			t.Fatalf("%+v", result)
		}
		before := contents(test.dir)
		result := save(test.hosts, "600", test.dir)
		if result.Code == 0 || !strings.Contains(result.Stderr, test.dir+"/plate.npy") || !strings.Contains(result.Stderr, test.want) {
			t.Errorf("want %q, got %+v", test.want, result)
		}
		if after := contents(test.dir); after != before {
			t.Errorf("the directory held\n%s\nand now holds\n%s", before, after)
		}
	}
}

// The comparison fails if the two MPIs write different files.
func TestCollectiveWritesEqualMPICHs(t *testing.T) {
	t.Parallel()
	args := []string{"-mpiexec", "mpiexec.mpich -iface lo", "-dir", t.TempDir(), "-sides", "37", "-grids", "1x1x2", "-rounds", "1"}
	if out := testbed.MustRun(t, exec.CommandContext(t.Context(), testbed.Build(t, "./bench/writeall"), args...)); !strings.Contains(out, "| 37³ | 1x1x2 |") {
		t.Errorf("it printed %q", out)
	}
}
