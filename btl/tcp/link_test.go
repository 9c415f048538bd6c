package tcp

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A testPair is the transports of ranks 0 and 1, with the events that each has reported.
type testPair struct {
	*testing.T
	ranks  [2]*transport
	events [2]recorder
}

// newTestPair opens both transports, with their Config altered by change, and has rank 0 dial.
func newTestPair(t *testing.T, change func(*Config)) *testPair {
	c := &testPair{T: t}
	for rank, made := range factoryWith(change)(t, []func(){func() {}, func() {}}) {
		c.ranks[rank] = made.(*transport)
		t.Cleanup(func() { _ = made.Close() })
	}
	c.ranks[0].Endpoint(1)
	return c
}

// connected returns a pair and each side's endpoint, once both endpoints have all their links.
func connected(t *testing.T, links int) (c *testPair, from0, from1 *endpoint) {
	c = newTestPair(t, func(config *Config) { config.Links = links })
	from0, from1 = c.ranks[0].endpoint(1), c.ranks[1].endpoint(0)
	c.until(func() bool { return len(from0.links) == links && len(from1.links) == links })
	return c, from0, from1
}

// until polls both ranks until done returns true.
func (c *testPair) until(done func() bool) {
	c.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); runtime.Gosched() {
		if time.Now().After(deadline) {
			c.Fatalf("gave up; the failures are %v and %v", c.events[0].failure, c.events[1].failure)
		}
		for rank, transport := range c.ranks {
			transport.Poll(&c.events[rank])
		}
	}
}

// expectFailure polls until rank reports that its peer has failed, and checks that the error
// contains text.
func (c *testPair) expectFailure(rank int, text string) {
	c.Helper()
	c.until(func() bool { return c.events[rank].failure != nil })
	if err := c.events[rank].failure; !strings.Contains(err.Error(), text) {
		c.Errorf("no %q in %q", text, err)
	}
}

func (c *testPair) tcpInfo(l *link) *unix.TCPInfo {
	info, err := unix.GetsockoptTCPInfo(int(l.socket), unix.IPPROTO_TCP, unix.TCP_INFO)
	if err != nil {
		c.Fatal(err)
	}
	return info
}

func TestMalformedFrameFailsThePeer(t *testing.T) {
	c, from0, _ := connected(t, 1)
	good := appendHead(nil, sendFrame, []byte{1}, 0)
	if _, err := from0.links[0].socket.write(good, append(appendHead(nil, sendFrame, []byte{2}, 1<<31), good...)); err != nil {
		t.Fatal(err)
	}
	c.expectFailure(1, "rank 1's TCP connection to rank 0 at 127.0.0.1:")
	c.expectFailure(1, "malformed frame")
	c.expectFailure(0, "rank 0's TCP connection to rank 1")
	if got := fmt.Sprint(c.events[1].lines); got != "[frame 01 ]" {
		t.Errorf("delivered %s", got)
	}
}

func TestPartOfAFrameIsProgress(t *testing.T) {
	c, from0, _ := connected(t, 1)
	for _, part := range [][]byte{appendHead(nil, sendFrame, []byte{1}, 3), {1}, {2}} {
		before := c.ranks[1].PartialReads()
		if _, err := from0.links[0].socket.write(part, nil); err != nil {
			t.Fatal(err)
		}
		c.until(func() bool { return c.ranks[1].PartialReads() > before })
	}
}

func TestDifferentLimitsAreExplained(t *testing.T) {
	c := newTestPair(t, func(config *Config) { config.EagerLimit += config.Rank })
	c.expectFailure(0, "btl_tcp_eager_limit")
	c.expectFailure(1, "btl_tcp_eager_limit")
}

func TestBurstSharesPackets(t *testing.T) {
	c, from0, _ := connected(t, 1)
	const frames = 1000
	before := c.tcpInfo(from0.links[0]).Data_segs_out
	for i := range frames {
		if !from0.Send([]byte{1}, nil) {
			t.Fatal("refused")
		}
		if held := len(from0.links[0].out.buf); i < burstLead && held > 0 {
			t.Errorf("frame %d of a run was held back", i)
		}
	}
	c.until(func() bool { return len(c.events[1].lines) == frames })
	if packets := c.tcpInfo(from0.links[0]).Data_segs_out - before; packets > frames/2 {
		t.Errorf("%d frames took %d packets", frames, packets)
	}
}

func TestStreamsUseEveryLink(t *testing.T) {
	c, from0, from1 := connected(t, 3)
	const size = 10000
	for range 3 {
		c.until(func() bool { return from0.Stream([]byte{1}, make([]byte, size), 0) })
	}
	c.until(func() bool { return len(c.events[1].lines) == 3 })
	for i, l := range from1.links {
		if received := c.tcpInfo(l).Bytes_received; received < size {
			t.Errorf("link %d carried %d bytes", i, received)
		}
	}
}

func TestEndOfAnExtraLinkDoesNotOvertakeFrames(t *testing.T) {
	c, from0, from1 := connected(t, 2)
	if err := unix.Shutdown(int(from0.links[1].socket), unix.SHUT_WR); err != nil {
		t.Fatal(err)
	}
	c.until(func() bool { return from1.links[1].readEnded })
	from0.Send([]byte{1}, nil)
	c.until(func() bool { return len(c.events[1].lines) == 1 })
	for range maxSilentChecks {
		c.ranks[1].checkLiveness()
	}
	c.expectFailure(1, "was closed by the other side")
}
