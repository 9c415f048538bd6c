package pmi

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// Events tells a launcher what its ranks say. Each method is called before the
// rank gets its answer, and those for different ranks may run at once.
type Events interface {
	Initialized(rank int)
	Finalized(rank int)
	// Aborted asks for the job's end. The reason is any text, and may be empty.
	Aborted(rank, code int, reason string)
	// PeerFailed says that rank saw peer die, or waits for it in a barrier after it
	// has gone, so that rank's own failure may be a consequence.
	PeerFailed(rank, peer int)
}

// A Server is the launcher's side of PMI for one job.
type Server struct {
	appOfRank []int
	storeName string
	events    Events
	oversight Supervision
	questions atomic.Uint64 // asked so far

	mu      sync.Mutex
	values  map[string]string
	barrier *barrier            // the one that ranks enter now
	ready   map[int]*connection // of the ranks that have finished Init, living or not
	excused map[int]message     // for each rank that the job goes on without, the notice

	opened    int // barriers so far
	firstLost int // or noRank

	end       sync.Once
	ended     chan struct{}
	endReason string // set before ended is closed
}

// A barrier is one round of waiting. One that has failed is never replaced.
type barrier struct {
	entered map[int]bool
	done    chan struct{}
	// Set before done is closed:
	failure string
	absent  int // the rank whose leaving is the failure, or noRank
}

const noRank = -1

func newBarrier() *barrier {
	return &barrier{entered: map[int]bool{}, done: make(chan struct{}), absent: noRank}
}

// NewServer makes the server of a job. For each rank it takes the index of its
// host, and of its program on the command line.
func NewServer(hostOfRank, appOfRank []int, events Events) *Server {
	s := &Server{
		appOfRank: appOfRank,
		storeName: "gorun_" + rand.Text(),
		events:    events,
		values:    map[string]string{},
		barrier:   newBarrier(),
		ready:     map[int]*connection{},
		excused:   map[int]message{},
		firstLost: noRank,
		ended:     make(chan struct{}),
	}
	// Without a mapping, MPICH exchanges host names.
	if mapping := FormatMapping(hostOfRank); len(mapping) < maxValueBytes {
		s.values["PMI_process_mapping"] = mapping
	}
	return s
}

// Serve answers rank until conn ends, and then returns nil, or until the rank
// breaks the protocol. From then on, barriers fail rather than wait for that rank,
// but see [Supervision.KeepGoing]. The caller closes conn.
func (s *Server) Serve(rank int, conn io.ReadWriter) error {
	c := &connection{server: s, rank: rank, out: conn, over: make(chan struct{}), partial: map[string][]byte{}}
	defer c.finish()
	defer func() {
		if !s.oversight.KeepGoing || !s.Ready(rank) {
			first := s.Depart(rank)
			s.failBarriers(fmt.Sprintf("rank %d has ended, and the others cannot go on without it", first), first)
		}
	}()

	in := newReader(conn)
	for {
		request, err := in.next()
		if err == nil {
			err = c.handle(request)
		}
		if isHangUp(err) {
			return nil
		}
		if err != nil {
			return fmt.Errorf("rank %d's PMI connection: %w", rank, err)
		}
	}
}

// Depart records that the job has lost a rank, and returns the first that it lost:
// the one that barriers name when they fail. A launcher calls it in place of Serve
// for a rank that ended without a word.
func (s *Server) Depart(rank int) (first int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.firstLost == noRank {
		s.firstLost = rank
	}
	return s.firstLost
}

// Refuse turns away the rank on conn: its Connect fails with the reason.
func Refuse(conn io.ReadWriter, reason string) error {
	if _, err := newReader(conn).next(); err != nil {
		return err
	}
	_, err := conn.Write(refusal("response_to_init", reason).line())
	return err
}

// Close makes every barrier fail, now and later.
func (s *Server) Close() {
	s.failBarriers("the launcher is ending the job", noRank)
}

// End tells every rank that speaks the extension that the job is over, and why. It
// serves where the ranks cannot be killed. Only the first reason counts.
func (s *Server) End(reason string) {
	s.end.Do(func() {
		s.failBarriers(reason, noRank) // first, or a rank that hangs up on the news is blamed
		s.endReason = reason
		close(s.ended)
	})
}

func (s *Server) size() int { return len(s.appOfRank) }

func (s *Server) put(key, value string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[key] = value
}

func (s *Server) get(key string) (value string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	value, ok = s.values[key]
	return value, ok
}

func (s *Server) enterBarrier(rank int) (*barrier, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	b := s.barrier
	if b.failure != "" {
		return b, nil
	}
	if b.entered[rank] {
		return nil, errors.New("it entered the same barrier twice")
	}
	b.entered[rank] = true
	s.openFullBarrier()
	return b, nil
}

func (s *Server) openFullBarrier() {
	if b := s.barrier; len(b.entered)+len(s.excused) == s.size() {
		close(b.done)
		s.barrier = newBarrier()
		s.opened++
	}
}

func (s *Server) failBarriers(why string, absent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.barrier; b.failure == "" {
		b.failure, b.absent = why, absent
		close(b.done)
	}
}
