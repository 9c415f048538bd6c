package listen

import (
	"fmt"
	"net"
	"net/netip"
	"strings"
	"testing"
)

var someHost = []hostAddress{
	{"lo", netip.MustParsePrefix("127.0.0.1/8")},
	{"eth0", netip.MustParsePrefix("192.0.2.1/24")},
	{"docker0", netip.MustParsePrefix("172.17.0.1/16")},
	{"lo", netip.MustParsePrefix("::1/128")},
	{"eth0", netip.MustParsePrefix("2001:db8::1/64")},
}

func TestChoiceOfAddresses(t *testing.T) {
	for _, test := range []struct {
		loopback               bool
		include, exclude, want string
	}{
		{false, "", "", "[192.0.2.1 172.17.0.1 2001:db8::1]"},
		{false, "eth0 ib0", "", "[192.0.2.1 2001:db8::1]"},
		{false, "192.0.2.77/24", "", "[192.0.2.1]"},
		{false, "2001:db8::1", "", "[2001:db8::1]"},
		{false, "lo", "", "[127.0.0.1 ::1]"},
		{false, "", "docker0", "[192.0.2.1 2001:db8::1]"},
		{false, "eth0", "::/0", "[192.0.2.1]"},
		{false, "ib0", "", `btl_tcp_if_include is "ib0", btl_tcp_if_exclude is "", and the interfaces that are up are [lo (127.0.0.1/8) eth0`},
		{true, "", "", "[127.0.0.1]"},
		{true, "eth0", "lo", "[127.0.0.1]"},
		{true, "::/0", "", "[::1]"},
	} {
		chosen, err := Network{Loopback: test.loopback, Include: strings.Fields(test.include), Exclude: strings.Fields(test.exclude)}.choose(someHost)
		if got := fmt.Sprint(chosen, err); !strings.Contains(got, test.want) {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestLikeliestAddressComesFirst(t *testing.T) {
	addrs, err := (Sockets{local: someHost}).Resolve([]byte("172.17.0.1:1 10.8.0.2:2 192.0.2.2:3 [2001:db8::2]:4"))
	if got, want := fmt.Sprint(addrs), "[192.0.2.2:3 [2001:db8::2]:4 10.8.0.2:2 172.17.0.1:1]"; err != nil || got != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
	if _, err := (Sockets{local: someHost}).Resolve([]byte("localhost:1")); err == nil {
		t.Error("a name was accepted, and would be looked up")
	}
}

func TestPortRange(t *testing.T) {
	loopback := netip.MustParseAddr("127.0.0.1")
	taken, err := Ports{}.listen(loopback, "v4", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = taken.Close() }()
	port := taken.Addr().(*net.TCPAddr).Port
	if _, err := (Ports{Min: port, Count: 1}).listen(loopback, "v4", 5); err == nil || !strings.Contains(err.Error(), "raise btl_tcp_port_range_v4") {
		t.Errorf("with the only port taken: %v", err)
	}
	next, err := Ports{Min: port, Count: 100}.listen(loopback, "v4", 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = next.Close() }()
	if got := next.Addr().(*net.TCPAddr).Port; got <= port || got >= port+100 {
		t.Errorf("port %d, with %d taken", got, port)
	}
}
