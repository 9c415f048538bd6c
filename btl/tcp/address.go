package tcp

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// formatAddress lists where a rank listens, as in "192.0.2.1:4000 [2001:db8::1]:4000".
func formatAddress(listeners []net.Listener) []byte {
	var fields []string
	for _, listener := range listeners {
		fields = append(fields, listener.Addr().String())
	}
	return []byte(strings.Join(fields, " "))
}

// parseAddress returns a peer's addresses, the likeliest first. The order only
// saves time: what counts is who answers.
func parseAddress(address []byte, local []hostAddress) ([]net.Addr, error) {
	var addrs []net.Addr
	for field := range strings.FieldsSeq(string(address)) {
		parsed, err := netip.ParseAddrPort(field)
		if err != nil {
			return nil, fmt.Errorf("its address %q is malformed: %w", field, err)
		}
		addrs = append(addrs, net.TCPAddrFromAddrPort(parsed))
	}
	slices.SortStableFunc(addrs, func(a, b net.Addr) int { return int(distanceTo(a, local) - distanceTo(b, local)) })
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
