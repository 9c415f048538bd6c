package coll

import "sync"

// Members are the ranks of a communicator, with tables about them that are built on first use. They
// never change, so a communicator and its duplicates share them.
type Members struct {
	Ranks []int32 // each member's rank in the job

	indexOnce sync.Once
	index     map[int32]int // the inverse of Ranks; nil until Rank needs it

	hostsOnce sync.Once
	hosts     *placement
}

// FirstRanks returns the members that are ranks 0 to n-1 of the job.
func FirstRanks(n int) *Members {
	ranks := make([]int32, n)
	for i := range ranks {
		ranks[i] = int32(i)
	}
	return &Members{Ranks: ranks}
}

// Rank translates a rank of the job to a rank of the communicator. It returns -1 if peer is not a
// member.
func (m *Members) Rank(peer int32) int {
	if uint(peer) < uint(len(m.Ranks)) && m.Ranks[peer] == peer { // so the world needs no index
		return int(peer)
	}
	m.indexOnce.Do(func() {
		m.index = make(map[int32]int, len(m.Ranks))
		for rank, peer := range m.Ranks {
			m.index[peer] = rank
		}
	})
	if rank, ok := m.index[peer]; ok {
		return rank
	}
	return -1
}

// placement returns how the members are spread over hosts. HostOfPeer gives the host of each rank of
// the job, and must never change.
func (m *Members) placement(hostOfPeer []int) *placement {
	m.hostsOnce.Do(func() { m.hosts = newPlacement(m.Ranks, numberHosts(m.Ranks, hostOfPeer)) })
	return m.hosts
}
