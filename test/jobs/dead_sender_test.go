package jobs

import (
	"context"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
)

// A long message waits at its sender, which withdraws it on a revocation. A dead
// sender cannot, and Finalize must not take the message for a forgotten one.
func TestRevocationDropsTheMessagesOfTheDead(t *testing.T) {
	t.Parallel()
	if output := tcp.withKeepGoing().run(t, 2, "a sender dies"); strings.Contains(output, "unreceived") {
		t.Error(output)
	}
}

var _ = defineScenarios(map[string]scenario{
	"a sender dies": func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			mpi.Isend(c, make([]byte, long), 0, 0)
			must(c.Barrier(ctx))
			die()
		}
		_ = c.Barrier(ctx) // the death may overtake it
		wantError(errorOf(mpi.Recv(ctx, c, []int{0}, 1, 1)), mpi.ErrPeerFailed)
		must(c.Revoke())
	},
})
