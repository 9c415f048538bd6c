package jobs

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/rma"
)

// Views are checked against plain loops over the positions that they should have.

func TestViews(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp}, scaled(6, 4), "random views", "mistakes with views")
	runOn(t, []setup{mixedHosts, overRDMA, tcp.with("btl_tcp_eager_limit=64")}, 4, "random views")
	for i, params := range forcedAlgorithms {
		s := inProcess.with(params...)
		s.name = fmt.Sprint("forced", i)
		runOn(t, []setup{s}, 5, "random views")
	}
}

func TestViewsTakeLittleMemory(t *testing.T) {
	if raceDetectorOn() {
		t.Skip("the race detector allocates")
	}
	runOn(t, []setup{sm, tcp}, 2, "long views", "views in a steady state")
}

// forRandomSizes calls try for a number of seeds, on communicators of random sizes. All the ranks of one
// get the same random numbers.
func forRandomSizes(ctx context.Context, world *mpi.Comm, seeds int, try func(c *mpi.Comm, random *rand.Rand)) {
	for seed := range seeds {
		random := rand.New(rand.NewPCG(uint64(seed), 17))
		c := value(world.Split(ctx, world.Rank()/(1+random.IntN(world.Size())), 0))
		func() {
			defer func() {
				if cause := recover(); cause != nil {
					panic(fmt.Sprintf("seed %d on %d ranks: %v", seed, c.Size(), cause))
				}
			}()
			try(c, random)
		}()
		must(c.Free())
	}
}

// randomCount returns a number of elements that is usually small, and now and then takes a rendezvous.
func randomCount(random *rand.Rand) int {
	return random.IntN([]int{2, 30, 30, 3000, scaled(50_000, 9000)}[random.IntN(5)])
}

// randomLayout returns a layout of n distinct positions below 8n+8, and those positions.
func randomLayout(random *rand.Rand, n int) (l layout.Layout, positions []int) {
	switch random.IntN(6) {
	case 0:
		start := random.IntN(5)
		return layout.Range(start, n), tabulate(n, func(i int) int { return start + i })
	case 1:
		stride := 2 + random.IntN(3)
		return layout.Strided(n, 1, stride), tabulate(n, func(i int) int { return i * stride })
	case 2:
		positions = random.Perm(2 * n)[:n]
		return layout.Indexed(positions), positions
	case 3:
		var starts, lengths []int
		for at := 0; len(positions) < n; at += lengths[len(lengths)-1] + random.IntN(3) {
			starts, lengths = append(starts, at), append(lengths, min(1+random.IntN(40), n-len(positions)))
			positions = append(positions, tabulate(lengths[len(lengths)-1], func(i int) int { return at + i })...)
		}
		return layout.Blocks(starts, lengths), positions
	case 4: // a box of two columns, column by column, and then any element that is left
		rows := n / 2
		l = layout.Concat(layout.Subarray([]int{rows, 3}, []int{rows, 1}, []int{0, 1}).Repeat(2, 1), layout.Range(3*rows, n%2))
		return l, tabulate(n, func(i int) int {
			if i == 2*rows {
				return 3 * rows
			}
			return i%rows*3 + 1 + i/rows
		})
	}
	positions = random.Perm(n)
	l = layout.Strided(n, 1, 2).Shift(1).Select(layout.Indexed(positions))
	return l, tabulate(n, func(i int) int { return 2*positions[i] + 1 })
}

// A testView is a view, with its memory and a plain list of where its elements are.
type testView struct {
	mpi.View
	memory    []int64
	positions []int
}

// untouched is what memory holds between a view's elements.
const untouched = -1

// newTestView returns a random view that holds the given elements. Half of them are views of a field.
func newTestView(random *rand.Rand, elements []int64) testView {
	l, positions := randomLayout(random, len(elements))
	v := testView{positions: positions}
	if length := slices.Max(append(positions, 0)) + 1; random.IntN(2) == 0 {
		v.memory = slices.Repeat([]int64{untouched}, length)
		v.View = mpi.ViewOf(v.memory).Select(l)
	} else {
		pairs := slices.Repeat([][2]int64{{untouched, untouched}}, length)
		v.memory = unsafe.Slice(&pairs[0][0], 2*length)
		v.View = mpi.Field(pairs, func(p *[2]int64) *int64 { return &p[1] }).Select(l)
		v.positions = tabulate(len(positions), func(i int) int { return 2*positions[i] + 1 })
	}
	for i, position := range v.positions {
		v.memory[position] = elements[i]
	}
	return v
}

