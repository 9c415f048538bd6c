package pmi

import (
	"context"
	"errors"
	"fmt"
	"net"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"
)

func connectAll(t *testing.T, size int) (*Server, eventLog, []*Client) {
	s, events := newTestServer(make([]int, size)...)
	var clients []*Client
	for rank := range size {
		conn, _ := serve(t, s, rank)
		c, err := Connect(t.Context(), conn, "the launcher")
		must(t, err)
		t.Cleanup(c.Close)
		events.expect(t, fmt.Sprint("initialized ", rank))
		clients = append(clients, c)
	}
	return s, events, clients
}

func inBackground(f func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- f() }()
	return result
}

// enterBarrier returns once the server has counted rank 0 in.
func enterBarrier(ctx context.Context, s *Server, c *Client) <-chan error {
	result := inBackground(func() error { return c.Barrier(ctx) })
	for entered := false; !entered; runtime.Gosched() {
		s.mu.Lock()
		entered = s.barrier.entered[0]
		s.mu.Unlock()
	}
	return result
}

func TestBarrierOrdersPutsAndGets(t *testing.T) {
	_, _, clients := connectAll(t, 5)
	var ranks sync.WaitGroup
	for rank, c := range clients {
		ranks.Go(func() {
			for round := range 50 {
				next := fmt.Sprintf("%d-%d", (rank+1)%len(clients), round)
				own := fmt.Sprintf("%d-%d", rank, round)
				err := errors.Join(c.Put(t.Context(), own, own), c.Barrier(t.Context()))
				if got, getErr := c.Get(t.Context(), next); got != next || err != nil {
					t.Errorf("rank %d got %q for %s: %v, %v", rank, got, next, err, getErr)
				}
			}
		})
	}
	ranks.Wait()
}

func TestEverythingWorksDuringBarrier(t *testing.T) {
	s, events, clients := connectAll(t, 2)
	c, ctx := clients[0], t.Context()
	waiting := enterBarrier(ctx, s, c)
	_, err := c.Get(ctx, "PMI_process_mapping")
	must(t, errors.Join(err, c.PeerFailed(ctx, 1), c.Abort(ctx, 3, "a b=c\n%\xff")))
	events.expect(t, "saw 0 1", "aborted 0 3 a b=c\n%\xff")
	if len(waiting) > 0 {
		t.Fatal("the barrier ended without rank 1")
	}
	must(t, errors.Join(clients[1].Barrier(ctx), <-waiting))
}

func TestLongReasonIsCut(t *testing.T) {
	_, events, clients := connectAll(t, 1)
	must(t, clients[0].Abort(t.Context(), 1, strings.Repeat("é", 1<<20)))
	events.expect(t, "aborted 0 1 "+strings.Repeat("é", (maxTextBytes-6)/2)+" [cut]")
}

func TestBarrierThatCannotCompleteFails(t *testing.T) {
	for want, end := range map[string]func(*Server, []*Client){
		"rank 1 has ended":               func(_ *Server, clients []*Client) { clients[1].Close() },
		"the launcher is ending the job": func(s *Server, _ []*Client) { s.Close() },
		"some reason":                    func(s *Server, _ []*Client) { s.End("some reason") },
	} {
		s, events, clients := connectAll(t, 2)
		waiting := enterBarrier(t.Context(), s, clients[0])
		end(s, clients)
		wantError(t, <-waiting, want)
		if strings.HasPrefix(want, "rank 1") {
			events.expect(t, "saw 0 1")
		}
		wantError(t, clients[0].Barrier(t.Context()), want)
	}
}

// A rank that is told of the end hangs up, which would fail the barrier for the wrong reason.
func TestEndFailsTheBarrierBeforeRanksAreTold(t *testing.T) {
	s, _, clients := connectAll(t, 2)
	waiting := enterBarrier(t.Context(), s, clients[0])
	s.mu.Lock() // holds End up where it fails the barrier
	go s.End("some reason")
	select {
	case <-clients[1].Context().Done():
		t.Error("rank 1 was told of the end while the barrier still stood")
	case <-time.After(50 * time.Millisecond):
	}
	s.mu.Unlock()
	wantError(t, <-waiting, "some reason")
}

