package jobs

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
	"github.com/gorun-mpi/mpi/npy"
	"github.com/gorun-mpi/mpi/rma"
)

func TestEveryCallWithInvalidHandles(t *testing.T) {
	runOn(t, []setup{inProcess, sm, tcp}, 2, "every call with invalid handles")
}

func TestCallsThatEndTheProcess(t *testing.T) {
	for name := range exitingCalls {
		for _, state := range []string{"nil", "freed", "finalized"} {
			t.Run(name+","+state, func(t *testing.T) {
				t.Parallel()
				output, err := sm.command(t, 1, name+","+state).CombinedOutput()
				if err == nil || strings.Contains(string(output), "panic") {
					t.Errorf("%v\n%s", err, output)
				}
			})
		}
	}
}

func TestEveryCallIsInTheTable(t *testing.T) {
	exported := slices.Concat(exportedCalls("../..", ""), exportedCalls("../../rma", "rma."),
		exportedCalls("../../mpiio", "mpiio."), exportedCalls("../../npy", "npy."))
	tried := slices.Collect(maps.Keys(exitingCalls))
	for _, group := range everyCall {
		tried = slices.AppendSeq(tried, maps.Keys(group.calls))
	}
	for _, name := range exported {
		if !slices.Contains(tried, name) {
			t.Errorf("%s is missing from everyCall", name)
		}
	}
	for _, name := range tried {
		if !slices.Contains(exported, name) {
			t.Errorf("%s is not an exported call", name)
		}
	}
}

// exportedCalls returns a package's functions, and its methods as Type.Method.
func exportedCalls(dir, prefix string) (names []string) {
	for _, path := range value(filepath.Glob(dir + "/*.go")) {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		for _, decl := range value(parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)).Decls {
			f, ok := decl.(*ast.FuncDecl)
			if !ok || !f.Name.IsExported() {
				continue
			}
			name := f.Name.Name
			if f.Recv != nil {
				for node := range ast.Preorder(f.Recv.List[0].Type) {
					if receiver, ok := node.(*ast.Ident); ok {
						name = receiver.Name + "." + name
						break
					}
				}
			}
			if ast.IsExported(name) {
				names = append(names, prefix+name)
			}
		}
	}
	return names
}

// handles holds one handle of every kind that a call can be made on, and the context for the calls.
type handles struct {
	context.Context
	c                *mpi.Comm
	peer             int
	grid             *mpi.Cart
	group            mpi.Group
	message          *mpi.Message
	requests         []mpi.Request // unfinished receives; see request
	allocated, bound *rma.Segment[int]
	remote           *rma.Remote[int]
	window           *rma.Window[int]
	lock             *rma.Lock
	memory           []int
	graph            *mpi.Graph
	inter            *mpi.Comm
	psend            *mpi.PartitionedSend
	precv            *mpi.PartitionedRecv
	file             *mpiio.File
}

func liveHandles(ctx context.Context, world *mpi.Comm) *handles {
	c := value(world.Dup(ctx))
	h := &handles{
		Context: ctx, c: c, peer: (c.Rank() + 1) % c.Size(), grid: value(c.CartCreate(ctx, []int{0}, nil)), group: c.Group(),
		allocated: value(rma.Alloc[int](c, 1, 1)), bound: value(rma.Bind(c, 2, []int{0})),
		window: value(rma.AllocWindow[int](ctx, c, 1)), memory: value(mpi.Alloc[int](c, 1)),
	}
	h.remote, h.lock = h.window.At(h.peer), value(h.window.Lock(ctx, rma.Shared, h.peer))
	must(mpi.Send(ctx, c, []int{0}, h.peer, 0))
	h.message = value(mpi.Mprobe(ctx, c, mpi.AnySource, 0))
	h.graph = value(c.DistGraphCreateAdjacent(ctx, []int{h.peer}, []int{h.peer}))
	h.inter = value(c.Dup(ctx))
	if c.Size() > 1 {
		h.inter = value(h.inter.SplitInter(ctx, c.Rank(), h.peer))
	}
	h.psend, h.precv = mpi.PsendInit(c, one(), 1, h.peer, 0), mpi.PrecvInit(c, one(), 1, h.peer, 0)
	h.file = value(mpiio.Open(ctx, c, os.DevNull, os.O_RDWR))
	for range 16 {
		h.requests = append(h.requests, mpi.Irecv(c, []int{0}, h.peer, 9))
	}
	return h
}

func freedHandles(ctx context.Context, world *mpi.Comm) *handles {
	h := liveHandles(ctx, world)
	for _, r := range h.requests {
		must(errors.Join(r.Cancel(), r.Free()))
	}
	must(errors.Join(h.message.Discard(), h.lock.Unlock(ctx), h.window.Free(ctx), h.allocated.Delete(ctx), h.bound.Unbind(ctx), h.grid.Free(), h.c.Free()))
	must(errors.Join(h.graph.Free(), h.inter.Free(), h.file.Close(ctx)))
	return h
}

func finalizedHandles(ctx context.Context, world *mpi.Comm) *handles {
	h := liveHandles(ctx, world)
	for range 10 { // enough for the communicator to get a shared area
		must(h.c.Barrier(ctx))
	}
	freed := value(world.Dup(ctx))
	must(freed.Free())
	must(freed.Finalize(ctx))
	return h
}

func nilHandles(ctx context.Context, _ *mpi.Comm) *handles { return &handles{Context: ctx} }

func zeroHandles(ctx context.Context, _ *mpi.Comm) *handles {
	return &handles{
		Context: ctx, c: new(mpi.Comm), grid: new(mpi.Cart), message: new(mpi.Message), allocated: new(rma.Segment[int]),
		bound: new(rma.Segment[int]), remote: new(rma.Remote[int]), window: new(rma.Window[int]), lock: new(rma.Lock),
		graph: new(mpi.Graph), inter: new(mpi.Comm), psend: new(mpi.PartitionedSend), precv: new(mpi.PartitionedRecv), file: new(mpiio.File),
	}
}