// emptyTestView returns a random view of n zeros.
func emptyTestView(random *rand.Rand, n int) testView { return newTestView(random, make([]int64, n)) }

// check checks that the view holds want, and that nothing else in its memory has changed.
func (v testView) check(what string, want []int64) {
	whole := slices.Repeat([]int64{untouched}, len(v.memory))
	for i, position := range v.positions {
		whole[position] = want[i]
	}
	equalSlices(what, v.memory, whole)
}

func viewsOf(list []testView) []mpi.View {
	return tabulate(len(list), func(i int) mpi.View { return list[i].View })
}

// sumOfNumbers returns the sums, over some ranks, of their first n elements.
func sumOfNumbers(ranks, n int) []int64 {
	return tabulate(n, func(i int) (sum int64) {
		for rank := range ranks {
			sum += number(rank, i)
		}
		return sum
	})
}

// A viewCase tries the calls on views once. Shared has the same random numbers on every rank, and own
// does not.
type viewCase struct {
	context.Context
	*mpi.Comm
	shared, own *rand.Rand
}

// either makes one of the two forms of a call.
func (t viewCase) either(blocking func() error, start func() mpi.Request) {
	if t.own.IntN(2) == 0 {
		must(blocking())
	} else {
		value(start().Wait(t))
	}
}

func (t viewCase) checkMessages() {
	n, next, previous := randomCount(t.shared), (t.Rank()+1)%t.Size(), (t.Rank()+t.Size()-1)%t.Size()
	out, in := newTestView(t.own, numbers(t.Rank(), 0, n)), emptyTestView(t.own, n)
	must(mpi.WaitAll(t, in.Irecv(t.Comm, previous, 0), out.Isend(t.Comm, next, 0)))
	in.check("a message", numbers(previous, 0, n))
}

// checkBcastAndReductions has some ranks pass slices where the others pass views.
func (t viewCase) checkBcastAndReductions() {
	c, n, root := t.Comm, randomCount(t.shared), t.shared.IntN(t.Size())
	mine, sums := numbers(t.Rank(), 0, n), sumOfNumbers(t.Size(), n)
	if t.own.IntN(4) == 0 {
		buf := slices.Clone(mine)
		must(mpi.Bcast(t, c, buf, root))
		equalSlices("Bcast", buf, numbers(root, 0, n))
		must(mpi.Reduce(t, c, mine, buf, mpi.Sum, root))
		expect(t.Rank() != root || slices.Equal(buf, sums), "Reduce")
		must(mpi.Allreduce(t, c, mine, buf, mpi.Sum))
		equalSlices("Allreduce", buf, sums)
		return
	}
	v := newTestView(t.own, mine)
	t.either(func() error { return v.Bcast(t, c, root) }, func() mpi.Request { return v.Ibcast(c, root) })
	v.check("View.Bcast", numbers(root, 0, n))

	send, recv := newTestView(t.own, mine), emptyTestView(t.own, n)
	t.either(func() error { return mpi.ReduceView(t, c, send.View, recv.View, mpi.Sum[int64], root) },
		func() mpi.Request { return mpi.IreduceView(c, send.View, recv.View, mpi.Sum[int64], root) })
	if t.Rank() == root {
		recv.check("ReduceView", sums)
	}
	send.check("ReduceView's send", mine)
	if t.own.IntN(2) == 0 {
		recv = send
	}
	t.either(func() error { return mpi.AllreduceView(t, c, send.View, recv.View, mpi.Sum[int64]) },
		func() mpi.Request { return mpi.IallreduceView(c, send.View, recv.View, mpi.Sum[int64]) })
	recv.check("AllreduceView", sums)
}

