package agentproto

import (
	"bytes"
	"errors"
	"io"
	"net"
	"reflect"
	"testing"
	"testing/synctest"
	"time"
)

// connectedPair returns the two ends of a connection, and a queue of the frames that b receives.
func connectedPair(t *testing.T) (a, b *Conn, received *Queue[Frame]) {
	pipeA, pipeB := net.Pipe()
	a, b = NewConn(pipeA, pipeA), NewConn(pipeB, pipeB)
	received = NewQueue[Frame]()
	for conn, queue := range map[*Conn]*Queue[Frame]{a: NewQueue[Frame](), b: received} {
		go func() {
			for f, err := conn.Receive(); err == nil; f, err = conn.Receive() {
				queue.Put(f)
			}
		}()
	}
	t.Cleanup(func() {
		a.Close()
		b.Close()
		_ = pipeA.Close()
	})
	return a, b, received
}

func TestBulkWaitsForCreditAndDelaysNothingElse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b, received := connectedPair(t)
		results := make(chan error, 3)
		go func() {
			for range 3 {
				results <- a.SendBulk(Stdout, 0, make([]byte, window))
			}
		}()
		first, _ := received.Take()
		synctest.Wait()
		if err := a.SendBulk(Stderr, 0, []byte("x")); err != nil {
			t.Fatal(err)
		}
		if f, _ := received.Take(); f.Kind != Stderr {
			t.Fatalf("kind %d came without credit", f.Kind)
		}
		b.ReturnCredit(first)
		if f, _ := received.Take(); f.Kind != Stdout {
			t.Fatalf("kind %d came after credit", f.Kind)
		}
		a.Close()
		errs := []error{<-results, <-results, <-results}
		if errs[0] != nil || errs[1] != nil || !errors.Is(errs[2], ErrClosed) {
			t.Error(errs)
		}
	})
}

// Heartbeat tolerates an hour of silence from a paused peer and an hour of nothing but pings, and
// then notices within about its timeout that the pings have stopped.
func TestHeartbeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b, _ := connectedPair(t)
		<-b.Pause()
		silent := make(chan bool)
		go func() { silent <- a.Heartbeat(time.Minute) }()
		time.Sleep(time.Hour)
		b.Resume()
		go b.Heartbeat(time.Minute)
		time.Sleep(time.Hour)

		b.Close()
		start := time.Now()
		timedOut := <-silent
		if !timedOut || time.Since(start) < 50*time.Second || time.Since(start) > 70*time.Second {
			t.Errorf("Heartbeat returned %v after the last ping", time.Since(start))
		}
	})
}

func TestPlanKeepsInvalidUTF8(t *testing.T) {
	want := Plan{Size: 1, Apps: []App{{Args: []string{"", "\xff"}}}}
	if got, err := DecodePlan(want.Encode()); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func FuzzReceive(f *testing.F) {
	f.Add(Frame{Stdout, 3, []byte("line\n")}.marshal())
	f.Add(Frame{credit, 3, []byte{0xff}}.marshal())
	f.Add([]byte("Welcome to a host\n"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		c := NewConn(bytes.NewReader(stream), io.Discard)
		defer c.Close()
		if got, err := c.Receive(); err == nil && (got.Kind >= credit || !bytes.Contains(stream, got.marshal())) {
			t.Errorf("received %v", got)
		}
	})
}
