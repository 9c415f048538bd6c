// Package listen chooses the IP addresses and ports at which a rank accepts connections, and orders
// the addresses of its peers.
//
// A rank calls [Network.Listen], publishes [Sockets.Address], and passes what a peer has published
// to [Sockets.Resolve] to learn where to dial.
package listen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
)

// maxAddresses is the most addresses that a rank listens on, and so that its peers try.
const maxAddresses = 16

// Network says where a rank listens.
type Network struct {
	// Loopback is for a job on one host: no other address is used.
	Loopback bool

	// Include and Exclude hold interface names, addresses and CIDR blocks. An
	// empty Include stands for every interface but loopback.
	Include, Exclude []string

	PortsV4, PortsV6 Ports
}

// Ports is a range of Count ports that starts at Min. If Min is zero the system chooses a port. If
// Count is zero the range runs to the highest port.
type Ports struct{ Min, Count int }

// A hostAddress is an address of this host.
type hostAddress struct {
	device string       // the interface's name
	prefix netip.Prefix // the address itself, with the length of its subnet's prefix
}

func (a hostAddress) String() string { return fmt.Sprintf("%s (%v)", a.device, a.prefix) }

// hostAddresses returns the addresses of this host's interfaces that are up, IPv4 first, without
// those that no peer could dial.
func hostAddresses() (all []hostAddress, err error) {
	devices, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	for _, device := range devices {
		addrs, err := device.Addrs()
		if err != nil {
			return nil, err
		}
		for _, addr := range addrs {
			// A link-local IPv6 address needs a zone, which means nothing to another host.
			prefix, err := netip.ParsePrefix(addr.String())
			if ip := prefix.Addr(); err == nil && device.Flags&net.FlagUp != 0 && (ip.Is4() || !ip.IsLinkLocalUnicast()) {
				all = append(all, hostAddress{device.Name, prefix})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b hostAddress) int { return a.prefix.Addr().BitLen() - b.prefix.Addr().BitLen() })
	return all, nil
}

// matches reports whether pattern, an entry of Include or Exclude, covers a.
func (a hostAddress) matches(pattern string) bool {
	if block, err := netip.ParsePrefix(pattern); err == nil {
		return block.Contains(a.prefix.Addr())
	}
	if ip, err := netip.ParseAddr(pattern); err == nil {
		return ip == a.prefix.Addr()
	}
	return pattern == a.device
}

// Addresses returns the addresses of this host on which a rank would listen.
func (n Network) Addresses() ([]netip.Addr, error) {
	all, err := hostAddresses()
	if err != nil {
		return nil, err
	}
	return n.choose(all)
}

// choose picks from all the addresses to listen on. It returns an error if there are none.
func (n Network) choose(all []hostAddress) ([]netip.Addr, error) {
	var chosen, loopback []netip.Addr
	for _, a := range all {
		isLoopback := a.prefix.Addr().IsLoopback()
		included := slices.ContainsFunc(n.Include, a.matches) || len(n.Include) == 0 && isLoopback == n.Loopback
		if included && !slices.ContainsFunc(n.Exclude, a.matches) && (isLoopback || !n.Loopback) {
			chosen = append(chosen, a.prefix.Addr())
		}
		if isLoopback {
			loopback = append(loopback, a.prefix.Addr())
		}
	}
	limit := maxAddresses
	if n.Loopback {
		// One address is enough. Fall back on any loopback address, so that an Include or Exclude
		// meant for a cluster does not stop a job on one host.
		chosen = append(chosen, loopback...)
		limit = 1
	}
	if len(chosen) == 0 {
		return nil, fmt.Errorf("TCP has no address to listen on: btl_tcp_if_include is %q, btl_tcp_if_exclude is %q, and the interfaces that are up are %v",
			strings.Join(n.Include, ","), strings.Join(n.Exclude, ","), all)
	}
	return chosen[:min(len(chosen), limit)], nil
}

// Sockets are a rank's open listeners.
type Sockets struct {
	Listeners []net.Listener // the caller's to close
	local     []hostAddress  // all of this host's addresses, for Resolve
}

// Listen opens a socket at each of the network's addresses. rank only decides which port of a range
// is tried first.
func (n Network) Listen(rank int) (s Sockets, err error) {
	s.local, err = hostAddresses()
	if err == nil {
		s.Listeners, err = n.listenOnAll(s.local, rank)
	}
	return s, err
}

// listenOnAll opens a listener at each address that choose picks. It skips an address that the
// kernel lists but cannot bind yet, such as a tentative IPv6 one, as long as another address works.
// Any other error closes the listeners opened so far.
func (n Network) listenOnAll(all []hostAddress, rank int) (listeners []net.Listener, err error) {
	chosen, err := n.choose(all)
	for _, ip := range chosen {
		ports, family := n.PortsV4, "v4"
		if ip.Is6() {
			ports, family = n.PortsV6, "v6"
		}
		listener, listenErr := ports.listen(ip, family, rank)
		if listenErr == nil {
			listeners = append(listeners, listener)
			continue
		}
		err = listenErr
		if !errors.Is(err, syscall.EADDRNOTAVAIL) {
			for _, listener := range listeners {
				_ = listener.Close()
			}
			return nil, err
		}
	}
	if len(listeners) > 0 {
		return listeners, nil
	}
	return nil, err
}

// listen opens a listener at ip on the first free port of the range. It starts at a port that
// depends on rank, so that a host's ranks seldom collide. family, "v4" or "v6", completes the name
// of the parameter in the error.
func (p Ports) listen(ip netip.Addr, family string, rank int) (net.Listener, error) {
	const ports = 1 << 16
	var config net.ListenConfig
	config.SetMultipathTCP(false)
	if p.Min == 0 {
		return config.Listen(context.Background(), "tcp", netip.AddrPortFrom(ip, 0).String())
	}
	count := min(cmp.Or(p.Count, ports), ports-p.Min)
	for i := range count {
		port := uint16(p.Min + (rank+i)%count)
		listener, err := config.Listen(context.Background(), "tcp", netip.AddrPortFrom(ip, port).String())
		if !errors.Is(err, syscall.EADDRINUSE) {
			return listener, err
		}
	}
	return nil, fmt.Errorf("ports %d to %d of %v are all in use: each rank on a host needs one, so raise btl_tcp_port_range_%s", p.Min, p.Min+count-1, ip, family)
}
