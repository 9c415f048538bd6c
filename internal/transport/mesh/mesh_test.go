package mesh

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/gorun-mpi/mpi/internal/transport/handshake"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// testTimeout bounds the waits that only a broken mesh uses up.
const testTimeout = 2 * time.Minute

func listen(t *testing.T, network string) net.Listener {
	t.Helper()
	address := "127.0.0.1:0"
	if network == "unix" {
		address = "@gorun-test-" + rand.Text()
	}
	listener, err := net.Listen(network, address)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

func setBacklog(t *testing.T, listener net.Listener, n int) {
	t.Helper()
	raw, err := listener.(syscall.Conn).SyscallConn()
	if err == nil {
		_ = raw.Control(func(fd uintptr) { err = syscall.Listen(int(fd), n) })
	}
	if err != nil {
		t.Fatal(err)
	}
}

// A report is the arguments of one call of Config.Ready.
type report struct {
	peer  int
	token string // the same on both sides of one connection
	err   error
}

// A node is one rank's mesh. Its link is a token that both sides made up together, so equal tokens
// show that the two sides kept the same connection.
type node struct {
	*Mesh[string]
	config  Config[string]
	reports chan report
}

// newNodes returns nodes that are listening but not started, so that a test can alter their config.
func newNodes(t *testing.T, network string, size int, timeout time.Duration) []*node {
	nodes := make([]*node, size)
	for rank := range nodes {
		n := &node{reports: make(chan report, 2*size)}
		n.config = Config[string]{
			Identity:  handshake.Identity{Rank: rank, Size: size, Secret: [32]byte{1}},
			Listeners: []net.Listener{listen(t, network)},
			Addresses: func(peer int) ([]net.Addr, error) { return []net.Addr{nodes[peer].addr()}, nil },
			Timeout:   timeout,
			Setup:     agreeOnToken,
			Ready:     func(peer int, token string, err error) { n.reports <- report{peer, token, err} },
		}
		nodes[rank] = n
	}
	return nodes
}

// agreeOnToken is a Config.Setup that joins a random text from each side.
func agreeOnToken(_ int, conn net.Conn, _ Retry) (string, error) {
	ours := rand.Text()
	theirs := make([]byte, len(ours))
	if _, err := io.WriteString(conn, ours); err != nil {
		return "", err
	}
	if _, err := io.ReadFull(conn, theirs); err != nil {
		return "", err
	}
	return min(ours, string(theirs)) + max(ours, string(theirs)), conn.Close()
}

func (n *node) addr() net.Addr { return n.config.Listeners[0].Addr() }

func (n *node) setPeerAddresses(addrs ...net.Addr) {
	n.config.Addresses = func(int) ([]net.Addr, error) { return addrs, nil }
}

// start starts the nodes' meshes. At the end of the test it checks that no report is left unread.
func start(t *testing.T, nodes ...*node) {
	for _, n := range nodes {
		n.Mesh = New(n.config)
		t.Cleanup(func() {
			n.Close()
			if len(n.reports) > 0 {
				t.Errorf("rank %d got a report too many: %v", n.config.Identity.Rank, <-n.reports)
			}
		})
	}
}

func (n *node) nextReport(t *testing.T) report {
	t.Helper()
	select {
	case r := <-n.reports:
		return r
	case <-time.After(testTimeout):
		t.Fatalf("rank %d got no report", n.config.Identity.Rank)
		return report{}
	}
}

// expectLink checks that the next reports of a and b are of the same connection.
func expectLink(t *testing.T, a, b *node) {
	t.Helper()
	if x, y := a.nextReport(t), b.nextReport(t); x.err != nil || y.err != nil || x.token != y.token {
		t.Fatalf("the sides report %v and %v", x, y)
	}
}

// expectError checks that n's next report is an error that contains all the parts, and returns it.
func expectError(t *testing.T, n *node, parts ...string) error {
	t.Helper()
	err := n.nextReport(t).err
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error lacks %q: %v", part, err)
		}
	}
	return err
}

