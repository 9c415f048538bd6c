package mesh

import (
	"errors"
	"io"
	"net"
	"syscall"
	"testing"
	"time"
)

func TestRetry(t *testing.T) {
	const short = syscall.ENFILE
	for _, test := range []struct {
		name    string
		timeout time.Duration
		results []error // of the step, each of which must be asked for
		want    error
	}{
		{"a shortage passes", time.Minute, []error{short, short, nil}, nil},
		{"another error is final", time.Minute, []error{short, io.EOF}, io.EOF},
		{"half of a short timeout is the limit", 3 * shortagePause, []error{short, short, short}, short},
		{"the shortage outlives the connection", time.Minute, []error{short, net.ErrClosed}, short},
	} {
		m := New(Config[string]{Timeout: test.timeout})
		tries := 0
		err := m.retrier(t.Context())(func() error {
			tries++
			return test.results[min(tries, len(test.results))-1]
		})
		m.Close()
		if !errors.Is(err, test.want) || tries != len(test.results) {
			t.Errorf("%s: got %v after %d tries, want %v after %d", test.name, err, tries, test.want, len(test.results))
		}
	}
}

func TestRetryEvictsOnlyWhereThatHelps(t *testing.T) {
	const unauthenticated, failures = 4, 3
	for _, test := range []struct {
		shortage syscall.Errno
		timeout  time.Duration
		left     int
	}{
		{syscall.EMFILE, shortagePause, unauthenticated - failures}, // evictions take none of the time
		{syscall.ETOOMANYREFS, time.Minute, unauthenticated},
	} {
		m := New(Config[string]{Timeout: test.timeout})
		for range unauthenticated {
			conn, _ := net.Pipe()
			m.pending.conns.PushBack(pendingConn{conn, time.Now().Add(-evictionAge)})
		}
		tries := 0
		err := m.retrier(t.Context())(func() error {
			tries++
			if tries <= failures {
				return test.shortage
			}
			return nil
		})
		m.Close()
		if left := m.pending.conns.Len(); err != nil || left != test.left {
			t.Errorf("%v: got %v with %d pending connections left, want success with %d", test.shortage, err, left, test.left)
		}
	}
}
