package pmi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"
)

// A testHandler answers questions from a table, and logs the deaths that it is told of.
type testHandler struct {
	answers map[string]func() []byte
	deaths  eventLog
}

func (h testHandler) Answer(topic string) []byte {
	if answer := h.answers[topic]; answer != nil {
		return answer()
	}
	return nil
}

func (h testHandler) PeerDied(rank int, reason string) { h.deaths.add(fmt.Sprint(rank, " ", reason)) }

// connectReady returns a client that has called Ready, and the channel for its Serve's result.
func connectReady(t *testing.T, s *Server, rank int, handler NoticeHandler) (*Client, <-chan error) {
	t.Helper()
	conn, served := serve(t, s, rank)
	c, err := Connect(t.Context(), conn, "gorun")
	must(t, err)
	t.Cleanup(c.Close)
	topics, err := c.Ready(t.Context(), handler)
	must(t, err)
	if !slices.Equal(topics, s.supervision.Topics) {
		t.Errorf("got topics %q, want %q", topics, s.supervision.Topics)
	}
	return c, served
}

var long = bytes.Repeat([]byte("\x00 =\n\xff"), partBytes) // five parts

func TestAsk(t *testing.T) {
	s, _ := newTestServer(0, 0, 0, 0)
	connectReady(t, s, 0, testHandler{answers: map[string]func() []byte{"state": func() []byte { return long }}})
	connectReady(t, s, 1, testHandler{})
	gone, served := connectReady(t, s, 2, testHandler{})
	gone.Close()
	must(t, <-served)

	got := s.Ask(t.Context(), "state")
	for rank, want := range []Answer{{Data: long}, {}, {Err: ErrGone}, {Err: ErrNotReady}} {
		if !bytes.Equal(got[rank].Data, want.Data) || !errors.Is(got[rank].Err, want.Err) {
			t.Errorf("rank %d: got %d bytes and %v, want %d and %v", rank, len(got[rank].Data), got[rank].Err, len(want.Data), want.Err)
		}
	}
}

func TestLateAnswerIsDropped(t *testing.T) {
	s, _ := newTestServer(0)
	ctx, giveUp := context.WithCancel(t.Context())
	late := make(chan struct{})
	connectReady(t, s, 0, testHandler{answers: map[string]func() []byte{
		"first":  func() []byte { giveUp(); <-late; return []byte("late") },
		"second": func() []byte { close(late); return long },
	}})
	if got := s.Ask(ctx, "first")[0]; !errors.Is(got.Err, context.Canceled) {
		t.Errorf("got %q, %v", got.Data, got.Err)
	}
	if got := s.Ask(t.Context(), "second")[0]; !bytes.Equal(got.Data, long) {
		t.Errorf("got %.20q, %v", got.Data, got.Err)
	}
}

func TestReportAndClock(t *testing.T) {
	s, _ := newTestServer(0, 0)
	reports := make(eventLog, 2)
	s.Supervise(Supervision{Topics: []string{"a", "b"}, Reported: func(rank int, topic string, data []byte) {
		reports.add(fmt.Sprint(rank, " ", topic, " ", bytes.Equal(data, long)))
	}})
	c, _ := connectReady(t, s, 1, testHandler{})
	must(t, c.Report(t.Context(), "b", long))
	reports.expect(t, "1 b true")

	before := time.Now()
	now, err := c.Clock(t.Context())
	if err != nil || now.Before(before) || now.After(time.Now()) {
		t.Errorf("got %v, %v at %v", now, err, before)
	}
}

func TestMalformedReport(t *testing.T) {
	s, _ := newTestServer(0)
	c, served := connectReady(t, s, 0, testHandler{})
	must(t, c.write(newMessage("gorun", "op", "tell", "data", "?")))
	wantError(t, <-served, "a report's data")
}

func TestExclude(t *testing.T) {
	for _, diesInBarrier := range []bool{false, true} {
		s, _ := newTestServer(0, 0, 0)
		s.Supervise(Supervision{KeepGoing: true})
		deaths := make(eventLog, 2)
		early, _ := connectReady(t, s, 0, testHandler{deaths: deaths})
		victim, served := connectReady(t, s, 1, testHandler{})
		if diesInBarrier {
			must(t, victim.write(newMessage("barrier_in")))
		}
		passed := make(chan error)
		go func() { passed <- early.Barrier(t.Context()) }()
		victim.Close()
		must(t, <-served)
		s.Exclude(1, "it fell")

		late, _ := connectReady(t, s, 2, testHandler{deaths: deaths})
		for range 2 {
			if got := <-deaths; got != "1 it fell" {
				t.Errorf("got the death %q", got)
			}
		}
		select {
		case err := <-passed:
			t.Fatalf("the barrier ended without rank 2: %v", err)
		default:
		}
		must(t, late.Barrier(t.Context()))
		must(t, <-passed)
	}
}
