package jobs

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/rma"
)

func TestErrorsNameTheCallThatWasMade(t *testing.T) {
	inProcess.with("mpi_recv_alloc_limit=64").run(t, 2, "calls that are built on others")
}

// wantErrorFrom checks that err names call as its source, and no other call.
func wantErrorFrom(call string, err error) {
	e, ok := errors.AsType[*mpi.Error](err)
	expect(ok && e.Op == call, "%s gave the error %v", call, err)
	text := err.Error()
	expect(strings.Count(text, "mpi: ") == strings.Count(text, "mpi: "+call+":")+strings.Count(text, "mpi: "+call+" "), "%s gave the error %v", call, err)
}

var _ = defineScenarios(map[string]scenario{
	"calls that are built on others": func(ctx context.Context, world *mpi.Comm) {
		receive := func(c *mpi.Comm) error { _, _, err := mpi.RecvGob[string](ctx, c, c.Rank(), 0); return err }
		errorOfThree := func(_, _ []int, err error) error { return err }

		must(mpi.SendGob(ctx, world, strings.Repeat("x", 100), world.Rank(), 0))
		wantErrorFrom("RecvGob", receive(world))
		wantError(receive(world), mpi.ErrTooLong, "mpi_recv_alloc_limit")
		must(value(mpi.Mprobe(ctx, world, world.Rank(), 0)).Discard())
		wantError(mpi.Send(ctx, world, []string{""}, 0, 0), mpi.ErrInvalidArgument, "holds a pointer", "SendGob")

		wantErrorFrom("CartCreate", errorOf(world.CartCreate(ctx, []int{0, 7}, nil)))
		wantErrorFrom("rma.Alloc", errorOf(rma.Alloc[int](world, 0, -1)))
		wantErrorFrom("rma.AllocWindow", errorOf(rma.AllocWindow[int](ctx, world, -world.Rank())))
		wantErrorFrom("rma.BindWindow", errorOf(rma.BindWindow(ctx, world, []string{""})))

		w := value(rma.AllocWindow[int](ctx, world, 1))
		wantErrorFrom("rma.PutNotify", rma.PutNotify(w.At(0), []int{1}, 1, 0, 1))
		must(w.Free(ctx))
		wantErrorFrom("rma.Fence", w.Fence(ctx))
		wantErrorFrom("rma.Free", w.Free(ctx))

		grid := value(world.CartCreate(ctx, []int{0}, nil))
		c := grid.Comm
		s := value(rma.Alloc[int](c, 0, 1))
		must(c.Free())
		for call, err := range map[string]error{
			"SendGob":         mpi.SendGob(ctx, c, "", 0, 0),
			"RecvGob":         receive(c),
			"BcastGob":        errorOf(mpi.BcastGob(ctx, c, "", 0)),
			"GatherGob":       errorOf(mpi.GatherGob(ctx, c, "", 0)),
			"AllreduceValue":  errorOf(mpi.AllreduceValue(ctx, c, 1, mpi.Sum)),
			"GathervAlloc":    errorOfThree(mpi.GathervAlloc(ctx, c, []int{1}, 0)),
			"AllgathervAlloc": errorOfThree(mpi.AllgathervAlloc(ctx, c, []int{1})),
			"AlltoallvAlloc":  errorOfThree(mpi.AlltoallvAlloc(ctx, c, []int{1, 2}, []int{1, 1})),
			"ScattervAlloc":   errorOf(mpi.ScattervAlloc(ctx, c, []int{1, 2}, []int{1, 1}, 0)),
			"SplitByHost":     errorOf(c.SplitByHost(ctx)),
			"CartCreate":      errorOf(c.CartCreate(ctx, []int{0}, nil)),
			"Sub":             errorOf(grid.Sub(ctx, true)),
			"Create":          errorOf(c.Create(ctx, c.Group())),
			"rma.RegisterAll": s.RegisterAll(ctx),
			"rma.AllocWindow": errorOf(rma.AllocWindow[int](ctx, c, 1)),
			"rma.BindWindow":  errorOf(rma.BindWindow(ctx, c, []int{1})),
		} {
			wantErrorFrom(call, err)
		}
		must(errors.Join(world.Barrier(ctx), s.Delete(ctx)))
	},
})
