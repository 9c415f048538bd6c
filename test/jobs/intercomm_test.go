package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/mpiio"
	"github.com/gorun-mpi/mpi/mpitest"
	"github.com/gorun-mpi/mpi/pml"
	"github.com/gorun-mpi/mpi/rma"
)

func TestIntercommunicators(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp, mixedHosts, inProcess.with("coll_check_first=1")}, scaled(7, 5), "random intercommunicators", "mistakes with intercommunicators")
	runOn(t, []setup{inProcess, sm.withKeepGoing()}, 5, "a death in an intercommunicator")
	runOn(t, []setup{inProcess, sm.withKeepGoing()}, 3, "a death in the local group")
	runOn(t, []setup{inProcess, sm, tcp}, 4, "a group that gives up")
	sm.withKeepGoing().run(t, 2, "a leader that hangs")
	sm.run(t, 2, "a leader that is stopped for a while", "the leaders' messages never match the program's")
}

// An interCase checks an intercommunicator between two groups, which are given as ranks of the world.
type interCase struct {
	context.Context
	*mpi.Comm
	local, remote []int
	random        *rand.Rand // the same on both groups
}

func (t interCase) me() int { return t.local[t.Rank()] }

// fromRemote concatenates what each remote rank has, which block gives by its rank in the world and its group.
func (t interCase) fromRemote(block func(worldRank, rank int) []int64) (all []int64) {
	for rank, worldRank := range t.remote {
		all = append(all, block(worldRank, rank)...)
	}
	return all
}

func (t interCase) remoteSums(from, n int) []int64 {
	return tabulate(n, func(i int) (sum int64) {
		for _, worldRank := range t.remote {
			sum += number(worldRank, from+i)
		}
		return sum
	})
}

func (t interCase) checkMessages() {
	equal([3]int{t.Size(), t.RemoteSize(), t.Group().Rank()}, [3]int{len(t.local), len(t.remote), t.Rank()})
	var sends []mpi.Request
	for rank := range t.remote {
		sends = append(sends, mpi.Isend(t.Comm, []int{t.me()}, rank, 0))
	}
	for range t.remote {
		got := one()
		equal(t.remote[value(mpi.Recv(t, t.Comm, got, mpi.AnySource, 0)).Source], got[0])
	}
	must(mpi.WaitAll(t, sends...))
	got := value(mpi.SparseExchange(t, t.Comm, map[int][]int{0: {t.me()}}))
	for rank, worldRank := range t.remote {
		expect((t.Rank() == 0) == slices.Equal(got[rank], []int{worldRank}), "SparseExchange gave %v", got)
	}
}

// checkRooted tries the rooted collectives, with a rank of the world as the root.
func (t interCase) checkRooted(worldRoot int) {
	c, n := t.Comm, randomCount(t.random)
	root := slices.Index(t.remote, worldRoot)
	if worldRoot == t.me() {
		root = mpi.Root
	} else if root < 0 {
		root = mpi.ProcNull
	}
	check := func(name string, atRoot bool, got, want []int64) {
		if atRoot && root == mpi.Root || !atRoot && root >= 0 {
			equalSlices(name, got, want)
		}
	}
	mine := numbers(t.me(), 0, n)
	buf := slices.Clone(mine)
	must(mpi.Bcast(t, c, buf, root))
	check("Bcast", false, buf, numbers(worldRoot, 0, n))
	must(mpi.WaitAll(t, mpi.Ireduce(c, mine, buf, mpi.Sum, root)))
	check("Reduce", true, buf, t.remoteSums(0, n))
	all := make([]int64, n*len(t.remote))
	must(mpi.Gather(t, c, mine, all, root))
	check("Gather", true, all, t.fromRemote(func(worldRank, _ int) []int64 { return numbers(worldRank, 0, n) }))
	must(mpi.Scatter(t, c, all, buf, root))
	check("Scatter", false, buf, mine)

	uneven := numbers(t.me(), 0, t.Rank())
	all, counts, err := mpi.GathervAlloc(t, c, uneven, root)
	must(err)
	check("GathervAlloc", true, all, t.fromRemote(func(worldRank, rank int) []int64 { return numbers(worldRank, 0, rank) }))
	check("ScattervAlloc", false, value(mpi.ScattervAlloc(t, c, all, counts, root)), uneven)
	column := make([]int64, 2*len(t.remote))
	must(mpi.Gatherw(t, c, mpi.ViewOf([]int64{int64(t.me())}), tabulate(len(t.remote), func(i int) mpi.View { return mpi.ViewOf(column[2*i:][:1]) }), root))
	check("Gatherw", true, column, t.fromRemote(func(worldRank, _ int) []int64 { return []int64{int64(worldRank), 0} }))

	check("BcastGob", false, value(mpi.BcastGob(t, c, []int64{int64(t.me())}, root)), []int64{int64(worldRoot)})
	values := value(mpi.GatherGob(t, c, int64(t.me()), root))
	check("ScatterGob", false, []int64{value(mpi.ScatterGob(t, c, values, root))}, []int64{int64(t.me())})
}

