package bootstrap

import (
	"context"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// A hub is the PMI server that rank 0 holds when there is no launcher. It cannot
// kill ranks, so it ends a job by telling them.
type hub struct {
	server    *pmi.Server
	finalized []atomic.Bool
	door      *door // nil in a job of one
	ranks     sync.WaitGroup
}

func newHub(size int) *hub {
	h := &hub{finalized: make([]atomic.Bool, size)}
	h.server = pmi.NewServer(make([]int, size), make([]int, size), h)
	return h
}

// holdHub makes this rank the owner of h, and its rank 0.
func (j *Job) holdHub(ctx context.Context, h *hub) (err error) {
	j.hub, j.silent = h, true
	near, far := net.Pipe()
	h.ranks.Go(func() { h.serve(0, far) })
	j.client, err = pmi.Connect(ctx, near, "rank 0")
	return err
}

func (h *hub) serve(rank int, conn net.Conn) {
	err := h.server.Serve(rank, conn)
	_ = conn.Close()
	switch {
	case h.finalized[rank].Load():
	case err != nil:
		h.server.End(fmt.Sprintf("rank 0 lost touch with rank %d: %v", rank, err))
	default:
		h.server.End(fmt.Sprintf("rank %d ended without finalizing", rank))
	}
}

// end tells the ranks why the job is over, and gives them a moment to hear it.
func (h *hub) end(reason string) {
	h.server.End(reason)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		h.close()
	}()
	select {
	case <-closed:
	case <-time.After(noticeTimeout):
	}
}

// close admits no one else, and waits until every rank has hung up.
func (h *hub) close() {
	if h.door != nil {
		h.door.close()
	}
	h.ranks.Wait()
}

func (h *hub) Initialized(int) {}

func (h *hub) Finalized(rank int) { h.finalized[rank].Store(true) }

func (h *hub) Aborted(rank, code int, reason string) {
	h.server.End(describeAbort(rank, code, reason))
}

func (h *hub) PeerFailed(int, int) {}
