package bootstrap

import (
	"context"
	"net"

	"github.com/gorun-mpi/mpi/internal/pmi"
)

// A hub is the PMI server that rank 0 holds when there is no launcher.
type hub struct{ done chan struct{} }

func (j *Job) hostHub(ctx context.Context) (err error) {
	j.hub, j.silent = &hub{make(chan struct{})}, true
	near, far := net.Pipe()
	go func() {
		defer close(j.hub.done)
		_ = pmi.NewServer([]int{0}, []int{0}, j.hub).Serve(0, far)
	}()
	j.client, err = pmi.Connect(ctx, near, "rank 0")
	return err
}

func (h *hub) awaitOthers(context.Context) {}
func (h *hub) close()                      { <-h.done }
func (h *hub) Initialized(int)             {}
func (h *hub) Finalized(int)               {}
func (h *hub) Aborted(int, int, string)    {}
func (h *hub) PeerFailed(int, int)         {}