// checkUnrooted tries the other collectives. Where they may, the groups send blocks of different lengths.
func (t interCase) checkUnrooted() {
	c, n := t.Comm, randomCount(t.random)/8
	out, in := n+t.local[0], n+t.remote[0]
	must(t.Barrier(t))
	buf := numbers(t.me(), 0, n)
	must(mpi.Allreduce(t, c, buf, buf, mpi.Sum))
	equalSlices("Allreduce", buf, t.remoteSums(0, n))
	all := make([]int64, in*len(t.remote))
	must(mpi.Allgather(t, c, numbers(t.me(), 0, out), all))
	equalSlices("Allgather", all, t.fromRemote(func(worldRank, _ int) []int64 { return numbers(worldRank, 0, in) }))
	must(mpi.WaitAll(t, mpi.Ialltoall(c, numbers(t.me(), 0, out*len(t.remote)), all)))
	equalSlices("Alltoall", all, t.fromRemote(func(worldRank, _ int) []int64 { return numbers(worldRank, in*t.Rank(), in) }))

	ones := slices.Repeat(one(), len(t.remote))
	reversed := make([]int, len(t.remote))
	must(mpi.Allgatherv(t, c, []int{t.me()}, reversed, ones, tabulate(len(ones), func(i int) int { return len(ones) - 1 - i })))
	slices.Reverse(reversed)
	equalSlices("Allgatherv", reversed, t.remote)
	equalSlices("AllgatherGob", value(mpi.AllgatherGob(t, c, t.me())), t.remote)
	all, _, err := mpi.AlltoallvAlloc(t, c, numbers(t.me(), 0, len(ones)), ones)
	must(err)
	equalSlices("AlltoallvAlloc", all, t.fromRemote(func(worldRank, _ int) []int64 { return numbers(worldRank, t.Rank(), 1) }))

	share := make([]int64, len(t.remote))
	must(mpi.ReduceScatter(t, c, numbers(t.me(), 0, len(t.local)*len(t.remote)), share, mpi.Sum))
	equalSlices("ReduceScatter", share, t.remoteSums(t.Rank()*len(share), len(share)))
}

func (t interCase) checkDerived() {
	inOrder := func(c *mpi.Comm) []int {
		defer func() { must(c.Free()) }()
		return value(mpi.AllgatherGob(t, c, t.me()))
	}
	high := t.local[0] < t.remote[0]
	equalSlices("Merge", inOrder(value(t.Merge(t, high))), map[bool][]int{false: slices.Concat(t.local, t.remote), true: slices.Concat(t.remote, t.local)}[high])
	equalSlices("Dup", inOrder(value(t.Dup(t))), t.remote)
	equalSlices("Shrink", inOrder(value(t.Shrink(t))), t.remote)
	if leaders := value(t.Create(t, value(t.Group().Incl(0)))); t.Rank() == 0 {
		equalSlices("Create", inOrder(leaders), t.remote[:1])
	}
	sameParity := slices.DeleteFunc(slices.Clone(t.remote), func(worldRank int) bool { return worldRank%2 != t.me()%2 })
	slices.Reverse(sameParity)
	if split := value(t.Split(t, t.me()%2, -t.Rank())); split != nil || len(sameParity) > 0 {
		equalSlices("Split", inOrder(split), sameParity)
	}
}

