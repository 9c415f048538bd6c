package jobs

import (
	"context"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi"
)

// everyProtocol returns transports, and further setups that force each way for bytes to travel.
func everyProtocol() []setup {
	return append(slices.Clone(transports),
		sm.with("pml_protocol=get"), sm.with("pml_protocol=put"), sm.with("pml_protocol=send"),
		sm.with("btl_sm_single_copy_mechanism=none"),
		sm.with("mpool_sm_max_size=256k"),
		sm.with("btl_sm_eager_limit=64", "btl_sm_max_send_size=4k", "btl_sm_queue_depth=8"),
		tinyPools[1],
		sm.with("mpi_spin_time=0"),
		tcp.with("btl_tcp_links=3"),
		inProcess.with("pml_protocol=put"), inProcess.with("pml_protocol=send"),
	)
}

func TestPointToPoint(t *testing.T) {
	runOn(t, everyProtocol(), 3, slices.Concat(messageScenarios, mistakeScenarios, requestScenarios, contextScenarios)...)
}

var messageScenarios = defineScenarios(map[string]scenario{
	"sizes": func(ctx context.Context, c *mpi.Comm) {
		next, prev := (c.Rank()+1)%c.Size(), (c.Rank()+c.Size()-1)%c.Size()
		for _, n := range []int{0, 1, 32, 33, 4096, 16 << 10, 16<<10 + 1, 40_001, 64 << 10, 64<<10 + 1, long, 2<<20 + 3} {
			got := make([]byte, n+5)[1:] // not aligned, and longer than need be
			st := value(mpi.Sendrecv(ctx, c, pattern(n, n+c.Rank()), next, n, got, prev, n))
			equal(st, mpi.Status{Source: prev, Tag: n, Count: n})
			checkPattern(got[:n], n+prev)
		}
	},

	"order": func(ctx context.Context, c *mpi.Comm) {
		lengths := []int{long, 8, short, long, 0, 20_000}
		if c.Rank() != 0 {
			var reqs []mpi.Request
			for i, n := range lengths {
				reqs = append(reqs, mpi.Isend(c, pattern(n, i), 0, i))
			}
			must(mpi.WaitAll(ctx, reqs...))
			return
		}
		next, buf := make([]int, c.Size()), make([]byte, long)
		for range len(lengths) * (c.Size() - 1) {
			st := value(mpi.Recv(ctx, c, buf, mpi.AnySource, mpi.AnyTag))
			equal(st, mpi.Status{Source: st.Source, Tag: next[st.Source], Count: lengths[next[st.Source]]})
			checkPattern(buf[:st.Count], st.Tag)
			next[st.Source]++
		}
	},

	"tags out of order": func(ctx context.Context, c *mpi.Comm) {
		for i := range 300 {
			got := []int{-1}
			switch c.Rank() {
			case 0:
				must(mpi.Send(ctx, c, []int{i}, 1, i))
			case 1:
				value(mpi.Recv(ctx, c, got, 0, 299-i))
				equal(got[0], 299-i)
			}
		}
	},

	"self": func(ctx context.Context, c *mpi.Comm) {
		for _, n := range []int{0, short, long} {
			got := make([]byte, n)
			req := mpi.Issend(c, pattern(n, 1), c.Rank(), 0)
			value(mpi.Recv(ctx, c, got, c.Rank(), 0))
			value(req.Wait(ctx))
			checkPattern(got, 1)
		}
		must(mpi.Send(ctx, c, []int{7}, c.Rank(), 1))
		equal(value(mpi.Recv(ctx, c, []int{0}, mpi.AnySource, 1)).Source, c.Rank())
	},

	"ProcNull": func(ctx context.Context, c *mpi.Comm) {
		buf, nobody := []int{7}, mpi.Status{Source: mpi.ProcNull, Tag: mpi.AnyTag}
		must(mpi.Ssend(ctx, c, buf, mpi.ProcNull, 0))
		equal(value(mpi.Recv(ctx, c, buf, mpi.ProcNull, 0)), nobody)
		equal(value(mpi.Irecv(c, buf, mpi.ProcNull, 0).Wait(ctx)), nobody)
		equal(value(mpi.Sendrecv(ctx, c, buf, mpi.ProcNull, 0, buf, mpi.ProcNull, 0)), nobody)
		equal(buf[0], 7)
		wantError(mpi.Send(ctx, c, buf, mpi.ProcNull, -1), mpi.ErrInvalidArgument)
	},

	"Ssend waits for its receive": func(ctx context.Context, c *mpi.Comm) {
		var req mpi.Request
		if c.Rank() == 0 {
			req = mpi.Issend(c, []int{1}, 1, 0)
		}
		must(c.Barrier(ctx))
		_, done, err := req.Test()
		must(err)
		equal(done, c.Rank() != 0)
		must(c.Barrier(ctx))
		if c.Rank() == 1 {
			value(mpi.Recv(ctx, c, []int{0}, 0, 0))
		}
		value(req.Wait(ctx))
	},

	"types that match": func(ctx context.Context, c *mpi.Comm) {
		type particle struct {
			Position [3]float64
			Kind     int16
		}
		type sameLayout struct {
			X, Y, Z float64
			K       int16
		}
		particles, ints, flat := make([]sameLayout, 1), make([]int64, 1), make([]float64, 3)
		value(mpi.Sendrecv(ctx, c, []particle{{[3]float64{1, 2, 3}, 4}}, c.Rank(), 0, particles, c.Rank(), 0))
		equal(particles[0], sameLayout{1, 2, 3, 4})
		value(mpi.Sendrecv(ctx, c, []int{-5}, c.Rank(), 0, ints, c.Rank(), 0))
		equal(ints[0], -5)
		equal(value(mpi.Sendrecv(ctx, c, [][3]float64{{1, 2, 3}}, c.Rank(), 0, flat, c.Rank(), 0)).Count, 3)
		equal(value(mpi.Sendrecv(ctx, c, make([]byte, 16), c.Rank(), 0, flat, c.Rank(), 0)).Count, 2)
		equal(value(mpi.Sendrecv(ctx, c, flat, c.Rank(), 0, make([]byte, 30), c.Rank(), 0)).Count, 24)
	},

	"Alloc": func(ctx context.Context, c *mpi.Comm) {
		const n = 3<<20 + 17
		shared, plain := value(mpi.Alloc[byte](c, n)), make([]byte, n)
		for seed, pair := range [][2][]byte{{shared, shared}, {shared, plain}, {plain, shared}} {
			switch c.Rank() {
			case 0:
				must(mpi.Send(ctx, c, fill(pair[0][1:], seed), 1, 0))
			case 1:
				value(mpi.Recv(ctx, c, pair[1][1:], 0, 0))
				checkPattern(pair[1][1:], seed)
			}
		}
		must(mpi.Free(c, shared))
		wantError(mpi.Free(c, shared), mpi.ErrInvalidArgument, "freed already")
		wantError(mpi.Free(c, plain), mpi.ErrInvalidArgument, "did not come from Alloc")
		wantError(errorOf(mpi.Alloc[float64](c, -1)), mpi.ErrInvalidArgument)
		wantError(errorOf(mpi.Alloc[string](c, 1)), mpi.ErrInvalidArgument)
	},
})
