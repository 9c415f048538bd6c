package jobs

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/gorun-mpi/mpi"
)

var mistakeScenarios = defineScenarios(map[string]scenario{
	"truncation": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{8, short, 40_000, long} {
			for _, room := range []int{0, 1, n / 2, n - 1} {
				switch c.Rank() {
				case 0:
					must(mpi.Send(ctx, c, pattern(n, n), 1, 0))
					must(mpi.Send(ctx, c, pattern(short, room), 1, 0))
				case 1:
					buf := make([]byte, n+short)
					st, err := mpi.Recv(ctx, c, buf[:room], 0, 0)
					wantError(err, mpi.ErrTruncated, "Recv from rank 0, tag 0")
					equal(st.Count, room)
					checkPattern(buf[:room], n)
					equal(bytes.Count(buf[room:], []byte{0}), len(buf)-room)
					checkPattern(buf[:value(mpi.Recv(ctx, c, buf, 0, 0)).Count], room)
				}
			}
		}
	},

	"type mismatch": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{4, long} {
			switch c.Rank() {
			case 0:
				for range 3 {
					must(mpi.Send(ctx, c, slices.Repeat([]float64{1}, n+1), 1, 0))
				}
			case 1:
				ints := make([]int64, n+1)
				wantError(errorOf(mpi.Recv(ctx, c, ints, 0, 0)), mpi.ErrTypeMismatch, "float64", "int64")
				equal(slices.Max(ints), 0)
				wantError(errorOf(mpi.Recv(ctx, c, make([][2]float64, n), 0, 0)), mpi.ErrTypeMismatch, "whole elements")
				equal(value(mpi.Recv(ctx, c, make([]float64, n+1), 0, 0)).Count, n+1)
			}
		}
	},

	"bad arguments": func(ctx context.Context, c *mpi.Comm) {
		buf := []int{0, 0}
		for _, rank := range []int{-1, c.Size(), 1 << 32, mpi.AnyTag} {
			wantError(mpi.Send(ctx, c, buf, rank, 0), mpi.ErrInvalidArgument, "ranks here are 0 to")
			wantError(errorOf(mpi.Recv(ctx, c, buf, rank, 0)), mpi.ErrInvalidArgument)
			wantError(errorOf(mpi.Isend(c, buf, rank, 0).Wait(ctx)), mpi.ErrInvalidArgument, "Isend to")
			wantError(mpi.Bcast(ctx, c, buf, rank), mpi.ErrInvalidArgument)
		}
		for _, tag := range []int{-1, mpi.MaxTag + 1, mpi.AnySource} {
			wantError(mpi.Ssend(ctx, c, buf, 0, tag), mpi.ErrInvalidArgument, "tags run from")
			wantError(errorOf(mpi.Irecv(c, buf, 0, tag).Wait(ctx)), mpi.ErrInvalidArgument)
		}
		wantError(mpi.Send(ctx, c, buf, mpi.AnySource, 0), mpi.ErrInvalidArgument)
		wantError(mpi.Send(ctx, c, buf, 0, mpi.AnyTag), mpi.ErrInvalidArgument)
		wantError(mpi.Send(ctx, c, []struct{ Name string }{}, 0, 0), mpi.ErrInvalidArgument, ".Name")
		wantError(mpi.Send(ctx, c, []struct{}{{}}, 0, 0), mpi.ErrInvalidArgument, "size zero")
		wantError(errorOf(mpi.Sendrecv(ctx, c, buf, 0, 0, buf[1:], 0, 0)), mpi.ErrInvalidArgument, "overlap")

		e, _ := errors.AsType[*mpi.Error](mpi.Send(ctx, c, buf, 99, 7))
		expect(e != nil && e.Op == "Send" && e.Peer == 99 && e.Tag == 7, "got %#v", e)
	},

	"reused requests": func(ctx context.Context, c *mpi.Comm) {
		send, recv := mpi.Isend(c, []int{1}, c.Rank(), 0), mpi.Irecv(c, []int{0}, c.Rank(), 0)
		wantError(mpi.WaitAll(ctx, send, recv, recv), mpi.ErrInvalidRequest)
		successor := mpi.Irecv(c, []int{0}, c.Rank(), 0) // in the same slot
		for _, stale := range []mpi.Request{send, recv} {
			wantError(errorOf(stale.Wait(ctx)), mpi.ErrInvalidRequest)
			_, _, err := stale.Test()
			wantError(err, mpi.ErrInvalidRequest)
			wantError(stale.Cancel(), mpi.ErrInvalidRequest)
			wantError(stale.Free(), mpi.ErrInvalidRequest)
		}
		must(mpi.Send(ctx, c, []int{1}, c.Rank(), 0))
		value(successor.Wait(ctx))
	},
})
