package bench

import (
	"context"

	"github.com/gorun-mpi/mpi"
)

// polled are the collectives that a program finishes by testing in a loop, with no
// call that waits.
var polled = []collective{
	{name: "ibarrier_poll", title: "Polled Ibarrier", empty: true,
		call: func(ctx context.Context, c *mpi.Comm, _ *operands) error { return poll(ctx, c.Ibarrier()) }},
	{name: "iallreduce_poll", title: "Polled Iallreduce", reduces: true,
		call: func(ctx context.Context, c *mpi.Comm, b *operands) error {
			return poll(ctx, mpi.Iallreduce(c, b.addends, b.results, mpi.Sum))
		}},
	{name: "sparse", title: "Sparse Exchange", recvsAll: true, sparse: true, call: exchangeSparsely},
}

func pollingBenchmarks() (family []benchmark) {
	for _, k := range polled {
		family = append(family, k.benchmark())
	}
	return family
}

func poll(ctx context.Context, req mpi.Request) error {
	for ctx.Err() == nil {
		if _, done, err := req.Test(); done || err != nil {
			return err
		}
	}
	return ctx.Err()
}

// In a sparse exchange, a rank sends to this many of those that follow it in a ring.
const sparseTargets = 2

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

// receiveUntil stores what arrives in its sender's block, until req is complete.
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
