package pmi

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
)

// Events receives what the ranks tell a Server. Each method is called before the rank gets its
// answer, and calls for different ranks may run at once.
type Events interface {
	// Initialized says that rank has sent PMI's init, at the start of its Init.
	Initialized(rank int)
	// Finalized says that rank ends properly.
	Finalized(rank int)
	// Aborted says that rank asks for the job's end. The reason is any text, and may be empty.
	Aborted(rank, code int, reason string)
	// PeerFailed says that rank saw peer die, or waited in a barrier for peer after peer had gone.
	// If rank now fails, that may only be a consequence.
	PeerFailed(rank, peer int)
}

// A Server is the launcher's side of PMI for one job: the key-value store, and the barrier. The
// launcher calls Serve for each rank, on a goroutine of its own.
type Server struct {
	appOfRank   []int // the index of each rank's program on the command line
	storeName   string
	events      Events
	supervision Supervision
	questions   atomic.Uint64 // how many have been asked, which gives each an id

	mu       sync.Mutex          // guards the fields from here to firstLost, and the current barrier
	values   map[string]string   // the key-value store
	barrier  *barrier            // the one that ranks enter now
	ready    map[int]*connection // the ranks that have finished Init, living or not
	excluded map[int]message     // the ranks that the job goes on without, each with its died notice

	opened    int // how many barriers have completed
	firstLost int // the first rank that the job lost, or noRank

	end       sync.Once
	ended     chan struct{} // closed by End
	endReason string        // set before ended is closed
}

// A barrier is one round of PMI's barrier. When it completes, the server replaces it with a new
// one. A barrier that has failed is never replaced, so every later attempt fails too.
type barrier struct {
	entered map[int]bool
	done    chan struct{} // closed when the barrier completes or fails
	// Set before done is closed:
	failure string // why the barrier failed, or ""
	absent  int    // the rank whose leaving made it fail, or noRank
}

const noRank = -1

func newBarrier() *barrier {
	return &barrier{entered: map[int]bool{}, done: make(chan struct{}), absent: noRank}
}

// NewServer makes the server of a job. For each rank, hostOfRank gives the index of its host, and
// appOfRank the index of its program on the command line.
func NewServer(hostOfRank, appOfRank []int, events Events) *Server {
	s := &Server{
		appOfRank: appOfRank,
		storeName: "gorun_" + rand.Text(),
		events:    events,
		values:    map[string]string{},
		barrier:   newBarrier(),
		ready:     map[int]*connection{},
		excluded:  map[int]message{},
		firstLost: noRank,
		ended:     make(chan struct{}),
	}
	// Without a mapping, MPICH exchanges host names.
	if mapping := FormatMapping(hostOfRank); len(mapping) < maxValueBytes {
		s.values["PMI_process_mapping"] = mapping
	}
	return s
}

// Serve answers the requests of rank on conn. It returns nil when conn ends, and an error if the
// rank breaks the protocol or conn fails otherwise. From then on, barriers fail rather than wait
// for that rank, unless [Supervision.KeepGoing] applies. The caller closes conn.
func (s *Server) Serve(rank int, conn io.ReadWriter) error {
	c := &connection{server: s, rank: rank, out: conn, closed: make(chan struct{}), partial: map[string][]byte{}}
	defer c.finish()
	defer func() {
		if !s.supervision.KeepGoing || !s.IsReady(rank) {
			first := s.RankLost(rank)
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

// RankLost records that the job has lost rank. It returns the first rank that the job lost, which is
// the one that failed barriers name. Serve calls RankLost; a launcher calls it directly for a rank
// that ended without ever using PMI.
func (s *Server) RankLost(rank int) (first int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.firstLost == noRank {
		s.firstLost = rank
	}
	return s.firstLost
}

// Refuse answers the first request on conn with an error, so that the rank's Connect fails with
// the reason.
func Refuse(conn io.ReadWriter, reason string) error {
	if _, err := newReader(conn).next(); err != nil {
		return err
	}
	_, err := conn.Write(errorAnswer("response_to_init", reason).line())
	return err
}

// Close makes every barrier fail, now and later.
func (s *Server) Close() {
	s.failBarriers("the launcher is ending the job", noRank)
}

// End fails every barrier, and tells every rank that speaks the extension that the job is over,
// and why. It is the way to end a job whose ranks cannot be killed. Only the first reason counts.
func (s *Server) End(reason string) {
	s.end.Do(func() {
		// Barriers fail first. Otherwise a rank that hangs up on getting the end notice would fail
		// them, and be named as the cause.
		s.failBarriers(reason, noRank)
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

// enterBarrier counts rank into the current barrier, and returns that barrier for the caller to
// wait on. The barrier may have completed or failed already.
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
	s.openBarrierIfComplete()
	return b, nil
}

// openBarrierIfComplete releases the ranks in the current barrier, and begins the next, if every
// rank has entered or is excluded. The caller holds s.mu.
func (s *Server) openBarrierIfComplete() {
	if b := s.barrier; len(b.entered)+len(s.excluded) == s.size() {
		close(b.done)
		s.barrier = newBarrier()
		s.opened++
	}
}

// failBarriers fails the current barrier and all later ones, unless they have failed already.
// absent is the rank at fault, or noRank.
func (s *Server) failBarriers(why string, absent int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if b := s.barrier; b.failure == "" {
		b.failure, b.absent = why, absent
		close(b.done)
	}
}