var _ = defineScenarios(map[string]scenario{
	"random intercommunicators": func(ctx context.Context, world *mpi.Comm) {
		for seed := range uint64(scaled(6, 3)) {
			random := rand.New(rand.NewPCG(seed, 5))
			colors := append([]int{0, 1}, tabulate(world.Size()-2, func(int) int { return random.IntN(5) / 2 })...)
			random.Shuffle(len(colors), func(i, j int) { colors[i], colors[j] = colors[j], colors[i] })
			var groups [3][]int // the last is left out
			for rank, color := range colors {
				groups[color] = append(groups[color], rank)
			}
			color := colors[world.Rank()]
			if color == 2 {
				color = mpi.Undefined
			}
			var inter *mpi.Comm
			if seed%2 == 0 {
				inter = value(world.SplitInter(ctx, color, 1-color))
			} else if local := value(world.Split(ctx, color, 0)); local != nil {
				inter = value(local.IntercommCreate(ctx, local.Size()-1, world, slices.Max(groups[1-color]), 3))
			}
			if color == mpi.Undefined {
				equal(inter, nil)
				continue
			}
			t := interCase{ctx, inter, groups[color], groups[1-color], random}
			t.checkMessages()
			t.checkRooted(groups[0][random.IntN(len(groups[0]))])
			t.checkRooted(groups[1][random.IntN(len(groups[1]))])
			t.checkUnrooted()
			t.checkDerived()
			must(inter.Free())
		}
	},

	"mistakes with intercommunicators": func(ctx context.Context, world *mpi.Comm) {
		color := min(world.Rank()/2, 1)
		wantError(errorOf(world.SplitInter(ctx, 0, 0)), mpi.ErrInvalidArgument, "must differ")
		wantError(errorOf(world.SplitInter(ctx, 0, 1)), mpi.ErrInvalidArgument, "no rank has the remote color, 1")
		wantError(errorOf(world.SplitInter(ctx, color, 1-color+5*(world.Rank()/4))), mpi.ErrInvalidArgument, "joins")
		wantError(errorOf(world.Merge(ctx, true)), mpi.ErrInvalidArgument, "not an intercommunicator")
		wantError(errorOf(world.IntercommCreate(ctx, 0, world, 0, 0)), mpi.ErrInvalidArgument, "a rank in common")
		err := errorOf(world.IntercommCreate(ctx, 0, world, 99, 0))
		wantError(err, []error{mpi.ErrInvalidArgument, mpi.ErrCancelled}[min(world.Rank(), 1)], "IntercommCreate", "the ranks here")

		inter := value(world.SplitInter(ctx, color, 1-color))
		for name, err := range map[string]error{
			"Scan":            mpi.Scan(ctx, inter, one(), one(), mpi.Sum),
			"CartCreate":      errorOf(inter.CartCreate(ctx, []int{0}, nil)),
			"DistGraphCreate": errorOf(inter.DistGraphCreate(ctx, nil)),
			"AllocWindow":     errorOf(rma.AllocWindow[int](ctx, inter, 1)),
			"Open":            errorOf(mpiio.Open(ctx, inter, "none", 0)),
		} {
			wantError(err, mpi.ErrInvalidArgument, name, "intercommunicator")
		}
		wantError(mpi.Bcast(ctx, inter, one(), 99), mpi.ErrInvalidArgument, "the root passes Root")
		wantError(mpi.Bcast(ctx, world, one(), mpi.Root), mpi.ErrInvalidArgument, "with Root")
		wantError(errorOf(inter.Merge(ctx, world.Rank() == 0)), mpi.ErrInvalidArgument, "ranks 0 and 1 of the job")

		// The second group waits for a root that takes no part.
		err = errors.Join(mpi.Bcast(ctx, inter, one(), []int{mpi.ProcNull, 1}[color]), inter.Barrier(ctx))
		wantError(err, mpi.ErrMismatch, "root ProcNull", fmt.Sprintf("counting the local group from rank %d", 2*color))
	},

	"a death in the local group": func(ctx context.Context, c *mpi.Comm) {
		inter := value(c.SplitInter(ctx, c.Rank()/2, 1-c.Rank()/2))
		switch c.Rank() {
		case 0:
			req := mpi.Irecv(inter, one(), mpi.AnySource, 0)
			value(mpi.Recv(ctx, c, one(), 1, 0))
			value(mpi.Recv(ctx, c, one(), 2, 0))
			must(c.Kill(ctx, 1))
			must(mpi.Send(ctx, c, one(), 2, 0))
			value(req.Wait(ctx))
		case 1:
			must(mpi.Send(ctx, c, one(), 0, 0))
			mpitest.Freeze(c)
		case 2:
			must(mpi.Send(ctx, c, one(), 0, 0))
			value(mpi.Recv(ctx, c, one(), 0, 0))
			must(mpi.Send(ctx, inter, one(), 0, 0))
		}
	},

	// The lower group gives up after ever longer times, so that some attempts end just as the upper arrives.
	"a group that gives up": func(ctx context.Context, c *mpi.Comm) {
		upper := c.Rank() / 2
		groups := value(c.Split(ctx, upper, 0))
		for round := range 40 {
			group := value(groups.Dup(ctx))
			must(c.Barrier(ctx))
			time.Sleep(time.Duration(upper) * time.Millisecond)
			attempt, cancel := context.WithTimeout(ctx, time.Duration(round*50+upper*20_000)*time.Microsecond)
			inter, err := group.IntercommCreate(attempt, 0, c, 2-2*upper, 7)
			cancel()
			if err == nil {
				err = inter.Barrier(ctx)
			}
			expect(err == nil || slices.ContainsFunc([]error{mpi.ErrCancelled, mpi.ErrBroken, mpi.ErrRevoked}, func(kind error) bool { return errors.Is(err, kind) }), "got %v", err)
		}
		must(c.Barrier(ctx))
		must(value(groups.IntercommCreate(ctx, 0, c, 2-2*upper, 7)).Barrier(ctx))
	},

	"a leader that is stopped for a while": func(ctx context.Context, c *mpi.Comm) {
		pid := value(mpi.BcastGob(ctx, c, os.Getpid(), 1))
		if c.Rank() == 1 {
			inter := value(c.Self().IntercommCreate(ctx, 0, c, 0, 7))
			wantError(inter.Barrier(ctx), mpi.ErrRevoked)
			return
		}
		rt, _ := rank.Unwrap(c)
		itsSide := pml.Envelope{Context: rank.Collectives(c).LeadersContext(), Peer: 1, Tag: 7}
		must(rt.Engine.Claim(ctx, itsSide, &coll.Untyped, -1).Err)
		must(syscall.Kill(pid, syscall.SIGSTOP))
		time.Sleep(100 * time.Millisecond)
		attempt, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
		defer cancel()
		_, err := c.Self().IntercommCreate(attempt, 0, c, 1, 7)
		must(syscall.Kill(pid, syscall.SIGCONT))
		wantError(err, context.DeadlineExceeded)
	},

	"the leaders' messages never match the program's": func(ctx context.Context, c *mpi.Comm) {
		other, got := 1-c.Rank(), []int{0}
		pending := mpi.Irecv(c, got, mpi.AnySource, mpi.AnyTag)
		must(value(c.Self().IntercommCreate(ctx, 0, c, other, 7)).Barrier(ctx))
		must(mpi.Send(ctx, c, []int{5}, other, 7))
		value(pending.Wait(ctx))
		equalSlices("the program's message", got, []int{5})
	},

	"a leader that hangs": func(ctx context.Context, c *mpi.Comm) {
		must(c.Barrier(ctx))
		if c.Rank() == 1 {
			mpitest.Freeze(c)
		}
		wantError(withShortTimeout(ctx, func(ctx context.Context) error { return errorOf(c.Self().IntercommCreate(ctx, 0, c, 1, 7)) }), context.DeadlineExceeded)
		must(c.Kill(ctx, 1))
	},

	"a death in an intercommunicator": func(ctx context.Context, world *mpi.Comm) {
		color := world.Rank() % 2
		inter := value(world.SplitInter(ctx, color, 1-color))
		value(world.Agree(ctx, true))
		if world.Rank() == 2 {
			mpitest.Kill(world)
		}
		wantError(inter.Barrier(ctx), mpi.ErrPeerFailed)
		survivors := value(inter.Shrink(ctx))
		equalSlices("Failed", inter.Failed(), [][]int{nil, {1}}[color])
		equalSlices("the survivors", value(mpi.AllgatherGob(ctx, survivors, world.Rank())), [][]int{{1, 3}, {0, 4}}[color])
	},
})
