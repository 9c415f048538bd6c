// Package btltest checks a transport against the contract in package btl.
package btltest

import (
	"testing"

	"github.com/gorun-mpi/mpi/btl"
)

// Run runs the conformance suite as subtests of t.
//
// Each subtest calls factory for len(wake) ranks in this process that can reach
// one another; rank i is built with wake[i]. The suite closes them, once each.
// Checks of [btl.RDMA], [btl.Packer] and [btl.Presence] run where the endpoints
// implement them.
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
