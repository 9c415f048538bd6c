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

// pair returns two connected ends, and what the second receives.
func pair(t *testing.T) (a, b *Conn, received *Queue[Frame]) {
	pipeA, pipeB := net.Pipe()
	a, b, received = NewConn(pipeA, pipeA), NewConn(pipeB, pipeB), NewQueue[Frame]()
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
		a, b, received := pair(t)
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
		b.Consumed(first)
		if f, _ := received.Take(); f.Kind != Stdout {
			t.Fatalf("kind %d came after credit", f.Kind)
		}
		a.Close()
		if errs := []error{<-results, <-results, <-results}; errs[0] != nil || errs[1] != nil || !errors.Is(errs[2], ErrClosed) {
			t.Error(errs)
		}
	})
}

func TestWatch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, b, _ := pair(t)
		<-b.Pause()
		silent := make(chan bool)
		go func() { silent <- a.Watch(time.Minute) }()
		time.Sleep(time.Hour)
		b.Resume()
		go b.Watch(time.Minute)
		time.Sleep(time.Hour)

		b.Close()
		start := time.Now()
		if !<-silent || time.Since(start) < 50*time.Second || time.Since(start) > 70*time.Second {
			t.Errorf("Watch returned %v after the last ping", time.Since(start))
		}
	})
}

func TestPlanKeepsBytes(t *testing.T) {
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
