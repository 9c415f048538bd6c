package pmi

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
)

// maxReportBytes bounds what the server holds of one rank's unfinished reports.
const maxReportBytes = 64 << 20

// The errors in an [Answer], besides that of the context.
var (
	ErrNotReady = errors.New("the rank has not finished Init")
	ErrGone     = errors.New("the rank has left the job")
)

// Supervision configures what a launcher does beyond starting its ranks: collecting reports, and
// keeping a job going after a rank has died.
type Supervision struct {
	// KeepGoing keeps barriers from failing when a rank that had finished Init goes away. They
	// wait for that rank until the launcher calls Exclude, or ends the job.
	KeepGoing bool
	// Topics are what the ranks should report on without being asked.
	Topics []string
	// Reported is called with each report on one of Topics, and owns data. The rank waits until
	// Reported returns. Calls for different ranks may run at once.
	Reported func(rank int, topic string, data []byte)

	// The hooks below may be nil. Like the methods of Events, each is called before the rank gets
	// its answer, and calls for different ranks may run at once.

	// InitStarted is called at a rank's first request after init. foreign says that the rank uses
	// another MPI library, since it does not speak gorun's extension.
	InitStarted func(rank int, foreign bool)
	// Late says that rank has waited long for peer in Shrink, and will wait on.
	Late func(rank, peer int)
	// Overdue says that rank has waited too long for peer in Shrink.
	Overdue func(rank, peer int)
	// LeftOut says that rank has finished a Shrink without peer.
	LeftOut func(rank, peer int)
	// Kill says that rank's program wants peer killed.
	Kill func(rank, peer int)
}

// An Answer is what one rank said to a question.
type Answer struct {
	Data []byte // empty if the rank does not know the topic
	Err  error
}

// Supervise sets the server's supervision. It must be called before Serve.
func (s *Server) Supervise(supervision Supervision) { s.supervision = supervision }

// IsReady reports whether rank has ever finished Init.
func (s *Server) IsReady(rank int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ready[rank] != nil
}

// BarrierStatus returns the ranks that wait in the current barrier, and the ranks that they wait for.
// Excluded ranks are in neither list.
func (s *Server) BarrierStatus() (entered, awaited []int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for rank := range s.size() {
		if s.barrier.entered[rank] {
			entered = append(entered, rank)
		} else if s.excluded[rank] == nil {
			awaited = append(awaited, rank)
		}
	}
	return entered, awaited
}

// BarriersOpened returns how many barriers the job has passed.
func (s *Server) BarriersOpened() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.opened
}

// Exclude lets the job go on without rank, whose Serve has returned. Barriers no longer wait for
// that rank, and every other rank gets a died notice with the reason, now or when it becomes
// ready.
func (s *Server) Exclude(rank int, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	death := newMessage("gorun", "op", "died", "rank", strconv.Itoa(rank), "reason", escape(reason))
	s.excluded[rank] = death
	for _, c := range s.ready {
		c.notify(death)
	}
	if b := s.barrier; b.failure == "" {
		delete(b.entered, rank)
		s.openBarrierIfComplete()
	}
}

// Ask asks all ranks at once for their reports on a topic, and returns the answers by rank. It
// waits until each rank has answered or gone, or until ctx ends.
func (s *Server) Ask(ctx context.Context, topic string) []Answer {
	answers := make([]Answer, s.size())
	var asking sync.WaitGroup
	for rank := range answers {
		asking.Go(func() { answers[rank].Data, answers[rank].Err = s.ask(ctx, rank, topic) })
	}
	asking.Wait()
	return answers
}

func (s *Server) ask(ctx context.Context, rank int, topic string) ([]byte, error) {
	s.mu.Lock()
	c := s.ready[rank]
	s.mu.Unlock()
	if c == nil {
		return nil, ErrNotReady
	}
	id := strconv.FormatUint(s.questions.Add(1), 10)
	answer := make(chan []byte, 1)
	c.questions.Store(id, answer)
	defer c.questions.Delete(id)
	c.notify(newMessage("gorun", "op", "ask", "question", id, "topic", topic))
	select {
	case data := <-answer:
		return data, nil
	case <-c.closed:
		return nil, ErrGone
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// handleReady marks the rank as ready for notices, tells it of the deaths so far, and answers with
// the topics to report on.
func (c *connection) handleReady() error {
	s := c.server
	s.mu.Lock()
	s.ready[c.rank] = c
	for _, death := range s.excluded {
		c.notify(death)
	}
	s.mu.Unlock()
	return c.succeed("gorun_ack", "topics", strings.Join(s.supervision.Topics, ","))
}

// receiveReportPart handles a tell request. After a report's last part, it passes the whole to the
// Ask that waits for it or, if the report answers no question, to [Supervision.Reported].
func (c *connection) receiveReportPart(part message) error {
	data, err := base64.RawURLEncoding.DecodeString(part.get("data"))
	if err != nil {
		return fmt.Errorf("a report's data: %w", err)
	}
	c.partialBytes += len(data)
	if c.partialBytes > maxReportBytes {
		return fmt.Errorf("its reports are longer than %d bytes", maxReportBytes)
	}
	id := part.get("report")
	data = append(c.partial[id], data...)
	if part.get("more") == "true" {
		c.partial[id] = data
		return nil
	}
	delete(c.partial, id)
	c.partialBytes -= len(data)

	if question := part.get("question"); question != "" {
		if answer, awaited := c.questions.LoadAndDelete(question); awaited {
			answer.(chan []byte) <- data
		}
	} else if reported := c.server.supervision.Reported; reported != nil {
		reported(c.rank, part.get("topic"), data)
	}
	return nil
}
