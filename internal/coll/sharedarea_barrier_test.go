package coll

import (
	"testing"

	"github.com/gorun-mpi/mpi/internal/cpu/tso"
)

// This builds the package with the tag tso, and runs sharedarea_model_test.go.
func TestNoWakeUpIsLostInAnyOrder(t *testing.T) { tso.RunTagged(t) }

// A barrier at which nobody has to wait sends no message. It must still count as activity, or the
// rank would be reported as stalled.
func TestEachAreaBarrierCountsAsActivity(t *testing.T) {
	x := commsWithHeapArea(t, 1, false)[0].executor
	for i := range 3 {
		before := x.engine().Usage().Moves
		x.runAreaBarrier()
		if x.err != nil || x.engine().Usage().Moves == before {
			t.Errorf("barrier %d did not count", i)
		}
	}
}
