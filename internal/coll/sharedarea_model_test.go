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

// A doorbellTransport carries only wake-ups. It sleeps inside Arm, so that a rank's engine stays on
// the model's thread and never parks.
type doorbellTransport struct {
	btl.Transport
	doorbell tso.Doorbell
}

func (*doorbellTransport) Poll(btl.Handler) int { return 0 }

func (t *doorbellTransport) Arm() bool {
	t.doorbell.Sleep()
	return false
}

// A doorbellEndpoint rings the peer's doorbell for each frame, and drops the frame.
type doorbellEndpoint struct {
	btl.Endpoint
	to *doorbellTransport
}

func (doorbellEndpoint) Limits() btl.Limits {
	return btl.Limits{Eager: 64, Fragment: 64, StreamDepth: 1}
}

func (e doorbellEndpoint) Send(_, _ []byte) bool {
	e.to.doorbell.Ring()
	return true
}

// areasIn returns each member's view of one shared area in memory. The members' engines have no spin
// time, so they sleep as soon as they may.
func areasIn(memory []byte, members int) (areas []*sharedArea) {
	transports := make([]doorbellTransport, members)
	ranks := make([]int32, members)
	route := func(peer int) btl.Endpoint { return doorbellEndpoint{to: &transports[peer]} }
	clear(memory[:blocksOffset(members)])
	for me := range members {
		ranks[me] = int32(me)
		layer := pml.Config{Size: members, Transports: []btl.Transport{&transports[me]}, Route: route, UnexpectedLimit: 1 << 20}
		registry := &Registry{Config: Config{Failures: new(failures.Log), Engine: progress.New(progress.Config{}, layer, progress.NewDoorbell())}}
		x := &executor{Context: context.Background(), comm: &Comm{registry: registry}, blocking: true}
		a := newSharedArea(x, &group{ranks: ranks, me: me}, memory, false)
		x.schedule.area = a
		areas = append(areas, a)
	}
	return areas
}

// The real code of the barrier and of the engine runs in every order that a processor with store
// buffers allows. A lost wake-up leaves a member asleep for ever.
func TestModelTheLastToArriveWakesTheOthers(t *testing.T) {
	for _, size := range []struct{ members, barriers int }{{2, 2}, {3, 1}} {
		t.Run(fmt.Sprintf("%+v", size), func(t *testing.T) {
			memory := make([]byte, areaBytes(size.members))
			tso.Verify(t, func() (p tso.Program) {
				for _, a := range areasIn(memory, size.members) {
					p.Threads = append(p.Threads, func() {
						for range size.barriers {
							a.executor.runAreaBarrier()
							if a.executor.err != nil {
								panic(a.executor.err)
							}
						}
					})
				}
				return p
			})
		})
	}
}
