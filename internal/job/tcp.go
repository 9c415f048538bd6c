package job

import (
	"errors"
	"fmt"
	"io"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/tcp"
	"github.com/gorun-mpi/mpi/internal/params"
)

var tcpComponent = component{name: "tcp", reaches: func(*site, int) bool { return true }, open: openTCP, describe: describeTCP}

func tcpNetwork(settings params.Settings, oneHost bool) tcp.Network {
	return tcp.Network{
		Loopback: oneHost, Include: params.TCPInclude.In(settings), Exclude: params.TCPExclude.In(settings),
		PortsV4: tcp.Ports{Min: params.TCPPortMinV4.In(settings), Count: params.TCPPortRangeV4.In(settings)},
		PortsV6: tcp.Ports{Min: params.TCPPortMinV6.In(settings), Count: params.TCPPortRangeV6.In(settings)},
	}
}

func openTCP(s *site) (btl.Transport, error) {
	const key = "tcp"
	transport, address, err := tcp.New(tcp.Config{
		Rank: s.Rank, Size: s.Size, Secret: s.Secret,
		Network: tcpNetwork(s.settings, s.onMachine() == s.Size),
		Lookup:  func(peer int) ([]byte, error) { return s.Lookup(peer, key) },
		Links:   params.TCPLinks.In(s.settings), ConnectTimeout: params.TCPConnectTimeout.In(s.settings),
		EagerLimit: params.TCPEagerLimit.In(s.settings), FragmentSize: params.TCPFragmentSize.In(s.settings),
		PeerTimeout: params.TCPPeerTimeout.In(s.settings),
	}, s.wake)
	if err != nil {
		return nil, err
	}
	if err := s.Publish(key, address); err != nil {
		return nil, errors.Join(err, transport.Close())
	}
	return transport, nil
}

func describeTCP(w io.Writer, settings params.Settings, _ int) error {
	addresses, err := tcpNetwork(settings, false).Addresses()
	if err != nil {
		_, err = fmt.Fprintln(w, "not usable between hosts:", err)
		return err
	}
	_, err = fmt.Fprintf(w, "usable, between hosts at %v; a job on one host keeps to loopback\n", addresses)
	return err
}
