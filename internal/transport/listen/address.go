package listen

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Address lists where a rank listens, as in "192.0.2.1:4000 [2001:db8::1]:4000".
func (s Sockets) Address() []byte {
	var fields []string
	for _, listener := range s.Listeners {
		fields = append(fields, listener.Addr().String())
	}
	return []byte(strings.Join(fields, " "))
}

// Resolve returns the addresses in a peer's Address, the likeliest first. The order only
// saves time: what counts is who answers.
func (s Sockets) Resolve(address []byte) ([]net.Addr, error) {
	var addrs []net.Addr
	for field := range strings.FieldsSeq(string(address)) {
		parsed, err := netip.ParseAddrPort(field)
		if err != nil {
			return nil, fmt.Errorf("its address %q is malformed: %w", field, err)
		}
		addrs = append(addrs, net.TCPAddrFromAddrPort(parsed))
	}
	slices.SortStableFunc(addrs, func(a, b net.Addr) int { return int(distanceTo(a, s.local) - distanceTo(b, s.local)) })
	return addrs, nil
}

type distance int

const (
	onOurSubnet distance = iota
	routed
	ourOwn // as docker0's is on every host; it is the peer's only if that is here too
)

func distanceTo(addr net.Addr, local []hostAddress) distance {
	ip, d := addr.(*net.TCPAddr).AddrPort().Addr(), routed
	for _, a := range local {
		if a.prefix.Addr() == ip {
			return ourOwn
		}
		if a.prefix.Contains(ip) {
			d = onOurSubnet
		}
	}
	return d
}
