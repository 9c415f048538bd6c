package params

import (
	"net/netip"
	"slices"
	"strings"
	"time"
)

// The TCP transport.
var (
	TCPInclude = interfaces("btl_tcp_if_include",
		"The only interfaces that TCP may use between hosts; empty allows all but loopback.")
	TCPExclude = interfaces("btl_tcp_if_exclude",
		"Interfaces that TCP must not use between hosts.")
	TCPPortMinV4 = integer("btl_tcp_port_min_v4", 0, 0, 65535,
		"Lowest port on which a rank listens for IPv4; 0 lets the system choose.")
	TCPPortRangeV4 = integer("btl_tcp_port_range_v4", 0, 0, 65535,
		"How many ports from btl_tcp_port_min_v4 up may be used, one for each rank on a host; 0 allows all.")
	TCPPortMinV6 = integer("btl_tcp_port_min_v6", 0, 0, 65535,
		"Lowest port on which a rank listens for IPv6; 0 lets the system choose.")
	TCPPortRangeV6 = integer("btl_tcp_port_range_v6", 0, 0, 65535,
		"How many ports from btl_tcp_port_min_v6 up may be used, one for each rank on a host; 0 allows all.")
	TCPLinks = integer("btl_tcp_links", 1, 1, 16,
		"Connections to each peer, over which long messages are striped. They take the peer's addresses in turn.")
	TCPEagerLimit = size("btl_tcp_eager_limit", 64<<10, 64, 4<<20,
		"Longest message that is sent over TCP without waiting for its receive.")
	TCPFragmentSize = size("btl_tcp_max_send_size", 1<<20, 4<<10, 64<<20,
		"Longest fragment in which a long message is sent over TCP.")
	TCPConnectTimeout = duration("btl_tcp_connect_timeout", 30*time.Second, 100*time.Millisecond, 24*time.Hour,
		"Time after which a peer that answers at none of its addresses is unreachable.")
	TCPPeerTimeout = duration("btl_tcp_peer_timeout", 30*time.Second, 4*time.Second, 24*time.Hour,
		"Time within which a network failure or a vanished host is reported. A rank that computes or is stopped never counts as one.")
)

// interfaces declares a list of network interfaces. Only its CIDR blocks can be checked here,
// since names and addresses differ from host to host.
func interfaces(name, help string) Param[[]string] {
	const accepts = "a comma-separated list of interface names, addresses and CIDR blocks, such as eth0,10.1.0.0/16"
	return declare(Info{name, "", accepts, help}, func(text string) ([]string, bool) {
		list := splitList(text)
		return list, !slices.ContainsFunc(list, func(entry string) bool {
			_, err := netip.ParsePrefix(entry)
			return err != nil && strings.Contains(entry, "/")
		})
	})
}