func TestEveryoneConnectsAtOnce(t *testing.T) {
	for network, size := range map[string]int{"unix": 20, "tcp": 12} {
		t.Run(network, func(t *testing.T) {
			nodes := newNodes(t, network, size, testTimeout)
			if network == "unix" {
				for _, n := range nodes {
					setBacklog(t, n.config.Listeners[0], 1)
				}
			}
			start(t, nodes...)
			for i := range 2 * size * size {
				if rank, peer := i/size%size, i%size; rank != peer {
					nodes[rank].Connect(peer)
				}
			}
			sides := map[string]int{}
			for _, n := range nodes {
				for range size - 1 {
					r := n.nextReport(t)
					if r.err != nil {
						t.Fatal(r.err)
					}
					sides[fmt.Sprint(r.token, r.peer+n.config.Identity.Rank)]++
				}
			}
			if len(sides) != size*(size-1)/2 {
				t.Errorf("%d connections among %d ranks", len(sides), size)
			}
		})
	}
}

func TestOneDirectionIsEnough(t *testing.T) {
	for blocked := range 2 {
		nodes := newNodes(t, "tcp", 2, testTimeout)
		nodes[blocked].setPeerAddresses(listen(t, "tcp").Addr())
		start(t, nodes...)
		nodes[blocked].Connect(1 - blocked)
		time.Sleep(20 * time.Millisecond)
		nodes[1-blocked].Connect(blocked)
		expectLink(t, nodes[0], nodes[1])
	}
}

// decoys returns addresses at which rank 1 does not answer, and the cause for each.
func decoys(t *testing.T, nodes []*node) (addrs []net.Addr, causes []string) {
	silent, closed, banner := listen(t, "tcp"), listen(t, "tcp"), listen(t, "tcp")
	otherJob := newNodes(t, "tcp", 3, testTimeout)[1]
	otherJob.config.Identity.Secret[0]++
	start(t, otherJob, nodes[2])
	go func() {
		if conn, err := banner.Accept(); err == nil {
			_, _ = io.WriteString(conn, "SSH-2.0-decoy\r\n")
			_, _ = io.Copy(io.Discard, conn)
			_ = conn.Close()
		}
	}()
	_ = closed.Close()
	return []net.Addr{silent.Addr(), closed.Addr(), banner.Addr(), otherJob.addr(), nodes[2].addr()},
		[]string{"connected, but nothing answered", "connection refused", "the other end does not speak", "the other end belongs to another job", "the connection reached the wrong rank: rank 2"}
}

func TestDecoysArePassedOver(t *testing.T) {
	nodes := newNodes(t, "tcp", 3, 10*time.Second)
	addrs, _ := decoys(t, nodes)
	nodes[0].setPeerAddresses(append(addrs, nodes[1].addr())...)
	start(t, nodes[:2]...)
	nodes[0].Connect(1)
	expectLink(t, nodes[0], nodes[1])
}

func TestErrorNamesEachAddress(t *testing.T) {
	nodes := newNodes(t, "tcp", 3, 2*time.Second)
	addrs, causes := decoys(t, nodes)
	nodes[0].setPeerAddresses(addrs...)
	start(t, nodes[0])
	nodes[0].Connect(1)
	for i, addr := range addrs {
		causes[i] = addr.String() + ": " + causes[i]
	}
	_ = expectError(t, nodes[0], append(causes, "rank 0 cannot reach rank 1")...)
}

func TestDeadPeerFailsWithoutTheTimeout(t *testing.T) {
	for _, network := range []string{"unix", "tcp"} {
		nodes := newNodes(t, network, 2, time.Hour)
		start(t, nodes[0])
		nodes[0].Connect(1)
		time.Sleep(20 * time.Millisecond) // rank 1 dies with the connection in its backlog
		_ = nodes[1].config.Listeners[0].Close()
		if err := expectError(t, nodes[0], "the rank has ended"); !errors.Is(err, syscall.ECONNREFUSED) {
			t.Errorf("%s: %v", network, err)
		}
	}
}

func TestStoppedPeerOnThisHostIsWaitedFor(t *testing.T) {
	nodes := newNodes(t, "unix", 2, 20*time.Millisecond)
	nodes[1].config.Timeout = testTimeout
	start(t, nodes[0])
	nodes[0].Connect(1)
	time.Sleep(200 * time.Millisecond)
	start(t, nodes[1])
	expectLink(t, nodes[0], nodes[1])
}

func TestIdleConnectionsCannotKeepAPeerOut(t *testing.T) {
	nodes := newNodes(t, "tcp", 2, time.Hour)
	start(t, nodes...)
	const surplus = 30
	var dropped sync.WaitGroup
	for i := range nodes[1].pending.capacity + surplus {
		conn, err := net.Dial("tcp", nodes[1].addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = conn.Close() })
		if i < surplus {
			dropped.Go(func() { expectHangUp(t, conn) })
		}
	}
	dropped.Wait()
	nodes[0].Connect(1)
	expectLink(t, nodes[0], nodes[1])
}