// request returns a request that no call has been given yet, or the zero Request if none is left.
func (h *handles) request() (r mpi.Request) {
	if len(h.requests) > 0 {
		r, h.requests = h.requests[0], h.requests[1:]
	}
	return r
}

func (h *handles) wait(r mpi.Request) error { return errorOf(r.Wait(h)) }

// Arguments that would be right for two live ranks.
func one() []int     { return []int{1} }
func two() []int     { return []int{1, 1} }
func view() mpi.View { return mpi.Strided(one(), 1, 1, 1) }

func views(n int) []mpi.View { return tabulate(n, func(int) mpi.View { return view() }) }

// first is the layout of one element.
var first = layout.Range(0, 1)

// errorOfThree returns only the error of a call that has three results.
func errorOfThree[A, B any](_ A, _ B, err error) error { return err }

// errorUnless turns a check into an error, for the calls that return no error of their own.
func errorUnless(ok bool) error {
	if !ok {
		return errors.New("the result is wrong")
	}
	return nil
}

func reduceWith[T any](h *handles, op func() mpi.Op[T]) error {
	return errorOf(mpi.AllreduceValue(h, h.c, *new(T), op))
}

// errTestedElsewhere marks a case in everyCall to skip, because the call would succeed and finalize
// the rank. finalizedHandles makes that call.
var errTestedElsewhere = errors.New("see finalizedHandles")

type calls map[string]func(h *handles) error

