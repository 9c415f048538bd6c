package coll

import (
	"slices"
	"sync"
)

// Members are the ranks of a communicator. They never change, so duplicates share them.
type Members struct {
	Ranks []int32 // each one's rank in the job

	indexed sync.Once
	index   map[int32]int // nil if each has the same rank here as in the job

	placed sync.Once
	hosts  *placement
}

// FirstRanks returns the members 0 to n-1.
func FirstRanks(n int) *Members {
	ranks := make([]int32, n)
	for i := range ranks {
		ranks[i] = int32(i)
	}
	return &Members{Ranks: ranks}
}

// Rank returns the number among the members of a rank of the job, or -1.
func (m *Members) Rank(peer int32) int {
	if uint(peer) < uint(len(m.Ranks)) && m.Ranks[peer] == peer {
		return int(peer)
	}
	m.indexed.Do(func() {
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

// A placement lines the members up host by host, each host's in rank order. A
// host's first member is its leader.
type placement struct {
	line    []int   // the members' ranks
	peers   []int32 // the same, as ranks of the job
	hostOf  []int   // of each rank, numbered by first appearance
	starts  []int   // of each host in the line, and its end
	leaders []int32
	inOrder bool // the line is 0, 1, 2...
}

// placement takes the host of each rank of the job, which must never change.
func (m *Members) placement(hostOfPeer []int) *placement {
	m.placed.Do(func() { m.hosts = place(m.Ranks, numberHosts(m.Ranks, hostOfPeer)) })
	return m.hosts
}

// numberHosts returns the host of each member, numbered by first appearance. Where the
// job's own table says the same, as it does for the world, the result shares that.
func numberHosts(members []int32, hostOfPeer []int) []int {
	if numbersAlike(members, hostOfPeer) {
		return hostOfPeer[:len(members)]
	}
	hostOf, numbers := make([]int, len(members)), map[int]int{}
	for rank, peer := range members {
		if _, seen := numbers[hostOfPeer[peer]]; !seen {
			numbers[hostOfPeer[peer]] = len(numbers)
		}
		hostOf[rank] = numbers[hostOfPeer[peer]]
	}
	return hostOf
}

// numbersAlike reports whether the members are the job's first ranks, and their hosts
// are numbered by first appearance.
func numbersAlike(members []int32, hostOfPeer []int) bool {
	hosts := 0
	for rank, peer := range members {
		if int(peer) != rank || hostOfPeer[peer] > hosts {
			return false
		}
		hosts = max(hosts, hostOfPeer[peer]+1)
	}
	return true
}

// place lines the members up by a counting sort.
func place(members []int32, hostOf []int) *placement {
	hosts := slices.Max(hostOf) + 1
	p := &placement{
		line: make([]int, len(members)), peers: members, hostOf: hostOf,
		starts: make([]int, hosts+1), leaders: make([]int32, hosts), inOrder: slices.IsSorted(hostOf),
	}
	for _, host := range hostOf {
		p.starts[host]++
	}
	for host := range hosts {
		p.starts[host+1] += p.starts[host]
	}
	// Each host's entry is its end by now, and moves to its start as the host is filled.
	for rank, host := range slices.Backward(hostOf) {
		p.starts[host]--
		p.line[p.starts[host]], p.leaders[host] = rank, members[rank]
	}
	if !p.inOrder {
		p.peers = make([]int32, len(members))
		for i, rank := range p.line {
			p.peers[i] = members[rank]
		}
	}
	return p
}

func (p *placement) ranksOn(host int) []int { return p.line[p.starts[host]:p.starts[host+1]] }

// localRank returns a rank's number among those on its host.
func (p *placement) localRank(rank int) int {
	local, _ := slices.BinarySearch(p.ranksOn(p.hostOf[rank]), rank)
	return local
}

// split returns the members on this one's host, and the leaders. Only member 0
// of the first belongs to the second.
func (p *placement) split(g group) (local, leaders group) {
	host := p.hostOf[g.me]
	local = group{schedule: g.schedule, ranks: p.peers[p.starts[host]:p.starts[host+1]], me: p.localRank(g.me), local: true}
	return local, group{schedule: g.schedule, ranks: p.leaders, me: host}
}
