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
	inProcess.with("mpi_recv_alloc_limit=64").play(t, 2, "calls that are built on others")
}

// namesOnly checks that err is the named call's, and mentions no other call as its source.
func namesOnly(call string, err error) {
	e, ok := errors.AsType[*mpi.Error](err)
	expect(ok && e.Op == call, "%s gave the error %v", call, err)
	text := err.Error()
	expect(strings.Count(text, "mpi: ") == strings.Count(text, "mpi: "+call+":")+strings.Count(text, "mpi: "+call+" "), "%s gave the error %v", call, err)
}

var _ = define(map[string]scenario{
	"calls that are built on others": func(ctx context.Context, world *mpi.Comm) {
		receive := func(c *mpi.Comm) error { _, _, err := mpi.RecvGob[string](ctx, c, c.Rank(), 0); return err }
		third := func(_, _ []int, err error) error { return err }

		must(mpi.SendGob(ctx, world, strings.Repeat("x", 100), world.Rank(), 0))
		namesOnly("RecvGob", receive(world))
		fails(receive(world), mpi.ErrTooLong, "mpi_recv_alloc_limit")
		must(value(mpi.Mprobe(ctx, world, world.Rank(), 0)).Discard())
		fails(mpi.Send(ctx, world, []string{""}, 0, 0), mpi.ErrInvalidArgument, "holds a pointer", "SendGob")

		namesOnly("CartCreate", failure(world.CartCreate(ctx, []int{0, 7}, nil)))
		namesOnly("rma.Alloc", failure(rma.Alloc[int](world, 0, -1)))
		namesOnly("rma.AllocWindow", failure(rma.AllocWindow[int](ctx, world, -world.Rank())))
		namesOnly("rma.BindWindow", failure(rma.BindWindow(ctx, world, []string{""})))

		w := value(rma.AllocWindow[int](ctx, world, 1))
		namesOnly("rma.PutNotify", rma.PutNotify(w.At(0), []int{1}, 1, 0, 1))
		must(w.Free(ctx))
		namesOnly("rma.Fence", w.Fence(ctx))
		namesOnly("rma.Free", w.Free(ctx))

		grid := value(world.CartCreate(ctx, []int{0}, nil))
		c := grid.Comm
		s := value(rma.Alloc[int](c, 0, 1))
		must(c.Free())
		for call, err := range map[string]error{
			"SendGob":         mpi.SendGob(ctx, c, "", 0, 0),
			"RecvGob":         receive(c),
			"BcastGob":        failure(mpi.BcastGob(ctx, c, "", 0)),
			"GatherGob":       failure(mpi.GatherGob(ctx, c, "", 0)),
			"AllreduceValue":  failure(mpi.AllreduceValue(ctx, c, 1, mpi.Sum)),
			"GathervAlloc":    third(mpi.GathervAlloc(ctx, c, []int{1}, 0)),
			"AllgathervAlloc": third(mpi.AllgathervAlloc(ctx, c, []int{1})),
			"AlltoallvAlloc":  third(mpi.AlltoallvAlloc(ctx, c, []int{1, 2}, []int{1, 1})),
			"ScattervAlloc":   failure(mpi.ScattervAlloc(ctx, c, []int{1, 2}, []int{1, 1}, 0)),
			"SplitByHost":     failure(c.SplitByHost(ctx)),
			"CartCreate":      failure(c.CartCreate(ctx, []int{0}, nil)),
			"Sub":             failure(grid.Sub(ctx, true)),
			"Create":          failure(c.Create(ctx, c.Group())),
			"rma.RegisterAll": s.RegisterAll(ctx),
			"rma.AllocWindow": failure(rma.AllocWindow[int](ctx, c, 1)),
			"rma.BindWindow":  failure(rma.BindWindow(ctx, c, []int{1})),
		} {
			namesOnly(call, err)
		}
		must(errors.Join(world.Barrier(ctx), s.Delete(ctx)))
	},
})
