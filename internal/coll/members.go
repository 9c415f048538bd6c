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
	line     []int   // the members' ranks
	peers    []int32 // the same, as ranks of the job
	position []int   // of each rank in the line
	hostOf   []int   // of each rank
	starts   []int   // of each host in the line, and its end
	leaders  []int32
	inOrder  bool // the line is 0, 1, 2...
}

// placement takes the host of each rank of the job.
func (m *Members) placement(hostOfPeer []int) *placement {
	m.placed.Do(func() {
		p := &placement{position: make([]int, len(m.Ranks)), hostOf: make([]int, len(m.Ranks))}
		numbers := map[int]int{}
		for rank, peer := range m.Ranks {
			if _, seen := numbers[hostOfPeer[peer]]; !seen {
				numbers[hostOfPeer[peer]] = len(numbers)
			}
			p.line, p.hostOf[rank] = append(p.line, rank), numbers[hostOfPeer[peer]]
		}
		p.inOrder = slices.IsSorted(p.hostOf)
		slices.SortStableFunc(p.line, func(a, b int) int { return p.hostOf[a] - p.hostOf[b] })
		for i, rank := range p.line {
			p.position[rank], p.peers = i, append(p.peers, m.Ranks[rank])
			if p.hostOf[rank] == len(p.starts) {
				p.starts, p.leaders = append(p.starts, i), append(p.leaders, m.Ranks[rank])
			}
		}
		p.starts = append(p.starts, len(p.line))
		m.hosts = p
	})
	return m.hosts
}

func (p *placement) ranksOn(host int) []int { return p.line[p.starts[host]:p.starts[host+1]] }

// localRank returns a rank's number among those on its host.
func (p *placement) localRank(rank int) int { return p.position[rank] - p.starts[p.hostOf[rank]] }

// split returns the members on this one's host, and the leaders. Only member 0
// of the first belongs to the second.
func (p *placement) split(g group) (local, leaders group) {
	host := p.hostOf[g.me]
	local = group{schedule: g.schedule, ranks: p.peers[p.starts[host]:p.starts[host+1]], me: p.localRank(g.me), local: true}
	return local, group{schedule: g.schedule, ranks: p.leaders, me: host}
}
