//go:build tso

package coll

import (
	"context"
	"fmt"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/cpu/tso"
	"github.com/gorun-mpi/mpi/internal/failures"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// A bellTransport carries only wake-ups. It sleeps inside Arm, so that a rank's engine
// stays on the model's thread, and never parks.
type bellTransport struct {
	btl.Transport
	bell tso.Bell
}

func (*bellTransport) Poll(btl.Handler) int { return 0 }

func (t *bellTransport) Arm() bool {
	t.bell.Sleep()
	return false
}

type bellEndpoint struct {
	btl.Endpoint
	to *bellTransport
}

func (bellEndpoint) Limits() btl.Limits { return btl.Limits{Eager: 64, Fragment: 64, StreamDepth: 1} }

func (e bellEndpoint) Send(_, _ []byte) bool {
	e.to.bell.Ring()
	return true
}

// boardsIn returns each member's view of one board. They sleep as soon as they may.
func boardsIn(memory []byte, members int) (boards []*board) {
	transports, ranks := make([]bellTransport, members), make([]int32, members)
	route := func(peer int) btl.Endpoint { return bellEndpoint{to: &transports[peer]} }
	clear(memory[:blocksAt(members)])
	for me := range members {
		ranks[me] = int32(me)
		layer := pml.Config{Size: members, Transports: []btl.Transport{&transports[me]}, Route: route, UnexpectedLimit: 1 << 20}
		registry := &Registry{Config: Config{Failures: new(failures.Log), Engine: progress.New(progress.Config{}, layer, progress.NewDoorbell())}}
		x := &executor{Context: context.Background(), team: &Comm{registry: registry}, blocking: true}
		b := newBoard(x, &group{ranks: ranks, me: me}, memory, false)
		x.schedule.board = b
		boards = append(boards, b)
	}
	return boards
}

// The board's and the engine's own code run in every order that a processor with store
// buffers allows. A lost wake-up leaves a member asleep for ever.
func TestModelTheLastToStepWakesTheOthers(t *testing.T) {
	for _, size := range []struct{ members, steps int }{{2, 2}, {3, 1}} {
		t.Run(fmt.Sprintf("%+v", size), func(t *testing.T) {
			memory := make([]byte, boardBytes(size.members))
			tso.Verify(t, func() (p tso.Program) {
				for _, b := range boardsIn(memory, size.members) {
					p.Threads = append(p.Threads, func() {
						for range size.steps {
							if b.executor.stepOnBoard(); b.executor.err != nil {
								panic(b.executor.err)
							}
						}
					})
				}
				return p
			})
		})
	}
}
