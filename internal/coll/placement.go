package coll

import "slices"

// A placement says which of a communicator's ranks are on which host. Hosts are numbered from zero
// in the order of their lowest ranks, and a host's lowest rank is its leader. With five ranks that
// alternate between two hosts:
//
//	hostOf   0 1 0 1 0
//	byHost   0 2 4 1 3
//	starts   0 3 5
type placement struct {
	byHost      []int   // the communicator's ranks, sorted by host and then by rank
	peersByHost []int32 // byHost, as ranks of the job
	hostOf      []int   // the host of each rank of the communicator
	starts      []int   // where each host starts in byHost, and then the length of byHost
	leaders     []int32 // each host's leader, as a rank of the job
	inOrder     bool    // byHost is 0, 1, 2..., so each host's ranks are consecutive
}

// numberHosts returns the host of each member, with the hosts numbered in order of first appearance.
// If the job's own table, hostOfPeer, says the same, as it does for the world, the result shares it.
func numberHosts(members []int32, hostOfPeer []int) []int {
	if jobNumberingFits(members, hostOfPeer) {
		return hostOfPeer[:len(members)]
	}
	hostOf := make([]int, len(members))
	numbers := map[int]int{} // from the job's number for a host to the communicator's
	for rank, peer := range members {
		if _, seen := numbers[hostOfPeer[peer]]; !seen {
			numbers[hostOfPeer[peer]] = len(numbers)
		}
		hostOf[rank] = numbers[hostOfPeer[peer]]
	}
	return hostOf
}

// jobNumberingFits reports whether the members are the job's first ranks, in order, and hostOfPeer
// numbers their hosts in order of first appearance.
func jobNumberingFits(members []int32, hostOfPeer []int) bool {
	hosts := 0
	for rank, peer := range members {
		if int(peer) != rank || hostOfPeer[peer] > hosts {
			return false
		}
		hosts = max(hosts, hostOfPeer[peer]+1)
	}
	return true
}

// newPlacement sorts the members by host, with a counting sort. HostOf comes from numberHosts.
func newPlacement(members []int32, hostOf []int) *placement {
	hosts := slices.Max(hostOf) + 1
	p := &placement{
		byHost: make([]int, len(members)), peersByHost: members, hostOf: hostOf,
		starts: make([]int, hosts+1), leaders: make([]int32, hosts), inOrder: slices.IsSorted(hostOf),
	}
	for _, host := range hostOf {
		p.starts[host]++
	}
	for host := range hosts {
		p.starts[host+1] += p.starts[host]
	}
	// Each entry of starts is where its host ends. Filling the host from the back moves the entry
	// to where the host starts, and leaves the lowest rank as the leader.
	for rank, host := range slices.Backward(hostOf) {
		p.starts[host]--
		p.byHost[p.starts[host]] = rank
		p.leaders[host] = members[rank]
	}
	if !p.inOrder {
		p.peersByHost = make([]int32, len(members))
		for i, rank := range p.byHost {
			p.peersByHost[i] = members[rank]
		}
	}
	return p
}

// ranksOn returns the communicator's ranks on a host, in ascending order.
func (p *placement) ranksOn(host int) []int { return p.byHost[p.starts[host]:p.starts[host+1]] }

// localRank returns a rank's number among the ranks on its host.
func (p *placement) localRank(rank int) int {
	local, _ := slices.BinarySearch(p.ranksOn(p.hostOf[rank]), rank)
	return local
}

// split divides g, which is all the communicator's ranks, into the two levels of a hierarchy: the
// ranks on this rank's host, and the hosts' leaders. On every rank leaders.me is the number of its
// host, but only the rank with local.me == 0 may run an algorithm on leaders.
func (p *placement) split(g group) (local, leaders group) {
	host := p.hostOf[g.me]
	local = group{
		schedule: g.schedule, ranks: p.peersByHost[p.starts[host]:p.starts[host+1]],
		me: p.localRank(g.me), local: true,
	}
	return local, group{schedule: g.schedule, ranks: p.leaders, me: host}
}