func TestAbandonedBarrierDoesNotCompleteTheNext(t *testing.T) {
	s, _, clients := connectAll(t, 2)
	ctx, cancel := context.WithCancel(t.Context())
	waiting := enterBarrier(ctx, s, clients[0])
	cancel()
	if !errors.Is(<-waiting, context.Canceled) {
		t.Fatal("the barrier outlasted its context")
	}
	must(t, clients[1].Barrier(t.Context()))
	waiting = enterBarrier(t.Context(), s, clients[0])
	s.Close()
	wantError(t, <-waiting, "ending the job")
}

// connectToScript returns a client of a standard server, whose part the test plays.
func connectToScript(t *testing.T) (c *Client, server net.Conn) {
	near, server := net.Pipe()
	connected := inBackground(func() (err error) {
		c, err = Connect(t.Context(), near, "the launcher")
		return err
	})
	play(t, server, `
		< cmd=init pmi_version=1 pmi_subversion=1
		> cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0
		< cmd=get_maxes
		> cmd=maxes kvsname_max=256 keylen_max=64 vallen_max=1024
		< cmd=get_my_kvsname
		> cmd=my_kvsname kvsname=job`)
	must(t, <-connected)
	t.Cleanup(c.Close)
	return c, server
}

func TestRequestsSuitSlurmsSingleRead(t *testing.T) {
	c, server := connectToScript(t)
	ctx := t.Context()
	read := func(prefix string) {
		t.Helper()
		buffer := make([]byte, 2*requestBytes)
		n, err := server.Read(buffer)
		if n != requestBytes || !strings.HasPrefix(string(buffer), prefix) || buffer[n-1] != '\n' {
			t.Fatalf("got %d bytes, %.40q, %v", n, buffer, err)
		}
	}
	waiting := inBackground(func() error { return c.Barrier(ctx) })
	read("cmd=barrier_in ")
	must(t, c.PeerFailed(ctx, 1)) // would block if it sent anything

	put := inBackground(func() error { return c.Put(ctx, strings.Repeat("k", 63), strings.Repeat("v", c.MaxValue())) })
	read("cmd=put ")
	play(t, server, "> cmd=barrier_out\n> cmd=put_result rc=0")
	must(t, errors.Join(<-waiting, <-put))

	aborted := inBackground(func() error { return c.Abort(ctx, 4, "a reason") })
	read("cmd=abort exitcode=4 pad=")
	must(t, <-aborted)
}

func TestLateAnswerIsNotTakenForTheNext(t *testing.T) {
	c, server := connectToScript(t)
	get := func(ctx context.Context, key string) <-chan error {
		return inBackground(func() error {
			value, err := c.Get(ctx, key)
			return fmt.Errorf("%q, %w", value, err)
		})
	}
	ctx, cancel := context.WithCancel(t.Context())
	first := get(ctx, "a")
	play(t, server, "< cmd=get kvsname=job key=a")
	cancel()
	wantError(t, <-first, "canceled")
	second := get(t.Context(), "b")
	play(t, server, `
		> cmd=gorun op=invented
		> cmd=get_result value=A
		< cmd=get kvsname=job key=b
		> cmd=get_result value=B`)
	wantError(t, <-second, `"B"`)
}

func TestBrokenServerEndsEveryCall(t *testing.T) {
	for answer, want := range map[string]string{
		"":                  "which has probably ended",
		"> junk":            "not a PMI-1 message",
		"> cmd=put_result":  `"put_result" in place of finalize_ack`,
		"> cmd=barrier_out": `"barrier_out" unasked`,
	} {
		c, server := connectToScript(t)
		result := inBackground(func() error { return c.Finalize(t.Context()) })
		play(t, server, "< cmd=finalize\n"+answer)
		if answer == "" {
			must(t, server.Close())
		}
		wantError(t, <-result, want)
		if err := c.Barrier(t.Context()); !errors.Is(err, ErrLost) {
			t.Errorf("a later call gave %v", err)
		}
	}
}

func TestTextThatWouldBreakTheLineIsRefused(t *testing.T) {
	c, _ := connectToScript(t)
	for _, word := range []string{"", "a b", "a\ncmd=abort", "a=b", strings.Repeat("a", 1024)} {
		wantError(t, c.Put(t.Context(), word, "value"), "PMI key")
		wantError(t, c.Put(t.Context(), "key", word), "PMI value")
	}
}
