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

// An embeddedServer is the PMI server that runs inside rank 0 when there is no launcher. It cannot
// kill ranks, so it ends a job by telling them that the job is over. It implements pmi.Events.
type embeddedServer struct {
	pmi       *pmi.Server
	finalized []atomic.Bool  // by rank
	listener  *rankListener  // nil in a job of one
	serving   sync.WaitGroup // a goroutine for each connected rank
}

func newEmbeddedServer(size int) *embeddedServer {
	s := &embeddedServer{finalized: make([]atomic.Bool, size)}
	s.pmi = pmi.NewServer(make([]int, size), make([]int, size), s)
	return s
}

// useEmbeddedServer makes this rank the owner of s, and connects to s as rank 0, through a pipe in
// memory.
func (j *Job) useEmbeddedServer(ctx context.Context, s *embeddedServer) (err error) {
	j.server = s
	j.printsAbort = true
	near, far := net.Pipe()
	s.serving.Go(func() { s.serve(0, far) })
	j.client, err = pmi.Connect(ctx, near, "rank 0")
	return err
}

// serve answers rank until conn ends. If the rank has not finalized by then, serve ends the job.
func (s *embeddedServer) serve(rank int, conn net.Conn) {
	err := s.pmi.Serve(rank, conn)
	_ = conn.Close()
	switch {
	case s.finalized[rank].Load():
	case err != nil:
		s.pmi.End(fmt.Sprintf("rank 0 lost touch with rank %d: %v", rank, err))
	default:
		s.pmi.End(fmt.Sprintf("rank %d ended without finalizing", rank))
	}
}

// end tells the ranks why the job is over, and waits up to exitTimeout for them to hang up.
func (s *embeddedServer) end(reason string) {
	s.pmi.End(reason)
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		s.close()
	}()
	select {
	case <-closed:
	case <-time.After(exitTimeout):
	}
}

// close stops listening, and waits until every rank has hung up.
func (s *embeddedServer) close() {
	if s.listener != nil {
		s.listener.close()
	}
	s.serving.Wait()
}

func (s *embeddedServer) Initialized(int) {}

func (s *embeddedServer) Finalized(rank int) { s.finalized[rank].Store(true) }

func (s *embeddedServer) Aborted(rank, code int, reason string) {
	s.pmi.End(describeAbort(rank, code, reason))
}

func (s *embeddedServer) PeerFailed(int, int) {}
