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

// Why a rank gave no answer, other than that it took too long.
var (
	ErrNotReady = errors.New("the rank has not finished Init")
	ErrGone     = errors.New("the rank has left the job")
)

// Supervision is what a launcher wants beyond starting its ranks.
type Supervision struct {
	// KeepGoing leaves it to the launcher to call Exclude, or to end the job, when
	// a rank that was ready has gone. Until then barriers wait for that rank.
	KeepGoing bool
	// Topics are what the ranks should report on without being asked.
	Topics []string
	// Reported gets each such report, and owns data. The rank waits until it
	// returns. Calls for different ranks may run at once.
	Reported func(rank int, topic string, data []byte)

	// These are called as the methods of Events are, unless they are nil.

	// Introduced says whether a rank that has begun Init uses another MPI library.
	Introduced func(rank int, foreign bool)
	// Late says that rank has waited long for peer in Shrink, and will wait on.
	Late func(rank, peer int)
	// Overdue says that rank has waited too long for peer in Shrink.
	Overdue func(rank, peer int)
	// LeftOut says that rank has finished a Shrink without peer.
	LeftOut func(rank, peer int)
}

// An Answer is what one rank said to a question.
type Answer struct {
	Data []byte // empty if the rank does not know the topic
	Err  error
}

// Supervise must come before Serve.
func (s *Server) Supervise(o Supervision) { s.oversight = o }

// Ready reports whether rank has ever finished Init.
func (s *Server) Ready(rank int) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.ready[rank] != nil
}

// Barrier divides the ranks that are not excused into those that wait in the
// barrier and those that they wait for.
func (s *Server) Barrier() (entered, awaited []int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for rank := range s.size() {
		if s.barrier.entered[rank] {
			entered = append(entered, rank)
		} else if s.excused[rank] == nil {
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

// Exclude lets the job go on without rank, whose Serve has returned. Barriers no
// longer wait for it, and every other rank hears the reason.
func (s *Server) Exclude(rank int, reason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	death := newMessage("gorun", "op", "died", "rank", strconv.Itoa(rank), "reason", escape(reason))
	s.excused[rank] = death
	for _, c := range s.ready {
		c.notify(death)
	}
	if b := s.barrier; b.failure == "" {
		delete(b.entered, rank)
		s.openFullBarrier()
	}
}

// Ask puts a question to all ranks at once, and returns their answers by rank.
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
	id, answer := strconv.FormatUint(s.questions.Add(1), 10), make(chan []byte, 1)
	c.questions.Store(id, answer)
	defer c.questions.Delete(id)
	c.notify(newMessage("gorun", "op", "ask", "question", id, "topic", topic))
	select {
	case data := <-answer:
		return data, nil
	case <-c.over:
		return nil, ErrGone
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// welcome opens the connection to questions, and brings it up to date.
func (c *connection) welcome() error {
	s := c.server
	s.mu.Lock()
	s.ready[c.rank] = c
	for _, death := range s.excused {
		c.notify(death)
	}
	s.mu.Unlock()
	return c.succeed("gorun_ack", "topics", strings.Join(s.oversight.Topics, ","))
}

// collect takes one part of a report, which may be the answer to a question.
func (c *connection) collect(part message) error {
	data, err := base64.RawURLEncoding.DecodeString(part.get("data"))
	if err != nil {
		return fmt.Errorf("a report's data: %w", err)
	}
	if c.partialBytes += len(data); c.partialBytes > maxReportBytes {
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
	} else if reported := c.server.oversight.Reported; reported != nil {
		reported(c.rank, part.get("topic"), data)
	}
	return nil
}
