package jobs

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/npy"
)

// Files are checked against a slice of bytes, to which plain loops do what the ranks should have done.

func TestFiles(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp, mixedHosts}, scaled(6, 4), "random reads and writes", "appends", "mistakes with files", "a cube on other ranks")
}

func TestFilesThatAreLeftEarly(t *testing.T) {
	runOn(t, []setup{inProcess, tcp}, 3, "one rank closes")
	tcp.withKeepGoing().run(t, 2, "the shared pointer's rank hangs")
}

func TestFinalizeFinishesFreedWrites(t *testing.T) {
	const part = 4 << 20
	name, data := filepath.Join(t.TempDir(), "file"), pattern(part, 1)
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		f := value(mpiio.Open(ctx, c, name, os.O_WRONLY|os.O_CREATE))
		for i, start := range []func(mpi.View, mpiio.Position) mpi.Request{f.IwriteAt, f.IwriteAtAll, f.IwriteAtAll} {
			must(start(mpi.ViewOf(data), mpiio.At(int64(2*i+c.Rank())*part)).Free())
		}
		return nil
	})
	expect(slices.Equal(value(os.ReadFile(name)), slices.Repeat(data, 6)), "the file is not whole")
}

var _ = defineScenarios(map[string]scenario{
	"one rank closes": func(ctx context.Context, c *mpi.Comm) {
		withDirectory(ctx, c, func(dir string) {
			f := value(mpiio.Open(ctx, c, filepath.Join(dir, "file"), os.O_RDWR|os.O_CREATE))
			if c.Rank() != 1 {
				wantError(f.Sync(ctx), mpi.ErrMismatch, "rank 1 called Close")
				wantError(f.WriteAtAll(ctx, mpi.ViewOf(one()), mpiio.At(0)), mpi.ErrMismatch, "rank 1 called Close")
			}
			wantError(f.Close(ctx), mpi.ErrMismatch, "rank 1 called Close")
		})
	},

	"the shared pointer's rank hangs": func(ctx context.Context, c *mpi.Comm) {
		f := value(mpiio.Open(ctx, c, os.DevNull, os.O_WRONLY))
		must(c.Barrier(ctx))
		if c.Rank() == 0 {
			mpitest.Freeze(c)
		}
		write := func(ctx context.Context) error { return f.WriteShared(ctx, mpi.ViewOf(one())) }
		var err error
		eventually(func() bool { err = withShortTimeout(ctx, write); return err != nil })
		wantError(err, context.DeadlineExceeded)
		unbounded := make(chan error, 1)
		go func() { unbounded <- write(ctx) }()
		time.Sleep(10 * time.Millisecond)
		wantError(withShortTimeout(ctx, f.Close), context.DeadlineExceeded)
		must(c.Kill(ctx, 0))
		expect(<-unbounded != nil, "a write succeeded without the pointer")
	},
})

func TestCollectiveWritesAreFewAndLarge(t *testing.T) { sm.run(t, 8, "a cube in few writes") }

func TestASaveThatRunsOutOfRoom(t *testing.T) { runOn(t, []setup{sm, tcp}, 4, "the file cannot grow") }

// withDirectory calls f with a new directory, which is the same on all ranks.
func withDirectory(ctx context.Context, c *mpi.Comm, f func(dir string)) {
	var dir string
	if c.Rank() == 0 {
		dir = value(os.MkdirTemp("", "gorun-test-files"))
		defer func() { must(os.RemoveAll(dir)) }()
	}
	f(value(mpi.BcastGob(ctx, c, dir, 0)))
	must(c.Barrier(ctx))
}

// randomShares deals some positions out to the ranks, in runs of a random length. Each rank gets its share in a
// random order, or else in ascending order.
func randomShares(random *rand.Rand, ranks int) (shares [][]int) {
	shares = make([][]int, ranks)
	run := []int{1, 3, 100, 20_000, 150_000}[random.IntN(5)]
	holes, shuffled := random.IntN(2), random.IntN(3) == 0 && run <= 100
	for at, end := 0, min(run*1000, scaled(500_000, 160_000)); at < end; {
		owner, length := random.IntN(ranks+holes), 1+random.IntN(2*run)
		if owner < ranks {
			shares[owner] = append(shares[owner], tabulate(length, func(i int) int { return at + i })...)
		}
		at += length
	}
	for _, share := range shares {
		if shuffled {
			random.Shuffle(len(share), func(i, j int) { share[i], share[j] = share[j], share[i] })
		}
	}
	return shares
}

