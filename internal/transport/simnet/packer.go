package simnet

import (
	"fmt"

	"github.com/gorun-mpi/mpi/btl"
)

// A packerEndpoint is an endpoint like those of shared memory. It often cuts a body short, and
// Network.Waiting says whether its peer is waiting.
type packerEndpoint struct{ *endpoint }

// Pack implements btl.Packer.
func (e packerEndpoint) Pack(header []byte, least, most int, source btl.Source) int {
	network := e.from.network
	if least < 1 || most < least {
		panic(fmt.Sprintf("a body of %d to %d bytes", least, most))
	}
	body := make([]byte, most)
	if !e.tryAccept(header, body, network.Limits.Fragment) {
		return 0
	}
	if network.random.IntN(2) == 0 {
		body = body[:least*(1+network.random.IntN(most/least))]
	}
	source.Fill(body)
	e.deliver(header, body)
	return len(body)
}

// Unpack implements btl.Packer. It clears body, as btl allows.
func (packerEndpoint) Unpack(dst, body []byte) {
	copy(dst[:len(body)], body)
	clear(body)
}

// PeerWaiting implements btl.Presence.
func (e packerEndpoint) PeerWaiting() bool { return e.from.network.Waiting() }

// Map implements btl.Mapper.
func (e packerEndpoint) Map(offset uint64, n int) ([]byte, error) {
	if e.from.network.Map == nil {
		return nil, btl.ErrUnavailable
	}
	return e.from.network.Map(e.to.rank, offset, n)
}
