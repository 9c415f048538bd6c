package jobs

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi"
)

func TestLadder(t *testing.T) {
	get := sm.with("pml_protocol=get")
	for _, test := range []struct {
		setup setup
		want  string
	}{
		{get, "get"},
		{sm.with("pml_protocol=put"), "put"},
		{sm.with("pml_protocol=send"), "send"},
		{get.with("pml_inject=get_unavailable"), "put, fell to put"},
		{get.with("pml_inject=get_busy"), "send, fell to send, retried"},
		{get.with("pml_inject=get_unavailable,put_unavailable"), "send, fell to put, fell to send"},
		{get.with("pml_inject=register_busy"), "send, fell to send, retried"},
		{get.with("pml_inject=get_busy", "pml_inject_every=2"), "get, retried"},
		{get.with("pml_inject=get_unavailable", "pml_inject_every=2"), "get, put, fell to put"},
		{get.with("btl_sm_single_copy_mechanism=none"), "send, fell to send"},
		{tcp.with("pml_protocol=get"), "send"},
	} {
		t.Run(test.setup.name, func(t *testing.T) {
			t.Parallel()
			test.setup.wantRungs(t, test.want)
		})
	}
}

// wantRungs checks which rungs of the ladder carry a long message, and that the job prints nothing
// else. The buffers come from Alloc, which works even where the kernel denies cross-memory attach,
// unless the setup's name says that it is about single copy.
func (s setup) wantRungs(t *testing.T, want string) {
	t.Helper()
	scenario := "print the rungs with Alloc"
	if strings.Contains(s.name, "single_copy") {
		scenario = "print the rungs"
	}
	if got := s.run(t, 2, scenario); got != want+"\n" {
		t.Errorf("got %q, want %q", got, want)
	}
}

const ladderMessageBytes = 5 << 20

// sendAndPrintRungs sends buf from rank 0 to rank 1, which checks the data and prints the rungs,
// fallbacks and retries that its counters show.
func sendAndPrintRungs(ctx context.Context, c *mpi.Comm, buf []byte) {
	if c.Rank() == 0 {
		must(mpi.Send(ctx, c, fill(buf, 1), 1, 0))
		return
	}
	value(mpi.Recv(ctx, c, buf, 0, 0))
	checkPattern(buf, 1)
	n := c.Counters()
	equal(n.EagerBytes+n.GetBytes+n.PutBytes+n.SendBytes, ladderMessageBytes)
	var used []string
	for i, count := range []uint64{n.GetBytes, n.PutBytes, n.SendBytes, n.FallbacksToPut, n.FallbacksToSend, n.Retries} {
		if count > 0 {
			used = append(used, []string{"get", "put", "send", "fell to put", "fell to send", "retried"}[i])
		}
	}
	fmt.Println(strings.Join(used, ", "))
}

var _ = defineScenarios(map[string]scenario{
	"print the rungs": func(ctx context.Context, c *mpi.Comm) { sendAndPrintRungs(ctx, c, make([]byte, ladderMessageBytes)) },
	"print the rungs with Alloc": func(ctx context.Context, c *mpi.Comm) {
		sendAndPrintRungs(ctx, c, value(mpi.Alloc[byte](c, 1+ladderMessageBytes))[1:]) // at an odd address
	},
})
