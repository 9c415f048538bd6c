package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

// polledCollectives are the collectives that a program finishes by calling Test in a loop, and
// never Wait.
var polledCollectives = []collective{
	{name: "ibarrier_poll", title: "Polled Ibarrier", empty: true,
		call: func(ctx context.Context, c *mpi.Comm, _ *operands) error { return poll(ctx, c.Ibarrier()) }},
	{name: "iallreduce_poll", title: "Polled Iallreduce", reduces: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return poll(ctx, mpi.Iallreduce(c, b.addends, b.results, mpi.Sum))
		}},
	{name: "sparse", title: "Sparse Exchange", recvsAll: true, sparse: true, call: exchangeSparsely},
}

func pollingBenchmarks() (family []benchmark) {
	for _, k := range polledCollectives {
		family = append(family, k.benchmark())
	}
	return family
}

// poll calls Test until req is complete or ctx ends.
func poll(ctx context.Context, req mpi.Request) error {
	for ctx.Err() == nil {
		if _, done, err := req.Test(); done || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// sparseTargets is how many ranks each rank sends to in a sparse exchange: the next ones in a ring.
const sparseTargets = 2

// sendsSparsely reports whether rank from sends to rank to in a sparse exchange.
func sendsSparsely(from, to, ranks int) bool {
	distance := (to - from + ranks) % ranks
	return 0 < distance && distance <= sparseTargets
}

// exchangeSparsely is one round of the NBX algorithm, in which no rank knows who sends to
// it. A rank enters a barrier once its synchronous sends have matched, so when the
// barrier completes there is nothing left to receive.
func exchangeSparsely(ctx context.Context, c *mpi.Comm, b *operands) error {
	b.tag ^= 1 // a rank may start the next round while another still probes in this one
	sends := make([]mpi.Request, 0, sparseTargets)
	for i := range min(sparseTargets, c.Size()-1) {
		sends = append(sends, mpi.Issend(c, b.send, (c.Rank()+1+i)%c.Size(), b.tag))
	}
	for _, send := range sends {
		if err := receiveUntil(ctx, c, b, send); err != nil {
			return err
		}
	}
	return receiveUntil(ctx, c, b, c.Ibarrier())
}

// receiveUntil probes for messages and receives each into its sender's block of b.recv, until req
// is complete.
func receiveUntil(ctx context.Context, c *mpi.Comm, b *operands, req mpi.Request) error {
	size := len(b.send)
	for ctx.Err() == nil {
		status, found, err := mpi.Iprobe[byte](c, mpi.AnySource, b.tag)
		if found && err == nil {
			_, err = mpi.Recv(ctx, c, b.recv[status.Source*size:][:size], status.Source, b.tag)
		}
		if err != nil {
			return err
		}
		if _, done, err := req.Test(); done || err != nil {
			return err
		}
	}
	return ctx.Err()
}
