// Package btltest checks a transport against the contract in package btl. A transport's own test
// calls [Run].
//
// btltest.go lists the checks. They are in frames.go (Send), streams.go (Stream), wake.go (Arm),
// failure.go (Drop, Close and Failed), optional.go (the optional interfaces) and allocation.go.
// They share the harness in world.go, which runs the ranks of one check, rank.go, which drives one
// transport and checks its events, and data.go, which makes the bytes to send.
package btltest

import (
	"testing"

	"github.com/gorun-mpi/mpi/btl"
)

// Run runs the conformance suite as subtests of t.
//
// Each subtest calls factory, which must return the transports of len(wake) ranks in this process
// that can reach one another. Rank i must be built with wake[i]. The suite closes each transport
// once. The checks of [btl.RDMA], [btl.Packer] and [btl.Presence] are skipped unless the endpoints
// implement those interfaces.
func Run(t *testing.T, factory func(t *testing.T, wake []func()) []btl.Transport) {
	for _, check := range []struct {
		name  string
		ranks int
		run   func(*world)
	}{
		{"Limits", 2, checkLimits},
		{"EverySize", 2, checkEverySize},
		{"BackPressure", 2, checkBackPressure},
		{"LoneFrameLeavesAtOnce", 2, checkLoneFrame},
		{"BurstLeavesOnPollOrArm", 2, checkBurst},
		{"ReceiverStopsEarly", 2, checkStoppingEarly},
		{"Fairness", 4, checkFairness},
		{"AllConnectAtOnce", 6, checkAllAtOnce},
		{"Stream", 2, checkStream},
		{"StreamDiscarded", 2, checkDiscard},
		{"MixedTraffic", 3, checkMixedTraffic},
		{"WakeOnArrival", 2, checkWakeOnArrival},
		{"WakeOnRoom", 2, checkWakeOnRoom},
		{"WakeOnDeath", 2, checkWakeOnDeath},
		{"NoLostWakeUp", 2, checkNoLostWakeUp},
		{"Drop", 3, checkDrop},
		{"DropBeforeConnecting", 2, checkEarlyDrop},
		{"FailedComesLast", 2, checkFailedComesLast},
		{"CloseDuringStreams", 2, checkCloseDuringStreams},
		{"PeerAlreadyClosed", 2, checkPeerAlreadyClosed},
		{"CloseWhileConnecting", 4, checkCloseWhileConnecting},
		{"RDMA", 2, checkRDMA},
		{"RDMAWithDeadPeer", 2, checkRDMAWithDeadPeer},
		{"Packer", 2, checkPacker},
		{"Presence", 2, checkPresence},
		{"NoAllocation", 2, checkNoAllocation},
	} {
		t.Run(check.name, func(t *testing.T) { check.run(newWorld(t, check.ranks, factory)) })
	}
}
