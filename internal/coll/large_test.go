package coll

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/pml"
)

// A rank's schedule is all the work that it does in a call, so single ranks can stand for
// a job of any size: the first, the root, the last, and some chosen by a seed. Each message
// that a rank sends or receives is one step.
func TestShortCollectivesUpTo100000Ranks(t *testing.T) {
	const perHost, bytes = 50, 8
	// The steps and bytes that a plan may take for each doubling of the job. A round sends, receives
	// and combines, and a host's leader also passes on the result.
	const stepsPerDoubling, bytesPerDoubling = 3, 1024
	for _, n := range []int{100, 1_000, 10_000, 100_000} {
		world := FirstRanks(n)
		hostOf := make([]int, n)
		for rank := range hostOf {
			hostOf[rank] = rank / perHost
		}
		random := rand.New(rand.NewPCG(uint64(n), 0))
		root := random.IntN(n)
		doublings := bits.Len(uint(n)) + 1 // both levels of the hierarchy round up
		ranks := []int{0, root, n - 1, random.IntN(n), random.IntN(n), random.IntN(n/perHost) * perHost}
		for _, hosts := range []*placement{nil, world.placement(hostOf)} {
			for _, kind := range []Kind{Barrier, Bcast, Allreduce} {
				call := Call{Kind: kind, Root: root, Type: &pml.Type{Size: 1}, Op: reduce.Op{Commutative: true}, Bytes: bytes}
				call.Send.Data, call.Recv.Data = make([]byte, bytes), make([]byte, bytes)
				for _, rank := range ranks {
					g := &group{schedule: new(schedule), ranks: world.Ranks, me: rank}
					allocated := allocatedBy(func() {
						planner := newHierarchy(g, hosts, new(Tuning))
						planner.plan(g, &call)
					})
					if steps := len(g.steps); steps == 0 || steps > stepsPerDoubling*doublings || allocated > bytesPerDoubling*doublings {
						t.Errorf("%v on %d ranks, through leaders %t: rank %d has %d steps, and allocates %d bytes",
							kind, n, hosts != nil, rank, steps, allocated)
					}
				}
			}
		}
	}
}
