package progress_test

import (
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/transport/self"
	"github.com/gorun-mpi/mpi/pml"
)

// A narrowEndpoint has one tiny fragment in flight at a time.
type narrowEndpoint struct{ btl.Endpoint }

const tinyFragment = 64

func (narrowEndpoint) Limits() btl.Limits {
	return btl.Limits{Eager: tinyFragment, Fragment: tinyFragment, StreamDepth: 1}
}

// A packingEndpoint also takes one frame in each turn.
type packingEndpoint struct {
	narrowEndpoint
	room *bool
}

func (e packingEndpoint) Pack(header []byte, _, most int, source btl.Source) int {
	if !*e.room {
		return 0
	}
	body := make([]byte, most)
	source.Fill(body)
	*e.room = !e.Send(header, body)
	return most
}

func (packingEndpoint) Unpack(dst, body []byte) { copy(dst, body) }

// unstarted returns two engines that move only when they are polled.
func unstarted(wrap func(btl.Endpoint) btl.Endpoint) (engines [2]*progress.Engine) {
	network := self.NewNetwork()
	for rank := range engines {
		transport := network.Join(rank, func() {})
		route := func(peer int) btl.Endpoint { return wrap(transport.Endpoint(peer)) }
		layer := pml.Config{Size: 2, Transports: []btl.Transport{transport}, Route: route, UnexpectedLimit: 1 << 20}
		engines[rank] = progress.New(progress.Config{}, layer, progress.NewDoorbell())
	}
	return engines
}

func TestEachFragmentIsAMoveAtBothEnds(t *testing.T) {
	const fragments = 100
	var room bool
	for name, wrap := range map[string]func(btl.Endpoint) btl.Endpoint{
		"streamed": func(e btl.Endpoint) btl.Endpoint { return narrowEndpoint{e} },
		"packed":   func(e btl.Endpoint) btl.Endpoint { return packingEndpoint{narrowEndpoint{e}, &room} },
	} {
		engines := unstarted(wrap)
		engines[engineRank].StartSend(withPeer(0), pml.Buffer{Bytes: make([]byte, fragments*tinyFragment), Type: byteType}, false)
		engines[peerRank].StartReceive(withEngine(0), pml.Buffer{Bytes: make([]byte, fragments*tinyFragment), Type: byteType})
		var turnsThatMoved [2]int
		for range 3 * fragments {
			room = true
			for rank, e := range engines {
				before := e.Usage().Moves
				if e.Poll(); e.Usage().Moves != before {
					turnsThatMoved[rank]++
				}
			}
		}
		if min(turnsThatMoved[0], turnsThatMoved[1]) < fragments {
			t.Errorf("%s: of %d fragments, the sender and the receiver counted %d", name, fragments, turnsThatMoved)
		}
	}
}

// The ranks of a stuck collective go on asking one another what they have called.
func TestANoteIsNoMove(t *testing.T) {
	engines := unstarted(func(e btl.Endpoint) btl.Endpoint { return e })
	_ = engines[engineRank].Do(func(layer *pml.PML) { layer.Note(peerRank, []byte{1}) })
	for rank, e := range engines {
		if e.Poll(); e.Usage().Moves != 0 {
			t.Errorf("rank %d counted it", rank)
		}
	}
}