// expectHangUp checks that the other side closes conn without sending anything.
func expectHangUp(t *testing.T, conn net.Conn) {
	_ = conn.SetDeadline(time.Now().Add(testTimeout))
	if n, err := conn.Read(make([]byte, 1)); n > 0 || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("an unauthenticated connection read %d bytes, with error %v", n, err)
	}
}

func TestSilenceAndJunkAreDropped(t *testing.T) {
	nodes := newNodes(t, "tcp", 2, 50*time.Millisecond)
	start(t, nodes[0])
	for _, text := range []string{"", "gorun", "GET / HTTP/1.1\r\n\r\n"} {
		conn, err := net.Dial("tcp", nodes[0].addr().String())
		if err != nil {
			t.Fatal(err)
		}
		_, _ = io.WriteString(conn, text)
		expectHangUp(t, conn)
		_ = conn.Close()
	}
}

func TestMismatchFailsBothSides(t *testing.T) {
	nodes := newNodes(t, "tcp", 2, time.Hour)
	nodes[1].config.Identity.Size = 3
	start(t, nodes...)
	nodes[0].Connect(1)
	for _, n := range nodes {
		if err := n.nextReport(t).err; !errors.Is(err, handshake.ErrMismatch) {
			t.Error(err)
		}
	}
}

func TestPeerThatGaveUpSaysSo(t *testing.T) {
	for quitter := range 2 {
		nodes := newNodes(t, "unix", 2, time.Hour)
		nodes[quitter].config.Addresses = func(int) ([]net.Addr, error) { return nil, errors.New("no such key") }
		start(t, nodes...)
		nodes[quitter].Connect(1 - quitter)
		_ = expectError(t, nodes[quitter], "no such key")
		nodes[1-quitter].Connect(quitter)
		_ = expectError(t, nodes[1-quitter], "given up")
	}
}

func TestCloseInterruptsSetup(t *testing.T) {
	nodes := newNodes(t, "unix", 2, time.Hour)
	var entered sync.WaitGroup
	entered.Add(2)
	for _, n := range nodes {
		n.config.Setup = func(_ int, conn net.Conn, _ Retry) (string, error) {
			entered.Done()
			_, err := conn.Read(make([]byte, 1))
			return "", err
		}
	}
	start(t, nodes...)
	nodes[0].Connect(1)
	entered.Wait()
	nodes[0].Close()
	for _, n := range nodes {
		_ = expectError(t, n, "could not set up")
	}
}

// An exhaustedListener fails as accept(2) does without a free descriptor: whether or not a
// connection is waiting.
type exhaustedListener struct {
	*net.UnixListener
	failures chan struct{}
}

func (f exhaustedListener) Accept() (net.Conn, error) {
	select {
	case f.failures <- struct{}{}:
	default:
	}
	return nil, syscall.EMFILE
}

func TestLackOfDescriptorsIsHarmlessUntilAPeerDials(t *testing.T) {
	nodes := newNodes(t, "unix", 2, shortagePause)
	listener := exhaustedListener{nodes[0].config.Listeners[0].(*net.UnixListener), make(chan struct{})}
	nodes[0].config.Listeners[0] = listener
	start(t, nodes...)
	for range 5 {
		select {
		case <-listener.failures:
		case r := <-nodes[0].reports:
			t.Fatalf("gave up with nobody dialling: %v", r.err)
		}
	}
	nodes[1].Connect(0)
	_ = expectError(t, nodes[0], "too many open files")
}

func TestExtraLinksTakeTheAddressesInTurn(t *testing.T) {
	nodes := newNodes(t, "tcp", 2, testTimeout)
	second := listen(t, "tcp")
	nodes[1].config.Listeners = append(nodes[1].config.Listeners, second)
	nodes[0].setPeerAddresses(nodes[1].addr(), second.Addr())
	var onSecond atomic.Int32
	var links sync.WaitGroup
	for _, n := range nodes {
		links.Add(3)
		n.config.ExtraLinks = 3
		n.config.Extra = func(_ int, conn net.Conn, _ Retry) {
			if conn.LocalAddr().String() == second.Addr().String() {
				onSecond.Add(1)
			}
			_ = conn.Close()
			links.Done()
		}
	}
	start(t, nodes...)
	nodes[0].Connect(1)
	expectLink(t, nodes[0], nodes[1])
	links.Wait()
	if onSecond.Load() == 0 {
		t.Error("no extra link used the second address")
	}
}
