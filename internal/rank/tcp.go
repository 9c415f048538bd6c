package rank

import (
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/tcp"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/transport/listen"
)

var tcpComponent = component{name: "tcp", reaches: func(*site, int, bool) bool { return true }, open: openTCP, describe: describeTCP}

func tcpNetwork(settings params.Settings, oneHost bool) listen.Network {
	return listen.Network{
		Loopback: oneHost, Include: params.TCPInclude.In(settings), Exclude: params.TCPExclude.In(settings),
		PortsV4: listen.Ports{Min: params.TCPPortMinV4.In(settings), Count: params.TCPPortRangeV4.In(settings)},
		PortsV6: listen.Ports{Min: params.TCPPortMinV6.In(settings), Count: params.TCPPortRangeV6.In(settings)},
	}
}

// listen opens sockets, and publishes where under key. The function finds a peer's.
func (s *site) listen(key string) ([]net.Listener, func(peer int) ([]net.Addr, error), error) {
	sockets, err := tcpNetwork(s.settings, s.onMachine() == s.Size).Listen(s.Rank)
	if err != nil {
		return nil, nil, err
	}
	if err := s.Publish(key, sockets.Address()); err != nil {
		return nil, nil, errors.Join(err, closeAll(sockets.Listeners))
	}
	return sockets.Listeners, func(peer int) ([]net.Addr, error) {
		address, err := s.Lookup(peer, key)
		if err != nil {
			return nil, err
		}
		return sockets.Resolve(address)
	}, nil
}

func openTCP(s *site) (btl.Transport, error) {
	listeners, addresses, err := s.listen("tcp")
	if err != nil {
		return nil, err
	}
	transport, err := tcp.New(tcp.Config{
		Rank: s.Rank, Size: s.Size, Secret: s.Secret, Listeners: listeners, Addresses: addresses,
		Links: params.TCPLinks.In(s.settings), ConnectTimeout: params.TCPConnectTimeout.In(s.settings),
		EagerLimit: params.TCPEagerLimit.In(s.settings), FragmentSize: params.TCPFragmentSize.In(s.settings),
		PeerTimeout: params.TCPPeerTimeout.In(s.settings),
	}, s.wake)
	if err != nil {
		return nil, errors.Join(err, closeAll(listeners))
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
