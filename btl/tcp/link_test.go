package tcp

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// A couple is two transports with their transcripts.
type couple struct {
	*testing.T
	ranks [2]*transport
	heard [2]transcript
}

func newCouple(t *testing.T, change func(*Config)) *couple {
	c := &couple{T: t}
	for rank, made := range ranksWith(change)(t, []func(){func() {}, func() {}}) {
		c.ranks[rank] = made.(*transport)
		t.Cleanup(func() { _ = made.Close() })
	}
	c.ranks[0].Endpoint(1)
	return c
}

// connected returns each side's endpoint once it has all its links.
func connected(t *testing.T, links int) (c *couple, from0, from1 *endpoint) {
	c = newCouple(t, func(config *Config) { config.Links = links })
	from0, from1 = c.ranks[0].endpoint(1), c.ranks[1].endpoint(0)
	c.until(func() bool { return len(from0.links) == links && len(from1.links) == links })
	return c, from0, from1
}

func (c *couple) until(done func() bool) {
	c.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !done(); runtime.Gosched() {
		if time.Now().After(deadline) {
			c.Fatalf("gave up; the failures are %v and %v", c.heard[0].failure, c.heard[1].failure)
		}
		for rank, transport := range c.ranks {
			transport.Poll(&c.heard[rank])
		}
	}
}

func (c *couple) expectFailure(rank int, text string) {
	c.Helper()
	c.until(func() bool { return c.heard[rank].failure != nil })
	if err := c.heard[rank].failure; !strings.Contains(err.Error(), text) {
		c.Errorf("no %q in %q", text, err)
	}
}

func (c *couple) info(l *link) *unix.TCPInfo {
	info, err := unix.GetsockoptTCPInfo(int(l.socket), unix.IPPROTO_TCP, unix.TCP_INFO)
	if err != nil {
		c.Fatal(err)
	}
	return info
}

func TestMalformedFrameFailsThePeer(t *testing.T) {
	c, from0, _ := connected(t, 1)
	good := appendHead(nil, sent, []byte{1}, 0)
	if _, err := from0.links[0].socket.write(good, append(appendHead(nil, sent, []byte{2}, 1<<31), good...)); err != nil {
		t.Fatal(err)
	}
	c.expectFailure(1, "rank 1's TCP connection to rank 0 at 127.0.0.1:")
	c.expectFailure(1, "malformed frame")
	c.expectFailure(0, "rank 0's TCP connection to rank 1")
	if got := fmt.Sprint(c.heard[1].lines); got != "[frame 01 ]" {
		t.Errorf("delivered %s", got)
	}
}

func TestPartOfAFrameIsProgress(t *testing.T) {
	c, from0, _ := connected(t, 1)
	for _, part := range [][]byte{appendHead(nil, sent, []byte{1}, 3), {1}, {2}} {
		before := c.ranks[1].PartialReads()
		if _, err := from0.links[0].socket.write(part, nil); err != nil {
			t.Fatal(err)
		}
		c.until(func() bool { return c.ranks[1].PartialReads() > before })
	}
}

func TestDifferentLimitsAreExplained(t *testing.T) {
	c := newCouple(t, func(config *Config) { config.EagerLimit += config.Rank })
	c.expectFailure(0, "btl_tcp_eager_limit")
	c.expectFailure(1, "btl_tcp_eager_limit")
}

func TestBurstSharesPackets(t *testing.T) {
	c, from0, _ := connected(t, 1)
	const frames = 1000
	before := c.info(from0.links[0]).Data_segs_out
	for i := range frames {
		if !from0.Send([]byte{1}, nil) {
			t.Fatal("refused")
		}
		if held := len(from0.links[0].out.buf); i < burstLead && held > 0 {
			t.Errorf("frame %d of a run was held back", i)
		}
	}
	c.until(func() bool { return len(c.heard[1].lines) == frames })
	if packets := c.info(from0.links[0]).Data_segs_out - before; packets > frames/2 {
		t.Errorf("%d frames took %d packets", frames, packets)
	}
}

func TestStreamsUseEveryLink(t *testing.T) {
	c, from0, from1 := connected(t, 3)
	const size = 10000
	for range 3 {
		c.until(func() bool { return from0.Stream([]byte{1}, make([]byte, size), 0) })
	}
	c.until(func() bool { return len(c.heard[1].lines) == 3 })
	for i, l := range from1.links {
		if received := c.info(l).Bytes_received; received < size {
			t.Errorf("link %d carried %d bytes", i, received)
		}
	}
}

func TestEndOfAnExtraLinkDoesNotOvertakeFrames(t *testing.T) {
	c, from0, from1 := connected(t, 2)
	if err := unix.Shutdown(int(from0.links[1].socket), unix.SHUT_WR); err != nil {
		t.Fatal(err)
	}
	c.until(func() bool { return from1.links[1].ended })
	from0.Send([]byte{1}, nil)
	c.until(func() bool { return len(c.heard[1].lines) == 1 })
	for range silentAudits {
		c.ranks[1].audit()
	}
	c.expectFailure(1, "was closed by the other side")
}