func (t viewCase) checkGathers() {
	c, me, root := t.Comm, t.Rank(), t.shared.IntN(t.Size())
	counts := tabulate(t.Size(), func(int) int { return randomCount(t.shared) / 2 })
	newList := func() []testView {
		return tabulate(t.Size(), func(rank int) testView { return emptyTestView(t.own, counts[rank]) })
	}
	mine, all := newTestView(t.own, numbers(me, 0, counts[me])), newList()
	t.either(func() error { return mpi.Gatherw(t, c, mine.View, viewsOf(all), root) },
		func() mpi.Request { return mpi.Igatherw(c, mine.View, viewsOf(all), root) })
	back := emptyTestView(t.own, counts[me])
	t.either(func() error { return mpi.Scatterw(t, c, viewsOf(all), back.View, root) },
		func() mpi.Request { return mpi.Iscatterw(c, viewsOf(all), back.View, root) })
	back.check("Gatherw and Scatterw", numbers(me, 0, counts[me]))

	all = newList()
	if t.own.IntN(2) == 0 {
		all[me] = mine
	}
	t.either(func() error { return mpi.Allgatherw(t, c, mine.View, viewsOf(all)) },
		func() mpi.Request { return mpi.Iallgatherw(c, mine.View, viewsOf(all)) })
	for rank, v := range all {
		v.check("Allgatherw", numbers(rank, 0, counts[rank]))
	}
}

func (t viewCase) checkAlltoallw() {
	c, me, inPlace := t.Comm, t.Rank(), t.shared.IntN(3) == 0
	lengths := tabulate(t.Size()*t.Size(), func(int) int { return randomCount(t.shared) / 2 })
	count := func(from, to int) int {
		if inPlace {
			from, to = min(from, to), max(from, to)
		}
		return lengths[from*t.Size()+to]
	}
	send := tabulate(t.Size(), func(to int) testView { return newTestView(t.own, numbers(me, to, count(me, to))) })
	recv := send
	if !inPlace {
		recv = tabulate(t.Size(), func(from int) testView { return emptyTestView(t.own, count(from, me)) })
	}
	t.either(func() error { return mpi.Alltoallw(t, c, viewsOf(send), viewsOf(recv)) },
		func() mpi.Request { return mpi.Ialltoallw(c, viewsOf(send), viewsOf(recv)) })
	for from, v := range recv {
		v.check("Alltoallw", numbers(from, me, count(from, me)))
	}
}

// checkOneSided has each rank work on the next rank's part of a window.
func (t viewCase) checkOneSided() {
	n := randomCount(t.shared)
	target, positions := randomLayout(t.shared, n)
	var w *rma.Window[int64]
	if t.shared.IntN(2) == 0 {
		w = value(rma.AllocWindow[int64](t, t.Comm, 8*n+8))
	} else {
		w = value(rma.BindWindow(t, t.Comm, make([]int64, 8*n+8)))
	}
	mine, r := numbers(t.Rank(), 0, n), w.At((t.Rank()+1)%t.Size())
	times := func(factor int64) []int64 { return tabulate(n, func(i int) int64 { return factor * mine[i] }) }
	src, before, after := newTestView(t.own, mine), emptyTestView(t.own, n), emptyTestView(t.own, n)
	must(errors.Join(rma.PutView(r, src.View, target), r.Flush(t)))
	must(rma.AccumulateView(r, src.View, target, mpi.Sum))
	must(errors.Join(rma.GetAccumulateView(r, src.View, before.View, target, mpi.Sum), r.FlushLocal(t)))
	before.check("GetAccumulateView", times(2))
	must(errors.Join(rma.GetView(r, after.View, target), w.Fence(t)))
	after.check("GetView", times(3))

	want := make([]int64, len(w.Data()))
	for i, position := range positions {
		want[position] = 3 * number((t.Rank()+t.Size()-1)%t.Size(), i)
	}
	equalSlices("the window", w.Data(), want)
	must(w.Free(t))
}

