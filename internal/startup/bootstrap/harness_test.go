package bootstrap

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

func TestMain(m *testing.M) {
	if role := os.Getenv(roleVariable); role != "" {
		os.Exit(runAsRole(role))
	}
	goleak.VerifyTestMain(m)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// joinWith is Join for a rank that is a goroutine.
func joinWith(ctx context.Context, host string, env environment) (*Job, error) {
	method, err := env.startMethod()
	if err != nil {
		return nil, err
	}
	j := &Job{stderr: new(strings.Builder)}
	return j, j.join(ctx, method, env, host)
}

// printed returns what a rank made by joinWith has written to its standard error.
func printed(j *Job) string { return fmt.Sprint(j.stderr) }

// A pendingJoin waits for a Join in progress, and returns its result.
type pendingJoin func() (*Job, error)

func startJoin(t *testing.T, host string, env environment) pendingJoin {
	var (
		j   *Job
		err error
		wg  sync.WaitGroup
	)
	wg.Go(func() { j, err = joinWith(t.Context(), host, env) })
	t.Cleanup(func() {
		wg.Wait()
		if err == nil {
			j.undoJoin(context.Canceled)
		}
	})
	return func() (*Job, error) {
		wg.Wait()
		return j, err
	}
}

// joined waits for the joins, which must succeed.
func joined(t *testing.T, joins ...pendingJoin) (jobs []*Job) {
	t.Helper()
	for _, wait := range joins {
		j, err := wait()
		must(t, err)
		jobs = append(jobs, j)
	}
	return jobs
}

func onEveryRank(t *testing.T, jobs []*Job, f func(*Job) error) {
	t.Helper()
	var wg sync.WaitGroup
	for _, j := range jobs {
		wg.Go(func() {
			if err := f(j); err != nil {
				t.Errorf("rank %d: %v", j.Rank, err)
			}
		})
	}
	wg.Wait()
}

func whenLost(j *Job) <-chan error {
	lost := make(chan error, 1)
	j.OnLost(func(cause error) { lost <- cause })
	return lost
}

// A testLauncher serves PMI as gorun does.
type testLauncher struct {
	server  *pmi.Server
	conns   []net.Conn
	events  chan string
	traffic atomic.Int64 // bytes, both ways
}

func newTestLauncher(size int) *testLauncher {
	l := &testLauncher{events: make(chan string, 4*size)}
	l.server = pmi.NewServer(make([]int, size), make([]int, size), l)
	return l
}

func (l *testLauncher) Initialized(int)    {}
func (l *testLauncher) Finalized(rank int) { l.events <- fmt.Sprint("finalized ", rank) }
func (l *testLauncher) Aborted(rank, code int, reason string) {
	l.events <- fmt.Sprintf("aborted %d %d %s", rank, code, reason)
}
func (l *testLauncher) PeerFailed(rank, peer int) { l.events <- fmt.Sprint("saw ", rank, peer) }

func (l *testLauncher) Write(p []byte) (int, error) {
	l.traffic.Add(int64(len(p)))
	return len(p), nil
}

// serve returns the rank's end of a new connection, as if inherited.
func (l *testLauncher) serve(t *testing.T, rank int) (fd int) {
	conn, fd := socketPair(t)
	l.conns = append(l.conns, conn)
	go func() { _ = l.server.Serve(rank, tap{conn, l}) }()
	return fd
}

func socketPair(t *testing.T) (net.Conn, int) {
	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	must(t, err)
	file := os.NewFile(uintptr(fds[0]), "launcher")
	conn, err := net.FileConn(file)
	must(t, err)
	must(t, file.Close())
	t.Cleanup(func() { _ = conn.Close() })
	return conn, fds[1]
}

func launcherEnv(fd, rank, size int) environment {
	return environment{fmt.Sprint("PMI_FD=", fd), fmt.Sprint("PMI_RANK=", rank), fmt.Sprint("PMI_SIZE=", size)}
}

// launch joins one rank for each of the hosts.
func launch(t *testing.T, hosts ...string) (*testLauncher, []*Job) {
	l := newTestLauncher(len(hosts))
	var joins []pendingJoin
	for rank, host := range hosts {
		joins = append(joins, startJoin(t, host, launcherEnv(l.serve(t, rank), rank, len(hosts))))
	}
	return l, joined(t, joins...)
}

// A tap copies what passes through a connection.
type tap struct {
	conn net.Conn
	copy io.Writer
}

func (t tap) Read(p []byte) (int, error)  { return io.TeeReader(t.conn, t.copy).Read(p) }
func (t tap) Write(p []byte) (int, error) { return io.MultiWriter(t.copy, t.conn).Write(p) }