// checkRandomFile writes random shares of a file in one of the four ways, and reads others back in one.
func checkRandomFile(ctx context.Context, c *mpi.Comm, random *rand.Rand, name string) {
	own := rand.New(rand.NewPCG(random.Uint64(), uint64(c.Rank())))
	offset, shares := random.IntN(100), randomShares(random, c.Size()) // so that elements straddle stripes
	want := pattern(random.IntN(2<<20), 1)
	if c.Rank() == 0 {
		must(os.WriteFile(name, want, 0o600))
	}
	for rank, share := range shares {
		for i, position := range share {
			want = append(want, make([]byte, max(offset+8*position+8-len(want), 0))...)
			copy(want[offset+8*position:], datatype.Bytes([]int64{number(rank, i)}))
		}
	}

	f := value(mpiio.Open(ctx, c, name, os.O_RDWR))
	share := shares[c.Rank()]
	v, at := newTestView(own, numbers(c.Rank(), 0, len(share))), mpiio.At(int64(offset)).Select(layout.Indexed(share))
	switch collective, blocking := random.IntN(4) > 0, own.IntN(2) == 0; {
	case collective && blocking:
		must(f.WriteAtAll(ctx, v.View, at))
	case collective:
		equal(value(f.IwriteAtAll(v.View, at).Wait(ctx)).Count, len(share))
	case blocking:
		must(f.WriteAt(ctx, v.View, at))
	default:
		value(f.IwriteAt(v.View, at).Wait(ctx))
	}
	must(c.Barrier(ctx))
	equal(value(f.Size()), int64(len(want)))
	if c.Rank() == 0 {
		equalSlices("the file", value(os.ReadFile(name)), want)
	}

	// The shares to read may reach beyond the end of the file, and two ranks may have the same.
	share = randomShares(random, c.Size())[own.IntN(c.Size())]
	elements, inFile := make([]int64, len(share)), 0
	for i, position := range share {
		if from := offset + 8*position; from+8 <= len(want) {
			copy(datatype.Bytes(elements[i:i+1]), want[from:])
			inFile++
		}
	}
	v, at = emptyTestView(own, len(share)), mpiio.At(int64(offset)).Select(layout.Indexed(share))
	var status mpi.Status
	var err error
	switch collective, blocking := random.IntN(4) > 0, own.IntN(2) == 0; {
	case collective && blocking:
		status.Count, err = f.ReadAtAll(ctx, v.View, at)
	case collective:
		status, err = f.IreadAtAll(v.View, at).Wait(ctx)
	case blocking:
		status.Count, err = f.ReadAt(ctx, v.View, at)
	default:
		status, err = f.IreadAt(v.View, at).Wait(ctx)
	}
	wantError(err, map[bool]error{true: io.EOF}[inFile < len(share)])
	equal(status.Count, inFile)
	v.check("the elements read", elements)
	must(f.Close(ctx))
}

// boxOf returns the caller's box in a cube that is cut along every axis, and what number(0, i) of the cube's
// element i makes of it.
func boxOf(c *mpi.Comm, side int) (box layout.Layout, elements []int64) {
	dims, subsizes, starts := value(mpi.DimsCreate(c.Size(), make([]int, 3))), make([]int, 3), make([]int, 3)
	for dim, rest := 2, c.Rank(); dim >= 0; dim, rest = dim-1, rest/dims[dim] {
		starts[dim] = side * (rest % dims[dim]) / dims[dim]
		subsizes[dim] = side*(rest%dims[dim]+1)/dims[dim] - starts[dim]
	}
	return layout.Subarray([]int{side, side, side}, subsizes, starts), tabulate(subsizes[0]*subsizes[1]*subsizes[2], func(i int) int64 {
		return number(0, ((starts[0]+i/subsizes[2]/subsizes[1])*side+starts[1]+i/subsizes[2]%subsizes[1])*side+starts[2]+i%subsizes[2])
	})
}

