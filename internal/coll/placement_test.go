package coll

import (
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
)

func TestPlacementSortsMembersByHost(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		hostOfPeer := make([]int, 1+random.IntN(12))
		members := new(Members)
		for peer := range hostOfPeer {
			hostOfPeer[peer] = random.IntN(4)
			if peer == 0 || random.IntN(8) > 0 {
				members.Ranks = append(members.Ranks, int32(peer))
			}
		}
		if seed%2 == 0 {
			random.Shuffle(len(members.Ranks), func(i, j int) { members.Ranks[i], members.Ranks[j] = members.Ranks[j], members.Ranks[i] })
		}
		var hosts []int         // by first appearance
		want := map[int][]int{} // the ranks on each
		for rank, peer := range members.Ranks {
			host := hostOfPeer[peer]
			if want[host] == nil {
				hosts = append(hosts, host)
			}
			want[host] = append(want[host], rank)
		}

		p := members.placement(hostOfPeer)
		ok := len(p.leaders) == len(hosts) && p.inOrder == slices.IsSorted(p.byHost)
		for i := 0; ok && i < len(hosts); i++ {
			ranks := want[hosts[i]]
			ok = slices.Equal(p.ranksOn(i), ranks) && p.leaders[i] == members.Ranks[ranks[0]]
			for local, rank := range ranks {
				ok = ok && p.hostOf[rank] == i && p.localRank(rank) == local && p.peersByHost[p.starts[i]+local] == members.Ranks[rank]
			}
		}
		if !ok {
			t.Errorf("seed %d: members %v of a job on hosts %v are placed as %+v", seed, members.Ranks, hostOfPeer, *p)
		}
	}
}

// A communicator's first collective makes its placement, which grows with its size.
func TestPlacementOf100000Ranks(t *testing.T) {
	const size, perHost = 100_000, 50
	// The bytes of an entry in each table: two by rank, and two by host.
	const byHost, peersByHost, starts, leaders = 8, 4, 8, 4
	for name, test := range map[string]struct {
		hostOf  func(rank int) int
		perRank int
	}{
		"by slot": {func(rank int) int { return rank / perHost }, byHost},
		"by node": {func(rank int) int { return rank % (size / perHost) }, byHost + peersByHost},
	} {
		world := FirstRanks(size)
		hosts := make([]int, size)
		for rank := range hosts {
			hosts[rank] = test.hostOf(rank)
		}
		const rounding = 32 << 10 // to the allocator's sizes
		want := size*test.perRank + size/perHost*(starts+leaders) + rounding
		if got := allocatedBy(func() { world.placement(hosts) }); got > want {
			t.Errorf("%s: the world's placement takes %d bytes, want at most %d", name, got, want)
		}
	}
}

// allocatedBy returns how many bytes f allocates, garbage included.
func allocatedBy(f func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}