// everyCall lists the exported calls, in groups by the error that they must return in three cases:
// after Finalize, with freed handles, and with missing (nil or zero) handles.
var everyCall = []struct {
	finalized, freed, missing error
	calls                     calls
}{
	{mpi.ErrFinalized, mpi.ErrInvalidArgument, mpi.ErrInvalidArgument, calls{
		"Send":     func(h *handles) error { return mpi.Send(h, h.c, one(), h.peer, 0) },
		"Ssend":    func(h *handles) error { return mpi.Ssend(h, h.c, one(), mpi.ProcNull, 0) },
		"Recv":     func(h *handles) error { return errorOf(mpi.Recv(h, h.c, one(), h.peer, 0)) },
		"Sendrecv": func(h *handles) error { return errorOf(mpi.Sendrecv(h, h.c, one(), h.peer, 0, one(), h.peer, 0)) },
		"Isend":    func(h *handles) error { return h.wait(mpi.Isend(h.c, one(), h.peer, 0)) },
		"Issend":   func(h *handles) error { return mpi.WaitAll(h, mpi.Request{}, mpi.Issend(h.c, one(), h.peer, 0)) },
		"Irecv": func(h *handles) error {
			return errorOfThree(mpi.WaitAny(h, mpi.Request{}, mpi.Irecv(h.c, one(), h.peer, 0)))
		},
		"IsendTracked": func(h *handles) error {
			sent, delivered := mpi.IsendTracked(h.c, one(), h.peer, 0)
			return errors.Join(h.wait(sent), errorOfThree(delivered.Test()))
		},
		"Probe":            func(h *handles) error { return errorOf(mpi.Probe[int](h, h.c, h.peer, 0)) },
		"Iprobe":           func(h *handles) error { return errorOfThree(mpi.Iprobe[int](h.c, h.peer, 0)) },
		"Mprobe":           func(h *handles) error { return errorOf(mpi.Mprobe(h, h.c, h.peer, 0)) },
		"Improbe":          func(h *handles) error { return errorOf(mpi.Improbe(h.c, h.peer, 0)) },
		"RecvAlloc":        func(h *handles) error { return errorOfThree(mpi.RecvAlloc[int](h, h.c, h.peer, 0)) },
		"RecvMany":         func(h *handles) error { return errorOf(mpi.RecvMany(h, h.c, one(), make([]mpi.Status, 1), h.peer, 0)) },
		"SendGob":          func(h *handles) error { return mpi.SendGob(h, h.c, "", h.peer, 0) },
		"RecvGob":          func(h *handles) error { return errorOfThree(mpi.RecvGob[string](h, h.c, h.peer, 0)) },
		"SendInit":         func(h *handles) error { return h.wait(mpi.SendInit(h.c, one(), h.peer, 0).Start()) },
		"RecvInit":         func(h *handles) error { return h.wait(mpi.RecvInit(h.c, one(), h.peer, 0).Start()) },
		"Persistent.Start": func(h *handles) error { return h.wait(mpi.RecvInit(h.c, one(), mpi.ProcNull, 0).Start()) },
		"StartAll":         func(h *handles) error { return h.wait(mpi.StartAll(nil, mpi.SendInit(h.c, one(), h.peer, 0))[0]) },
		"Strided":          func(h *handles) error { return mpi.Strided(two(), 2, 1, 1).Send(h, h.c, h.peer, 0) },
		"Subarray":         func(h *handles) error { return mpi.Subarray(two(), []int{2}, one(), one()).Send(h, h.c, h.peer, 0) },
		"View.Send":        func(h *handles) error { return view().Send(h, h.c, h.peer, 0) },
		"View.Recv":        func(h *handles) error { return errorOf(view().Recv(h, h.c, h.peer, 0)) },
		"View.Isend":       func(h *handles) error { return h.wait(view().Isend(h.c, h.peer, 0)) },
		"View.Irecv":       func(h *handles) error { return h.wait(view().Irecv(h.c, h.peer, 0)) },
		"View.SendInit":    func(h *handles) error { return h.wait(view().SendInit(h.c, h.peer, 0).Start()) },
		"View.RecvInit":    func(h *handles) error { return h.wait(view().RecvInit(h.c, h.peer, 0).Start()) },

		"Comm.Barrier":      func(h *handles) error { return h.c.Barrier(h) },
		"Bcast":             func(h *handles) error { return mpi.Bcast(h, h.c, one(), 0) },
		"Gather":            func(h *handles) error { return mpi.Gather(h, h.c, one(), two(), 0) },
		"Gatherv":           func(h *handles) error { return mpi.Gatherv(h, h.c, one(), two(), two(), nil, 0) },
		"Scatter":           func(h *handles) error { return mpi.Scatter(h, h.c, two(), one(), 0) },
		"Scatterv":          func(h *handles) error { return mpi.Scatterv(h, h.c, two(), two(), nil, one(), 0) },
		"Allgather":         func(h *handles) error { return mpi.Allgather(h, h.c, one(), two()) },
		"Allgatherv":        func(h *handles) error { return mpi.Allgatherv(h, h.c, one(), two(), two(), nil) },
		"Alltoall":          func(h *handles) error { return mpi.Alltoall(h, h.c, two(), two()) },
		"Alltoallv":         func(h *handles) error { return mpi.Alltoallv(h, h.c, two(), two(), nil, two(), two(), nil) },
		"Reduce":            func(h *handles) error { return mpi.Reduce(h, h.c, one(), one(), mpi.Sum, 0) },
		"Allreduce":         func(h *handles) error { return mpi.Allreduce(h, h.c, one(), one(), mpi.Sum) },
		"AllreduceValue":    func(h *handles) error { return errorOf(mpi.AllreduceValue(h, h.c, 1, mpi.Sum)) },
		"ReduceScatter":     func(h *handles) error { return mpi.ReduceScatter(h, h.c, two(), one(), mpi.Sum) },
		"ReduceScatterv":    func(h *handles) error { return mpi.ReduceScatterv(h, h.c, two(), one(), two(), mpi.Sum) },
		"Scan":              func(h *handles) error { return mpi.Scan(h, h.c, one(), one(), mpi.Sum) },
		"Exscan":            func(h *handles) error { return mpi.Exscan(h, h.c, one(), one(), mpi.Sum) },
		"NeighborAllgather": func(h *handles) error { return mpi.NeighborAllgather(h, h.grid, one(), two()) },
		"NeighborAlltoall":  func(h *handles) error { return mpi.NeighborAlltoall(h, h.grid, two(), two()) },
		"GathervAlloc":      func(h *handles) error { return errorOfThree(mpi.GathervAlloc(h, h.c, one(), 0)) },
		"ScattervAlloc":     func(h *handles) error { return errorOf(mpi.ScattervAlloc(h, h.c, two(), two(), 0)) },
		"AllgathervAlloc":   func(h *handles) error { return errorOfThree(mpi.AllgathervAlloc(h, h.c, one())) },
		"AlltoallvAlloc":    func(h *handles) error { return errorOfThree(mpi.AlltoallvAlloc[int](h, h.c, nil, nil)) },
		"BcastGob":          func(h *handles) error { return errorOf(mpi.BcastGob(h, h.c, "", 0)) },
		"GatherGob":         func(h *handles) error { return errorOf(mpi.GatherGob(h, h.c, "", 0)) },

		"Comm.Ibarrier":      func(h *handles) error { return h.wait(h.c.Ibarrier()) },
		"Ibcast":             func(h *handles) error { return h.wait(mpi.Ibcast(h.c, one(), 0)) },
		"Igather":            func(h *handles) error { return h.wait(mpi.Igather(h.c, one(), two(), 0)) },
		"Igatherv":           func(h *handles) error { return h.wait(mpi.Igatherv(h.c, one(), two(), two(), nil, 0)) },
		"Iscatter":           func(h *handles) error { return h.wait(mpi.Iscatter(h.c, two(), one(), 0)) },
		"Iscatterv":          func(h *handles) error { return h.wait(mpi.Iscatterv(h.c, two(), two(), nil, one(), 0)) },
		"Iallgather":         func(h *handles) error { return h.wait(mpi.Iallgather(h.c, one(), two())) },
		"Iallgatherv":        func(h *handles) error { return h.wait(mpi.Iallgatherv(h.c, one(), two(), two(), nil)) },
		"Ialltoall":          func(h *handles) error { return h.wait(mpi.Ialltoall(h.c, two(), two())) },
		"Ialltoallv":         func(h *handles) error { return h.wait(mpi.Ialltoallv(h.c, two(), two(), nil, two(), two(), nil)) },
		"Ireduce":            func(h *handles) error { return h.wait(mpi.Ireduce(h.c, one(), one(), mpi.Sum, 0)) },
		"Iallreduce":         func(h *handles) error { return h.wait(mpi.Iallreduce(h.c, one(), one(), mpi.Sum)) },
		"IreduceScatter":     func(h *handles) error { return h.wait(mpi.IreduceScatter(h.c, two(), one(), mpi.Sum)) },
		"IreduceScatterv":    func(h *handles) error { return h.wait(mpi.IreduceScatterv(h.c, two(), one(), two(), mpi.Sum)) },
		"Iscan":              func(h *handles) error { return h.wait(mpi.Iscan(h.c, one(), one(), mpi.Sum)) },
		"Iexscan":            func(h *handles) error { return h.wait(mpi.Iexscan(h.c, one(), one(), mpi.Sum)) },
		"IneighborAllgather": func(h *handles) error { return h.wait(mpi.IneighborAllgather(h.grid, one(), two())) },
		"IneighborAlltoall":  func(h *handles) error { return h.wait(mpi.IneighborAlltoall(h.grid, two(), two())) },

		"Sum":              func(h *handles) error { return reduceWith(h, mpi.Sum[int]) },
		"Prod":             func(h *handles) error { return reduceWith(h, mpi.Prod[int]) },
		"Min":              func(h *handles) error { return reduceWith(h, mpi.Min[int]) },
		"Max":              func(h *handles) error { return reduceWith(h, mpi.Max[int]) },
		"BitAnd":           func(h *handles) error { return reduceWith(h, mpi.BitAnd[int]) },
		"BitOr":            func(h *handles) error { return reduceWith(h, mpi.BitOr[int]) },
		"BitXor":           func(h *handles) error { return reduceWith(h, mpi.BitXor[int]) },
		"Replace":          func(h *handles) error { return reduceWith(h, mpi.Replace[int]) },
		"LogicalAnd":       func(h *handles) error { return reduceWith(h, mpi.LogicalAnd[bool]) },
		"LogicalOr":        func(h *handles) error { return reduceWith(h, mpi.LogicalOr[bool]) },
		"LogicalXor":       func(h *handles) error { return reduceWith(h, mpi.LogicalXor[bool]) },
		"MinLoc":           func(h *handles) error { return reduceWith(h, mpi.MinLoc[int]) },
		"MaxLoc":           func(h *handles) error { return reduceWith(h, mpi.MaxLoc[int]) },
		"NewOp":            func(h *handles) error { return reduceWith(h, mpi.NewOp[int](nil)) },
		"NewCommutativeOp": func(h *handles) error { return reduceWith(h, mpi.NewCommutativeOp[int](nil)) },

		"Comm.Dup":         func(h *handles) error { return errorOf(h.c.Dup(h)) },
		"Comm.Split":       func(h *handles) error { return errorOf(h.c.Split(h, 0, 0)) },
		"Comm.SplitByHost": func(h *handles) error { return errorOf(h.c.SplitByHost(h)) },
		"Comm.Create":      func(h *handles) error { return errorOf(h.c.Create(h, h.group)) },
		"Comm.CartCreate":  func(h *handles) error { return errorOf(h.c.CartCreate(h, []int{0}, nil)) },
		"Cart.Sub":         func(h *handles) error { return errorOf(h.grid.Sub(h, true)) },
		"Comm.Free":        func(h *handles) error { return h.c.Free() },
		"Comm.Revoke":      func(h *handles) error { return h.c.Revoke() },
		"Comm.Agree":       func(h *handles) error { return errorOf(h.c.Agree(h, true)) },
		"Comm.Shrink":      func(h *handles) error { return errorOf(h.c.Shrink(h)) },

		"Comm.BarrierInit": func(h *handles) error { return h.wait(h.c.BarrierInit().Start()) },
		"BcastInit":        func(h *handles) error { return h.wait(mpi.BcastInit(h.c, one(), 0).Start()) },
		"GatherInit":       func(h *handles) error { return h.wait(mpi.GatherInit(h.c, one(), two(), 0).Start()) },
		"GathervInit":      func(h *handles) error { return h.wait(mpi.GathervInit(h.c, one(), two(), two(), nil, 0).Start()) },
		"ScatterInit":      func(h *handles) error { return h.wait(mpi.ScatterInit(h.c, two(), one(), 0).Start()) },
		"ScattervInit":     func(h *handles) error { return h.wait(mpi.ScattervInit(h.c, two(), two(), nil, one(), 0).Start()) },
		"AllgatherInit":    func(h *handles) error { return h.wait(mpi.AllgatherInit(h.c, one(), two()).Start()) },
		"AllgathervInit":   func(h *handles) error { return h.wait(mpi.AllgathervInit(h.c, one(), two(), two(), nil).Start()) },
		"AlltoallInit":     func(h *handles) error { return h.wait(mpi.AlltoallInit(h.c, two(), two()).Start()) },
		"AlltoallvInit": func(h *handles) error {
			return h.wait(mpi.AlltoallvInit(h.c, two(), two(), nil, two(), two(), nil).Start())
		},
		"AlltoallwInit":     func(h *handles) error { return h.wait(mpi.AlltoallwInit(h.c, views(2), views(2)).Start()) },
		"ReduceInit":        func(h *handles) error { return h.wait(mpi.ReduceInit(h.c, one(), one(), mpi.Sum, 0).Start()) },
		"AllreduceInit":     func(h *handles) error { return h.wait(mpi.AllreduceInit(h.c, one(), one(), mpi.Sum).Start()) },
		"ReduceScatterInit": func(h *handles) error { return h.wait(mpi.ReduceScatterInit(h.c, two(), one(), mpi.Sum).Start()) },
		"ReduceScattervInit": func(h *handles) error {
			return h.wait(mpi.ReduceScattervInit(h.c, two(), one(), two(), mpi.Sum).Start())
		},
		"ScanInit":   func(h *handles) error { return h.wait(mpi.ScanInit(h.c, one(), one(), mpi.Sum).Start()) },
		"ExscanInit": func(h *handles) error { return h.wait(mpi.ExscanInit(h.c, one(), one(), mpi.Sum).Start()) },

		"NeighborAllgatherv":  func(h *handles) error { return mpi.NeighborAllgatherv(h, h.graph, one(), one(), nil, nil) },
		"IneighborAllgatherv": func(h *handles) error { return h.wait(mpi.IneighborAllgatherv(h.graph, one(), one(), nil, nil)) },
		"NeighborAllgathervInit": func(h *handles) error {
			return h.wait(mpi.NeighborAllgathervInit(h.graph, one(), one(), nil, nil).Start())
		},
		"NeighborAlltoallv": func(h *handles) error { return mpi.NeighborAlltoallv(h, h.graph, one(), nil, nil, one(), nil, nil) },
		"IneighborAlltoallv": func(h *handles) error {
			return h.wait(mpi.IneighborAlltoallv(h.graph, one(), nil, nil, one(), nil, nil))
		},
		"NeighborAlltoallvInit": func(h *handles) error {
			return h.wait(mpi.NeighborAlltoallvInit(h.graph, one(), nil, nil, one(), nil, nil).Start())
		},
		"NeighborAlltoallw":            func(h *handles) error { return mpi.NeighborAlltoallw(h, h.graph, views(1), views(1)) },
		"IneighborAlltoallw":           func(h *handles) error { return h.wait(mpi.IneighborAlltoallw(h.graph, views(1), views(1))) },
		"NeighborAlltoallwInit":        func(h *handles) error { return h.wait(mpi.NeighborAlltoallwInit(h.graph, views(1), views(1)).Start()) },
		"NeighborAlltoallvAlloc":       func(h *handles) error { return errorOfThree(mpi.NeighborAlltoallvAlloc(h, h.graph, one(), one())) },
		"SparseExchange":               func(h *handles) error { return errorOf(mpi.SparseExchange(h, h.c, map[int][]int{h.peer: one()})) },
		"Comm.DistGraphCreate":         func(h *handles) error { return errorOf(h.c.DistGraphCreate(h, nil)) },
		"Comm.DistGraphCreateAdjacent": func(h *handles) error { return errorOf(h.c.DistGraphCreateAdjacent(h, nil, nil)) },

		"Gatherw":        func(h *handles) error { return mpi.Gatherw(h, h.c, view(), views(2), 0) },
		"Igatherw":       func(h *handles) error { return h.wait(mpi.Igatherw(h.c, view(), views(2), 0)) },
		"Scatterw":       func(h *handles) error { return mpi.Scatterw(h, h.c, views(2), view(), 0) },
		"Iscatterw":      func(h *handles) error { return h.wait(mpi.Iscatterw(h.c, views(2), view(), 0)) },
		"Allgatherw":     func(h *handles) error { return mpi.Allgatherw(h, h.c, view(), views(2)) },
		"Iallgatherw":    func(h *handles) error { return h.wait(mpi.Iallgatherw(h.c, view(), views(2))) },
		"Alltoallw":      func(h *handles) error { return mpi.Alltoallw(h, h.c, views(2), views(2)) },
		"Ialltoallw":     func(h *handles) error { return h.wait(mpi.Ialltoallw(h.c, views(2), views(2))) },
		"ReduceView":     func(h *handles) error { return mpi.ReduceView(h, h.c, view(), view(), mpi.Sum[int], 0) },
		"IreduceView":    func(h *handles) error { return h.wait(mpi.IreduceView(h.c, view(), view(), mpi.Sum[int], 0)) },
		"AllreduceView":  func(h *handles) error { return mpi.AllreduceView(h, h.c, view(), view(), mpi.Sum[int]) },
		"IallreduceView": func(h *handles) error { return h.wait(mpi.IallreduceView(h.c, view(), view(), mpi.Sum[int])) },
		"View.Bcast":     func(h *handles) error { return view().Bcast(h, h.c, 0) },
		"View.Ibcast":    func(h *handles) error { return h.wait(view().Ibcast(h.c, 0)) },
		"View.Select":    func(h *handles) error { return view().Select(first).Send(h, h.c, h.peer, 0) },
		"ViewOf":         func(h *handles) error { return mpi.ViewOf(one()).Send(h, h.c, h.peer, 0) },
		"Indexed":        func(h *handles) error { return mpi.Indexed(two(), one()).Send(h, h.c, h.peer, 0) },
		"Blocks":         func(h *handles) error { return mpi.Blocks(two(), one(), one()).Send(h, h.c, h.peer, 0) },
		"Field": func(h *handles) error {
			return mpi.Field(one(), func(p *int) *int { return p }).Send(h, h.c, h.peer, 0)
		},

		"SendrecvReplace":         func(h *handles) error { return errorOf(mpi.SendrecvReplace(h, h.c, one(), h.peer, 0, h.peer, 0)) },
		"Bsend":                   func(h *handles) error { return mpi.Bsend(h.c, one(), h.peer, 0) },
		"PsendInit":               func(h *handles) error { return h.wait(mpi.PsendInit(h.c, one(), 1, h.peer, 0).Start()) },
		"PrecvInit":               func(h *handles) error { return h.wait(mpi.PrecvInit(h.c, one(), 1, h.peer, 0).Start()) },
		"PartitionedSend.Start":   func(h *handles) error { return h.wait(h.psend.Start()) },
		"PartitionedSend.Ready":   func(h *handles) error { return h.psend.Ready(0) },
		"PartitionedRecv.Start":   func(h *handles) error { return h.wait(h.precv.Start()) },
		"PartitionedRecv.Arrived": func(h *handles) error { return errorOf(h.precv.Arrived(0)) },

		"IsendGob":      func(h *handles) error { return h.wait(mpi.IsendGob(h.c, "", h.peer, 0)) },
		"IrecvGob":      func(h *handles) error { return h.wait(mpi.IrecvGob(h.c, new(string), h.peer, 0)) },
		"AllgatherGob":  func(h *handles) error { return errorOf(mpi.AllgatherGob(h, h.c, "")) },
		"ScatterGob":    func(h *handles) error { return errorOf(mpi.ScatterGob(h, h.c, two(), 0)) },
		"IbcastGob":     func(h *handles) error { return h.wait(mpi.IbcastGob(h.c, new(string), 0)) },
		"IgatherGob":    func(h *handles) error { return h.wait(mpi.IgatherGob(h.c, "", new([]string), 0)) },
		"IallgatherGob": func(h *handles) error { return h.wait(mpi.IallgatherGob(h.c, "", new([]string))) },
		"IscatterGob":   func(h *handles) error { return h.wait(mpi.IscatterGob(h.c, two(), new(int), 0)) },

		"Comm.SplitInter":      func(h *handles) error { return errorOf(h.c.SplitInter(h, h.c.Rank(), h.peer)) },
		"Comm.IntercommCreate": func(h *handles) error { return errorOf(h.c.IntercommCreate(h, 0, h.c, h.peer, 0)) },
		"Comm.Merge":           func(h *handles) error { return errorOf(h.inter.Merge(h, false)) },
		"Comm.Kill":            func(h *handles) error { return h.c.Kill(h, h.peer) },

		"rma.AllocSharedWindow": func(h *handles) error { return errorOf(rma.AllocSharedWindow[int](h, h.c, 1)) },
		"rma.DynamicWindow":     func(h *handles) error { return errorOf(rma.DynamicWindow[int](h, h.c)) },

		"mpiio.Open":              func(h *handles) error { return errorOf(mpiio.Open(h, h.c, os.DevNull, os.O_RDWR)) },
		"mpiio.File.Close":        func(h *handles) error { return h.file.Close(h) },
		"mpiio.File.Sync":         func(h *handles) error { return h.file.Sync(h) },
		"mpiio.File.Truncate":     func(h *handles) error { return h.file.Truncate(h, 0) },
		"mpiio.File.Size":         func(h *handles) error { return errorOf(h.file.Size()) },
		"mpiio.File.SeekShared":   func(h *handles) error { return errorOf(h.file.SeekShared(h, 0, 0)) },
		"mpiio.At":                func(h *handles) error { return errorOf(h.file.ReadAt(h, view(), mpiio.At(1))) },
		"mpiio.Position.Select":   func(h *handles) error { return errorOf(h.file.ReadAt(h, view(), mpiio.At(0).Select(first))) },
		"mpiio.File.ReadAt":       func(h *handles) error { return errorOf(h.file.ReadAt(h, view(), mpiio.At(0))) },
		"mpiio.File.ReadAtAll":    func(h *handles) error { return errorOf(h.file.ReadAtAll(h, view(), mpiio.At(0))) },
		"mpiio.File.WriteAt":      func(h *handles) error { return h.file.WriteAt(h, view(), mpiio.At(0)) },
		"mpiio.File.WriteAtAll":   func(h *handles) error { return h.file.WriteAtAll(h, view(), mpiio.At(0)) },
		"mpiio.File.IreadAt":      func(h *handles) error { return h.wait(h.file.IreadAt(view(), mpiio.At(0))) },
		"mpiio.File.IreadAtAll":   func(h *handles) error { return h.wait(h.file.IreadAtAll(view(), mpiio.At(0))) },
		"mpiio.File.IwriteAt":     func(h *handles) error { return h.wait(h.file.IwriteAt(view(), mpiio.At(0))) },
		"mpiio.File.IwriteAtAll":  func(h *handles) error { return h.wait(h.file.IwriteAtAll(view(), mpiio.At(0))) },
		"mpiio.File.ReadShared":   func(h *handles) error { return errorOf(h.file.ReadShared(h, view())) },
		"mpiio.File.ReadOrdered":  func(h *handles) error { return errorOf(h.file.ReadOrdered(h, view())) },
		"mpiio.File.WriteShared":  func(h *handles) error { return h.file.WriteShared(h, view()) },
		"mpiio.File.WriteOrdered": func(h *handles) error { return h.file.WriteOrdered(h, view()) },
		"npy.Save":                func(h *handles) error { return npy.Save(h, h.c, os.DevNull, []int{2}, view(), layout.Layout{}) },
		"npy.Load":                func(h *handles) error { return npy.Load(h, h.c, os.DevNull, []int{2}, view(), layout.Layout{}) },

		"rma.AllocWindow":         func(h *handles) error { return errorOf(rma.AllocWindow[int](h, h.c, 1)) },
		"rma.BindWindow":          func(h *handles) error { return errorOf(rma.BindWindow(h, h.c, one())) },
		"rma.Window.Fence":        func(h *handles) error { return h.window.Fence(h) },
		"rma.Window.Free":         func(h *handles) error { return h.window.Free(h) },
		"rma.Lock.Unlock":         func(h *handles) error { return h.lock.Unlock(h) },
		"rma.Segment.RegisterAll": func(h *handles) error { return h.allocated.RegisterAll(h) },
	}},

	// These use the communicator only to find the rank's runtime, so a freed one will do.
	{mpi.ErrFinalized, nil, mpi.ErrInvalidArgument, calls{
		"Alloc":              func(h *handles) error { return errorOf(mpi.Alloc[int](h.c, 1)) },
		"Free":               func(h *handles) error { return mpi.Free(h.c, h.memory) },
		"Comm.FlushBuffered": func(h *handles) error { return h.c.FlushBuffered(h) },
		"rma.Alloc":          func(h *handles) error { return errorOf(rma.Alloc[int](h.c, 10, 1)) },
		"rma.Bind":           func(h *handles) error { return errorOf(rma.Bind(h.c, 11, one())) },
	}},
	{mpi.ErrFinalized, errTestedElsewhere, mpi.ErrInvalidArgument, calls{
		"Comm.Finalize": func(h *handles) error { return h.c.Finalize(h) },
	}},
	{mpi.ErrFinalized, rma.ErrNotRegistered, mpi.ErrInvalidArgument, calls{
		"rma.Open": func(h *handles) error { return errorOf(rma.Open[int](h.c, h.peer, 99)) },
	}},

	{mpi.ErrFinalized, rma.ErrStale, mpi.ErrInvalidArgument, calls{
		"rma.Put":                func(h *handles) error { return rma.Put(h.remote, one(), 0) },
		"rma.Get":                func(h *handles) error { return rma.Get(h.remote, one(), 0) },
		"rma.Accumulate":         func(h *handles) error { return rma.Accumulate(h.remote, one(), 0, mpi.Sum) },
		"rma.FetchAdd":           func(h *handles) error { return errorOf(rma.FetchAdd(h, h.remote, 1, 0)) },
		"rma.CompareAndSwap":     func(h *handles) error { return errorOf(rma.CompareAndSwap(h, h.remote, 0, 1, 0)) },
		"rma.PutNotify":          func(h *handles) error { return rma.PutNotify(h.remote, one(), 0, 0, 1) },
		"rma.Remote.Notify":      func(h *handles) error { return h.remote.Notify(0, 1) },
		"rma.Window.At":          func(h *handles) error { return rma.Put(h.window.At(h.peer), one(), 0) },
		"rma.Window.Lock":        func(h *handles) error { return errorOf(h.window.Lock(h, rma.Shared, h.peer)) },
		"rma.GetAccumulate":      func(h *handles) error { return rma.GetAccumulate(h.remote, one(), one(), 0, mpi.Sum) },
		"rma.FetchAndOp":         func(h *handles) error { return errorOf(rma.FetchAndOp(h, h.remote, 1, 0, mpi.Max)) },
		"rma.NoOp":               func(h *handles) error { return rma.GetAccumulate(h.remote, nil, one(), 0, rma.NoOp) },
		"rma.PutView":            func(h *handles) error { return rma.PutView(h.remote, view(), first) },
		"rma.GetView":            func(h *handles) error { return rma.GetView(h.remote, view(), first) },
		"rma.AccumulateView":     func(h *handles) error { return rma.AccumulateView(h.remote, view(), first, mpi.Sum) },
		"rma.GetAccumulateView":  func(h *handles) error { return rma.GetAccumulateView(h.remote, view(), view(), first, mpi.Sum) },
		"rma.Rput":               func(h *handles) error { return h.wait(rma.Rput(h.remote, one(), 0)) },
		"rma.Rget":               func(h *handles) error { return h.wait(rma.Rget(h.remote, one(), 0)) },
		"rma.Raccumulate":        func(h *handles) error { return h.wait(rma.Raccumulate(h.remote, one(), 0, mpi.Sum)) },
		"rma.RgetAccumulate":     func(h *handles) error { return h.wait(rma.RgetAccumulate(h.remote, one(), one(), 0, mpi.Sum)) },
		"rma.Window.LockAll":     func(h *handles) error { return errorOf(h.window.LockAll(h)) },
		"rma.Window.Post":        func(h *handles) error { return h.window.Post(h.peer) },
		"rma.Window.Start":       func(h *handles) error { return h.window.Start(h, h.peer) },
		"rma.Window.Complete":    func(h *handles) error { return h.window.Complete(h) },
		"rma.Window.Wait":        func(h *handles) error { return h.window.Wait(h) },
		"rma.Window.Test":        func(h *handles) error { return errorOf(h.window.Test()) },
		"rma.Window.Attach":      func(h *handles) error { return errorOf(h.window.Attach(h, one())) },
		"rma.Window.Detach":      func(h *handles) error { return h.window.Detach(h, rma.Region{}) },
		"rma.Window.Open":        func(h *handles) error { return errorOf(h.window.Open(rma.Region{})) },
		"rma.Window.DataAt":      func(h *handles) error { return errorOf(h.window.DataAt(0)) },
		"rma.Segment.Register":   func(h *handles) error { return h.allocated.Register(h, h.peer) },
		"rma.Segment.Delete":     func(h *handles) error { return h.allocated.Delete(h) },
		"rma.Segment.Unbind":     func(h *handles) error { return h.bound.Unbind(h) },
		"rma.Segment.WaitNotify": func(h *handles) error { return errorOfThree(h.allocated.WaitNotify(h, 0, 1)) },
		"rma.Segment.TestNotify": func(h *handles) error { return errorOfThree(h.allocated.TestNotify(0, 1)) },
	}},
	// A segment that has ended has nothing left to flush.
	{mpi.ErrFinalized, nil, mpi.ErrInvalidArgument, calls{
		"rma.Window.Flush":      func(h *handles) error { return h.window.Flush(h) },
		"rma.Window.FlushLocal": func(h *handles) error { return h.window.FlushLocal(h) },
		"rma.Remote.Flush":      func(h *handles) error { return h.remote.Flush(h) },
		"rma.Remote.FlushLocal": func(h *handles) error { return h.remote.FlushLocal(h) },
	}},

	{mpi.ErrFinalized, mpi.ErrInvalidRequest, mpi.ErrInvalidArgument, calls{
		"Mrecv": func(h *handles) error { return errorOf(mpi.Mrecv(h, h.message, one())) },
	}},
	{mpi.ErrFinalized, mpi.ErrInvalidRequest, nil, calls{
		"Message.Discard": func(h *handles) error { return h.message.Discard() },
		"Request.Wait":    func(h *handles) error { return h.wait(h.request()) },
		"Request.Test":    func(h *handles) error { return errorOfThree(h.request().Test()) },
		"WaitAll":         func(h *handles) error { return mpi.WaitAll(h, h.request()) },
		"TestAll":         func(h *handles) error { return errorOf(mpi.TestAll(h.request())) },
		"TestAllStatus":   func(h *handles) error { return errorOf(mpi.TestAllStatus(make([]mpi.Status, 1), h.request())) },
		"WaitSome":        func(h *handles) error { return errorOf(mpi.WaitSome(h, nil, h.request())) },
		"TestSome":        func(h *handles) error { return errorOf(mpi.TestSome(nil, h.request())) },
		"TestAny": func(h *handles) error {
			_, _, _, err := mpi.TestAny(h.request())
			return err
		},
		"WaitAllStatus": func(h *handles) error { return mpi.WaitAllStatus(h, make([]mpi.Status, 1), h.request()) },
		"WaitAny":       func(h *handles) error { return errorOfThree(mpi.WaitAny(h, h.request())) },
	}},
	// Finalize has completed every request.
	{nil, mpi.ErrInvalidRequest, nil, calls{
		"Request.Cancel": func(h *handles) error { return h.request().Cancel() },
		"Request.Free":   func(h *handles) error { return h.request().Free() },
	}},

	// The rest involve no other rank, and describe a missing handle as an empty one.
	{nil, nil, mpi.ErrInvalidArgument, calls{
		"Cart.RankAt": func(h *handles) error { return errorOf(h.grid.RankAt(0)) },
		"Cart.Shift":  func(h *handles) error { return errorOfThree(h.grid.Shift(0, 1)) },
	}},
	{nil, nil, nil, calls{
		"Comm.Size":        func(h *handles) error { return errorUnless(h.c.Size() == h.group.Size()) },
		"Comm.Rank":        func(h *handles) error { return errorUnless(h.c.Rank() == h.group.Rank()) },
		"Comm.AppNum":      func(h *handles) error { return errorUnless((h.c.AppNum() == mpi.Undefined) == (h.c.Size() == 0)) },
		"Comm.Self":        func(h *handles) error { return errorUnless(h.c.Self().Size() == h.count(1)) },
		"Comm.Group":       func(h *handles) error { return errorUnless(h.c.Group().Size() == h.count(2)) },
		"Comm.Failed":      func(h *handles) error { return errorUnless(h.c.Failed() == nil) },
		"Comm.AckFailed":   func(h *handles) error { return errorUnless(h.c.AckFailed() == nil) },
		"Comm.Counters":    func(h *handles) error { return errorUnless(int(min(h.c.Counters().EagerBytes, 1)) == h.count(1)) },
		"Cart.Dims":        func(h *handles) error { return errorUnless(len(h.grid.Dims()) == h.count(1)) },
		"Cart.Periodic":    func(h *handles) error { return errorUnless(len(h.grid.Periodic()) == h.count(1)) },
		"Cart.Coords":      func(h *handles) error { return errorUnless(len(h.grid.Coords(0)) == h.count(1)) },
		"Comm.IsInter":     func(h *handles) error { return errorUnless(h.inter.IsInter() == (h.count(1) == 1)) },
		"Comm.RemoteSize":  func(h *handles) error { return errorUnless(h.inter.RemoteSize() == h.count(1)) },
		"Comm.RemoteGroup": func(h *handles) error { return errorUnless(h.inter.RemoteGroup().Size() == h.count(1)) },
		"View.Len":         func(*handles) error { return errorUnless(mpi.View{}.Len() == 0) },
		"npy.Shape":        func(*handles) error { return errorUnless(errors.Is(errorOf(npy.Shape(os.DevNull)), npy.ErrFormat)) },
		"Cart.Neighbors":   func(h *handles) error { return errorUnless(countNeighbors(h.grid) == h.count(4)) },
		"Graph.Neighbors":  func(h *handles) error { return errorUnless(countNeighbors(h.graph) == h.count(2)) },
		"Request.Done": func(h *handles) error {
			select {
			case <-h.request().Done():
				return nil
			default:
				return errorUnless(false)
			}
		},
		"DimsCreate":         func(*handles) error { return errorOf(mpi.DimsCreate(1, nil)) },
		"Group.Size":         func(h *handles) error { return errorUnless(h.group.Size() == h.count(2)) },
		"Group.Rank":         func(h *handles) error { return errorUnless(min(h.group.Rank(), 0) == h.count(1)-1) },
		"Group.Translate":    func(h *handles) error { return errorUnless(h.group.Translate(0, mpi.Group{}) == mpi.Undefined) },
		"Group.Incl":         func(h *handles) error { return errorOf(h.group.Incl()) },
		"Group.Excl":         func(h *handles) error { return errorOf(h.group.Excl()) },
		"Group.Union":        func(h *handles) error { return errorUnless(h.group.Union(mpi.Group{}).Size() == h.count(2)) },
		"Group.Intersection": func(h *handles) error { return errorUnless(h.group.Intersection(mpi.Group{}).Size() == 0) },
		"Group.Difference":   func(h *handles) error { return errorUnless(h.group.Difference(mpi.Group{}).Size() == h.count(2)) },
		"Message.Head":       func(h *handles) error { return errorUnless(len(h.message.Head()) == h.count(8)) },
		"Error.Error": func(h *handles) error {
			return errorUnless(strings.HasPrefix(h.c.Barrier(h).Error(), "mpi: Barrier: "))
		},
		"Error.Unwrap":     func(h *handles) error { return errorUnless(errors.Unwrap(h.c.Barrier(h)) != nil) },
		"rma.FreeID":       func(h *handles) error { return errorUnless(rma.FreeID(h.c) == 0) },
		"rma.Remote.Len":   func(h *handles) error { return errorUnless(h.remote.Len() == h.count(1)) },
		"rma.Segment.ID":   func(h *handles) error { return errorUnless(max(int(h.bound.ID()), 0) == h.count(2)) },
		"rma.Segment.Data": func(h *handles) error { return errorUnless(len(h.bound.Data()) == h.count(1)) },
		"rma.Window.Data":  func(h *handles) error { return errorUnless(len(h.window.Data()) <= h.count(1)) },
	}},
}

