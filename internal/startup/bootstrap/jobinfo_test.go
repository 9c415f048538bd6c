package bootstrap

import (
	"bytes"
	"context"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// A plainConn makes gorun's server pass for another launcher's, by hiding the extension.
type plainConn struct{ net.Conn }

func (c plainConn) Write(p []byte) (int, error) {
	_, err := c.Conn.Write(bytes.Replace(p, []byte(" gorun=1"), nil, 1))
	return len(p), err
}

func TestLongWaitUnderAnotherLauncherIsMentioned(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() { _ = newTestLauncher(2).server.Serve(0, plainConn{far}) }()
		client, err := pmi.Connect(t.Context(), near, "the launcher")
		must(t, err)
		defer client.Close()
		j := &Job{Size: 2, client: client, stderr: new(strings.Builder)}
		ctx, cancel := context.WithTimeout(t.Context(), 3*slowStartWarningAfter)
		defer cancel()
		wantError(t, j.exchangeJobInfo(ctx, "host"), "deadline")
		if strings.Count(printed(j), "waiting in Init") != 1 {
			t.Errorf("the rank printed %q", printed(j))
		}
	})
}

func TestFailedJoinUnderAnotherLauncherHangsUpLate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		go func() { _ = newTestLauncher(2).server.Serve(0, plainConn{far}) }()
		client, err := pmi.Connect(t.Context(), near, "the launcher")
		must(t, err)
		start := time.Now()
		(&Job{client: client}).undoJoin(context.Canceled)
		if <-client.Context().Done(); time.Since(start) != exitTimeout {
			t.Errorf("the rank hung up after %v, which leaves no time to print the error", time.Since(start))
		}
	})
}
