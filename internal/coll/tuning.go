package coll

// Tuning holds the parameters that affect the choice of algorithm. It must be the same on every rank.
type Tuning struct {
	// The name of the algorithm to force for each collective, as listed in internal/params/coll.go.
	// If it is empty, the algorithm is chosen by the length of the data and the number of ranks.
	Bcast, Gather, Scatter, Allgather, Alltoall, Reduce, Allreduce string

	RingPieceBytes int  // the longest piece that the ring Allreduce sends, in bytes
	Hierarchy      bool // cross the network through one rank on each host
	CheckFirst     bool // compare all ranks' labels, in a barrier, before any data moves
}

// The lengths, in bytes, at which algorithms with low latency give way to those with high bandwidth.
const (
	shortBlock  = 256       // up to this, a block is worth forwarding through log n ranks
	mediumBlock = 32 << 10  // up to this, it is worth having many blocks in flight
	longReduce  = 16 << 10  // from this on, it is worth dividing the arithmetic among the ranks
	longBuffer  = 512 << 10 // from this on, it is worth taking n rounds
	cachedBytes = 4 << 20   // a rank's likely share of the last-level cache
)

// manyRanks is the size of group above which trees and Bruck's Alltoall beat direct messages.
const manyRanks = 8

// A chooser picks the algorithm for a collective on one group, and has it append its steps. It has
// a method for each collective, in that collective's file. All members must make the same choice,
// so the methods go only by values that are the same on all of them.
type chooser struct {
	*Tuning
	elementSize int  // of the present call's type, in bytes
	commutative bool // whether the present call's operation is commutative
}

// areaFor returns the shared area to use for a call of that many bytes, or nil if the call is to use
// messages. It returns nil if g spans hosts, or if forced names an algorithm. It may also ask for an
// area to be set up; see [areaState.requestArea].
func areaFor(g *group, forced string, bytes int) *sharedArea {
	if !g.local || forced != "" {
		return nil
	}
	return g.requestArea(g, bytes)
}

// preferFewConnections reports whether a Barrier or a short Allreduce should go up and down a tree.
// That takes twice the rounds, but the average member needs 2 connections instead of 2 log n, and
// connecting is what a large job's first calls spend their time on. After those first calls the
// shared area takes over.
func preferFewConnections(g *group) bool {
	return g.local && !g.pastFirstCalls && g.size() > manyRanks
}
