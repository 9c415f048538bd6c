package listen

import (
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
)

// Address returns the text that a rank publishes so that its peers can find it: its listeners'
// addresses, as in "192.0.2.1:4000 [2001:db8::1]:4000".
func (s Sockets) Address() []byte {
	var fields []string
	for _, listener := range s.Listeners {
		fields = append(fields, listener.Addr().String())
	}
	return []byte(strings.Join(fields, " "))
}

// Resolve parses the text from a peer's [Sockets.Address], and returns the addresses with the
// likeliest to reach the peer first. The order only saves time, since the handshake checks who
// answers.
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

// A distance ranks a peer's address by how it relates to this host's. Lower is tried first.
type distance int

const (
	onOurSubnet distance = iota // in the subnet of one of this host's interfaces
	routed                      // in none of those subnets

	// sameAsOurs is an address that this host has too, as every host has docker0's. It reaches the
	// peer only if the peer is on this host.
	sameAsOurs
)

// distanceTo classifies a TCP address, given the addresses of this host.
func distanceTo(addr net.Addr, local []hostAddress) distance {
	ip, d := addr.(*net.TCPAddr).AddrPort().Addr(), routed
	for _, a := range local {
		if a.prefix.Addr() == ip {
			return sameAsOurs
		}
		if a.prefix.Contains(ip) {
			d = onOurSubnet
		}
	}
	return d
}