var _ = defineScenarios(map[string]scenario{
	"random views": func(ctx context.Context, world *mpi.Comm) {
		forRandomSizes(ctx, world, scaled(10, 4), func(c *mpi.Comm, random *rand.Rand) {
			t := viewCase{ctx, c, random, rand.New(rand.NewPCG(random.Uint64(), uint64(c.Rank())))}
			for range 2 { // the communicator gets its shared area on the way
				t.checkMessages()
				t.checkBcastAndReductions()
				t.checkGathers()
				t.checkAlltoallw()
			}
			t.checkOneSided()
		})
	},

	"mistakes with views": func(ctx context.Context, world *mpi.Comm) {
		c, buf := world.Self(), []int{10, 11, 12}
		type record struct {
			Name string
			Mass float64
		}
		records := []record{{"a", 1}, {"b", 2}}
		for phrase, bad := range map[string]mpi.View{
			"position 3, but there are only 3": mpi.Indexed(buf, []int{3}),
			"indexes[0] is -1":                 mpi.Indexed(buf, []int{-1}),
			"2 starts and 1 lengths":           mpi.Blocks(buf, two(), one()),
			"position 2, but there are only 2": mpi.Strided(buf, 2, 1, 2).Select(layout.Range(1, 2)),
			"holds a pointer":                  mpi.Field(records, func(r *record) *string { return &r.Name }),
			"within the struct":                mpi.Field(records, func(*record) *float64 { return &records[1].Mass }),
			"function that chooses":            mpi.Field[record, int](records, nil),
			"the count is -1":                  mpi.ViewOf(buf).Select(layout.Concat(first, first.Repeat(-1, 1)).Shift(1)),
		} {
			wantError(bad.Send(ctx, c, 0, 0), mpi.ErrInvalidArgument, phrase)
			wantError(mpi.Alltoallw(ctx, c, []mpi.View{bad}, views(1)), mpi.ErrInvalidArgument, "send[0]", phrase)
		}

		// A view may repeat elements, and so be longer than its slice, but cannot then be written to.
		repeats, got := mpi.Indexed(buf, []int{2, 0, 2, 2, 1}), make([]int, 5)
		must(mpi.WaitAll(ctx, mpi.Irecv(c, got, 0, 0), repeats.Isend(c, 0, 0)))
		equalSlices("repeats", got, []int{12, 10, 12, 12, 11})
		wantError(errorOf(repeats.Recv(ctx, c, 0, 0)), mpi.ErrInvalidArgument, "same position twice")
		masses := mpi.Field(records, func(r *record) *float64 { return &r.Mass })
		must(mpi.AllreduceView(ctx, world, masses, masses, mpi.Sum[float64]))
		equal(records[1], record{"b", float64(2 * world.Size())})
		wantError(mpi.AllreduceView(ctx, c, masses, masses, mpi.Sum[int]), mpi.ErrInvalidArgument, "float64", "int64")
		wantError(mpi.AllreduceView(ctx, c, mpi.ViewOf(buf[:2]), mpi.ViewOf(buf[1:]), mpi.Sum[int]), mpi.ErrInvalidArgument, "overlap")
		wantError(mpi.Gatherw(ctx, c, masses, views(1), 0), mpi.ErrInvalidArgument, "sends itself 2 elements of float64")
		wantError(mpi.Gatherw(ctx, c, masses, nil, 0), mpi.ErrInvalidArgument, "recv has 0 views for 1 ranks")

		w := value(rma.AllocWindow[int](ctx, c, 3))
		wantError(rma.PutView(w.At(0), view(), layout.Range(3, 1)), rma.ErrOutOfRange, "position 3")
		wantError(rma.PutView(w.At(0), view(), layout.Range(0, 2)), mpi.ErrInvalidArgument, "1 elements")
		wantError(rma.PutView(w.At(0), masses, layout.Range(0, 2)), mpi.ErrTypeMismatch, "float64")
		wantError(rma.PutView(w.At(0), mpi.ViewOf(two()), first.Repeat(2, 0)), mpi.ErrInvalidArgument, "same position twice")
		must(errors.Join(rma.AccumulateView(w.At(0), repeats, layout.Indexed([]int{1, 1, 0, 1, 2}), mpi.Sum), w.Fence(ctx)))
		equalSlices("accumulated repeats", w.Data(), []int{12, 34, 11})
		must(w.Free(ctx))

		// Each pair of ranks has a type of its own, and one pair may disagree about it.
		for _, test := range []struct {
			sent mpi.View
			want string
		}{
			{mpi.ViewOf([]float32{1}), ""},
			{mpi.ViewOf([]int32{1}), "rank 0 called Alltoallw(float32) but rank 1 called Alltoallw(int32)"},
			{mpi.ViewOf([]float32{1, 2}), "rank 1 called Alltoallw(8 bytes)"},
		} {
			c := value(world.Dup(ctx))
			send, recv := make([]mpi.View, c.Size()), make([]mpi.View, c.Size())
			switch c.Rank() {
			case 0:
				recv[1], recv[2] = mpi.ViewOf([]float32{0}), view()
			case 1:
				send[0] = test.sent
			case 2:
				send[0] = view()
			}
			if err := mpi.Alltoallw(ctx, c, send, recv); test.want == "" {
				must(err)
			} else if c.Rank() == 0 {
				wantError(err, mpi.ErrMismatch, test.want)
			}
			wantError(c.Barrier(ctx), map[bool]error{false: mpi.ErrMismatch}[test.want == ""])
			must(world.Barrier(ctx))
		}
	},

	"long views": func(ctx context.Context, c *mpi.Comm) {
		const n = 1 << 21
		buf := slices.Repeat([]int64{int64(c.Rank())}, 4*n)
		columns := tabulate(4, func(i int) mpi.View { return mpi.Strided(buf[i:], n, 1, 4) })
		w := value(rma.BindWindow(ctx, c, make([]int64, 2*n)))
		peer, everyOther := w.At(1-c.Rank()), layout.Strided(n, 1, 2)
		bytes := allocated(func() {
			must(columns[0].Bcast(ctx, c, 1))
			must(mpi.Alltoallw(ctx, c, columns[:2], columns[2:]))
			must(errors.Join(rma.PutView(peer, columns[3], everyOther), w.Fence(ctx), rma.GetView(peer, columns[1], everyOther), w.Free(ctx)))
		})
		expect(bytes < 8<<20, "allocated %d bytes for views of 16 MiB", bytes)
		equalSlices("the end", buf[len(buf)-4:], []int64{1, 1, 1 - int64(c.Rank()), 1})
	},

	"views in a steady state": func(ctx context.Context, c *mpi.Comm) {
		peer, buf := 1-c.Rank(), make([]int, 4000)
		scattered := layout.Indexed(rand.Perm(1000))
		parts := tabulate(4, func(i int) mpi.View { return mpi.ViewOf(buf[1000*i:]).Select(scattered) })
		allocatesNothing("messages", func() { must(mpi.WaitAll(ctx, parts[0].Irecv(c, peer, 0), parts[1].Isend(c, peer, 0))) })
		allocatesNothing("collectives", func() {
			must(errors.Join(parts[0].Bcast(ctx, c, 0), mpi.AllreduceView(ctx, c, parts[0], parts[1], mpi.Sum[int]), mpi.Alltoallw(ctx, c, parts[:2], parts[2:])))
		})
		exchange := mpi.AlltoallwInit(c, parts[:2], parts[2:])
		allocatesNothing("a persistent collective", func() { value(exchange.Start().Wait(ctx)) })
		for _, w := range []*rma.Window[int]{value(rma.AllocWindow[int](ctx, c, 1000)), value(rma.BindWindow(ctx, c, make([]int, 1000)))} {
			allocatesNothing("one-sided calls", func() {
				must(rma.GetAccumulateView(w.At(peer), parts[0], parts[1], scattered, mpi.Sum))
				value(rma.FetchAndOp(ctx, w.At(peer), 1, 0, mpi.Max))
				value(rma.Rget(w.At(peer), buf[3000:], 0).Wait(ctx))
			})
			must(w.Free(ctx))
		}
	},
})
