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
			test.setup.climb(t, test.want)
		})
	}
}

// climb checks which rungs carry a long message, and that nothing else is said.
// Its buffers are shared ones, which work even where the kernel denies attaching.
func (s setup) climb(t *testing.T, want string) {
	t.Helper()
	scenario := "climb with Alloc"
	if strings.Contains(s.name, "single_copy") {
		scenario = "climb"
	}
	if got := s.play(t, 2, scenario); got != want+"\n" {
		t.Errorf("got %q, want %q", got, want)
	}
}

const climbLength = 5 << 20

func climb(ctx context.Context, c *mpi.Comm, buf []byte) {
	if c.Rank() == 0 {
		must(mpi.Send(ctx, c, fill(buf, 1), 1, 0))
		return
	}
	value(mpi.Recv(ctx, c, buf, 0, 0))
	hasPattern(buf, 1)
	n := c.Counters()
	equal(n.EagerBytes+n.GetBytes+n.PutBytes+n.SendBytes, climbLength)
	var story []string
	for i, count := range []uint64{n.GetBytes, n.PutBytes, n.SendBytes, n.FallbacksToPut, n.FallbacksToSend, n.Retries} {
		if count > 0 {
			story = append(story, []string{"get", "put", "send", "fell to put", "fell to send", "retried"}[i])
		}
	}
	fmt.Println(strings.Join(story, ", "))
}

var _ = define(map[string]scenario{
	"climb": func(ctx context.Context, c *mpi.Comm) { climb(ctx, c, make([]byte, climbLength)) },
	"climb with Alloc": func(ctx context.Context, c *mpi.Comm) {
		climb(ctx, c, value(mpi.Alloc[byte](c, 1+climbLength))[1:]) // at an odd address
	},
})