var _ = defineScenarios(map[string]scenario{
	"random reads and writes": func(ctx context.Context, world *mpi.Comm) {
		forRandomSizes(ctx, world, scaled(8, 3), func(c *mpi.Comm, random *rand.Rand) {
			withDirectory(ctx, c, func(dir string) { checkRandomFile(ctx, c, random, filepath.Join(dir, "file")) })
		})
	},

	"appends": func(ctx context.Context, c *mpi.Comm) {
		withDirectory(ctx, c, func(dir string) {
			name, line := filepath.Join(dir, "log"), func(rank int) string { return strings.Repeat(string(rune('a'+rank)), rank) + "\n" }
			mine, inOrder := mpi.ViewOf([]byte(line(c.Rank()))), tabulate(c.Size(), line)
			f := value(mpiio.Open(ctx, c, name, os.O_WRONLY|os.O_CREATE|os.O_EXCL))
			must(errors.Join(f.WriteOrdered(ctx, mine), f.WriteShared(ctx, mine), f.Close(ctx)))
			f = value(mpiio.Open(ctx, c, name, os.O_RDWR|os.O_APPEND))
			must(errors.Join(f.WriteOrdered(ctx, mine), f.Sync(ctx)))
			lines := slices.Collect(strings.Lines(string(value(os.ReadFile(name)))))
			slices.Sort(lines[c.Size() : 2*c.Size()])
			equalSlices("the lines", lines, slices.Repeat(inOrder, 3))

			third := int64(len(strings.Join(inOrder, "")))
			equal(value(f.SeekShared(ctx, -third, io.SeekEnd)), 2*third)
			got := make([]byte, mine.Len())
			equal(value(f.ReadOrdered(ctx, mpi.ViewOf(got))), len(got))
			equal(string(got), line(c.Rank()))
			equal(value(f.SeekShared(ctx, -1, io.SeekCurrent)), 3*third-1)
			n, _ := f.ReadShared(ctx, mpi.ViewOf(got[:1]))
			equal(value(mpi.AllreduceValue(ctx, c, n, mpi.Sum)), 1)

			// Nonblocking calls keep their order, among themselves and with blocking ones.
			at := mpiio.At(int64(c.Rank()))
			reqs := []mpi.Request{f.IwriteAtAll(mpi.ViewOf([]byte{1}), at), f.IwriteAtAll(mpi.ViewOf([]byte{2}), at), f.IreadAtAll(mpi.ViewOf(got[:1]), mpiio.At(0))}
			must(errors.Join(f.Truncate(ctx, 2), mpi.WaitAll(ctx, reqs...)))
			equal(got[0], 2)

			// A file may be mostly a hole, which costs nothing.
			must(f.WriteAtAll(ctx, mpi.ViewOf([]byte{3, 4}), mpiio.At(int64(2+c.Rank())).Select(layout.Strided(2, 1, 1<<40))))
			equal(value(f.Size()), 1<<40+2+int64(c.Size()))
			twice := make([]byte, 3)
			value(f.ReadAtAll(ctx, mpi.ViewOf(twice), mpiio.At(0).Select(layout.Indexed([]int{1<<40 + 2, 1, 1<<40 + 2}))))
			equalSlices("a position twice", twice, []byte{4, 2, 4})
			read, err := f.ReadAt(ctx, mpi.ViewOf(twice), mpiio.At(0).Select(layout.Indexed([]int{1, 1, 1 << 41})))
			wantError(err, io.EOF)
			equalSlices("a position twice, and then the end", twice[:read], []byte{2, 2})
			must(f.Close(ctx))
		})
	},

	"mistakes with files": func(ctx context.Context, c *mpi.Comm) {
		withDirectory(ctx, c, func(dir string) {
			name, last := filepath.Join(dir, "file"), c.Rank() == c.Size()-1
			wantError(errorOf(mpiio.Open(ctx, c, name, os.O_RDONLY)), fs.ErrNotExist, "mpiio.Open", name)
			wantError(errorOf(mpiio.Open(ctx, c, dir, os.O_RDONLY)), mpi.ErrInvalidArgument, "directory")
			f := value(mpiio.Open(ctx, c, name, os.O_RDWR|os.O_CREATE))
			must(f.Truncate(ctx, 8))
			wantError(errorOf(mpiio.Open(ctx, c, name, os.O_RDWR|os.O_CREATE|os.O_EXCL)), fs.ErrExist)
			wantError(errorOf(mpiio.Open(ctx, c, map[bool]string{false: name, true: "other"}[last], os.O_RDWR|os.O_TRUNC)), mpi.ErrMismatch, "the same")
			equal(value(f.Size()), 8)

			for phrase, bad := range map[string]mpiio.Position{
				"the offset is -1":          mpiio.At(-1),
				"must end before":           mpiio.At(1 << 61).Select(layout.Strided(2, 1, 1<<60)),
				"2 elements, but there are": mpiio.At(0).Select(first),
				"same position twice":       mpiio.At(0).Select(first.Repeat(2, 0)),
				"indexes[0] is -1":          mpiio.At(0).Select(layout.Indexed([]int{-1})),
			} {
				wantError(f.WriteAt(ctx, mpi.ViewOf(two()), bad), mpi.ErrInvalidArgument, "mpiio.WriteAt", name, phrase)
				wantErrorFrom("mpiio.IwriteAt", errorOf(f.IwriteAt(mpi.ViewOf(two()), bad).Wait(ctx)))
			}

			// One rank's mistake is every rank's error, and the file goes on working.
			wantError(f.WriteAtAll(ctx, view(), mpiio.At(map[bool]int64{true: -1}[last])), mpi.ErrInvalidArgument, "the offset is -1")
			wantError(f.Truncate(ctx, int64(c.Rank())), mpi.ErrMismatch, "the size")
			wantError(errorOf(f.SeekShared(ctx, -1, io.SeekStart)), mpi.ErrInvalidArgument, "offset of -1")
			if last {
				wantError(errorOf(f.ReadAtAll(ctx, view(), mpiio.At(0))), mpi.ErrMismatch, "called ReadAtAll but rank")
			} else {
				wantError(f.WriteAtAll(ctx, view(), mpiio.At(0)), mpi.ErrMismatch, "called WriteAtAll")
			}
			equalSlices("the file", value(os.ReadFile(name)), make([]byte, 8))

			// A cancellation is different: the ranks are out of step.
			if c.Rank() == 0 {
				wantError(withShortTimeout(ctx, f.Sync), context.DeadlineExceeded)
			}
			must(c.Barrier(ctx))
			wantError(f.Close(ctx), mpi.ErrBroken)
			wantError(f.Close(ctx), fs.ErrClosed)

			f = value(mpiio.Open(ctx, c, "/dev/full", os.O_WRONLY))
			wantError(f.WriteAtAll(ctx, view(), mpiio.At(8*int64(c.Rank()))), syscall.ENOSPC, "/dev/full", "no space left")
			wantError(errorOf(f.ReadAt(ctx, view(), mpiio.At(0))), mpi.ErrInvalidArgument, "only for writing")
			must(f.Close(ctx))
		})
	},

	"a cube on other ranks": func(ctx context.Context, world *mpi.Comm) {
		withDirectory(ctx, world, func(dir string) {
			name, side := filepath.Join(dir, "cube.npy"), scaled(67, 31)
			own, shape := rand.New(rand.NewPCG(0, uint64(world.Rank()))), []int{side, side, side}
			box, elements := boxOf(world, side)
			must(npy.Save(ctx, world, name, shape, newTestView(own, elements).View, box))
			forRandomSizes(ctx, world, 3, func(c *mpi.Comm, _ *rand.Rand) {
				box, elements := boxOf(c, side)
				v := emptyTestView(own, len(elements))
				must(npy.Load(ctx, c, name, shape, v.View, box))
				v.check("the box", elements)
			})
		})
	},

	"a cube in few writes": func(ctx context.Context, c *mpi.Comm) {
		withDirectory(ctx, c, func(dir string) {
			box, elements := boxOf(c, 100)
			f := value(mpiio.Open(ctx, c, filepath.Join(dir, "cube"), os.O_WRONLY|os.O_CREATE))
			before := procKibibytes("io", "syscw")
			must(f.WriteAtAll(ctx, mpi.ViewOf(elements), mpiio.At(0).Select(box)))
			writes := value(mpi.AllreduceValue(ctx, c, procKibibytes("io", "syscw")-before, mpi.Sum))
			expect(writes < 2000, "%d system calls wrote 20,000 rows", writes) // most of them wake a rank
			must(f.Close(ctx))
		})
	},

	"the file cannot grow": func(ctx context.Context, c *mpi.Comm) {
		withDirectory(ctx, c, func(dir string) {
			name, part := filepath.Join(dir, "state.npy"), make([]byte, 5<<20)
			must(npy.Save(ctx, c, name, []int{c.Size()}, view(), layout.Layout{}))
			old := value(os.ReadFile(name))
			if c.Rank() == 3 {
				setLimit(syscall.RLIMIT_FSIZE, 16<<20)
			}
			wantError(npy.Save(ctx, c, name, []int{c.Size(), len(part)}, mpi.ViewOf(part), layout.Layout{}), syscall.EFBIG, "npy.Save", name)
			equalSlices("the old file", value(os.ReadFile(name)), old)
			equal(len(value(os.ReadDir(dir))), 1)
		})
	},
})