func countNeighbors(t mpi.Topology) int {
	sources, destinations := t.Neighbors()
	return len(sources) + len(destinations)
}

// count returns n, or zero if the handles are missing.
func (h *handles) count(n int) int { return n * min(h.group.Size(), 1) }

// exitingCalls end the process, so each is tried in jobs of its own.
var exitingCalls = map[string]func(h *handles){
	"Comm.Abort": func(h *handles) { h.c.Abort(3) },
	"Main":       func(*handles) { mpi.Main(nil) },
	"Init": func(h *handles) {
		_, err := mpi.Init(h)
		expect(err != nil && strings.Contains(err.Error(), "once"), "%v", err)
		h.c.Abort(3)
	},
}

func init() {
	for name, call := range exitingCalls {
		for state, prepare := range map[string]func(context.Context, *mpi.Comm) *handles{"nil": nilHandles, "freed": freedHandles, "finalized": finalizedHandles} {
			scenarios[name+","+state] = func(ctx context.Context, c *mpi.Comm) { call(prepare(ctx, c)) }
		}
	}
}

// tryEveryCall makes every call in everyCall with h, and describes each one that panics or returns
// another error than want selects. All ranks make the calls in the same order.
func tryEveryCall(state string, h *handles, want func(finalized, freed, missing error) error) (wrong []string) {
	for _, group := range everyCall {
		want := want(group.finalized, group.freed, group.missing)
		if errors.Is(want, errTestedElsewhere) {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(group.calls)) {
			func() {
				defer func() {
					if cause := recover(); cause != nil {
						wrong = append(wrong, fmt.Sprintf("%s, %s: panic: %v", name, state, cause))
					}
				}()
				err := group.calls[name](h)
				_, named := errors.AsType[*mpi.Error](err)
				if !errors.Is(err, want) || err != nil && !named || errors.Is(err, mpi.ErrPeerFailed) {
					wrong = append(wrong, fmt.Sprintf("%s, %s: got %v, want %v", name, state, err, want))
				}
			}()
		}
	}
	return wrong
}

var _ = defineScenarios(map[string]scenario{
	"every call with invalid handles": func(ctx context.Context, world *mpi.Comm) {
		for _, op := range []func() mpi.Op[int]{nil, mpi.NewOp[int](nil), mpi.NewCommutativeOp[int](nil), func() mpi.Op[int] { return mpi.Op[int]{} }} {
			wantError(errorOf(mpi.AllreduceValue(ctx, world, 1, op)), mpi.ErrInvalidArgument, "operation is missing")
		}
		ifMissing := func(_, _, missing error) error { return missing }
		wrong := slices.Concat(tryEveryCall("nil", nilHandles(ctx, world), ifMissing), tryEveryCall("zero", zeroHandles(ctx, world), ifMissing))
		freed := freedHandles(ctx, world)
		drain(ctx, world) // so that each rank knows that the other's segments have ended
		wrong = append(wrong, tryEveryCall("freed", freed, func(_, freed, _ error) error { return freed })...)
		wrong = append(wrong, tryEveryCall("finalized", finalizedHandles(ctx, world), func(finalized, _, _ error) error { return finalized })...)
		expect(wrong == nil, "\n%s", strings.Join(wrong, "\n"))
	},
})
