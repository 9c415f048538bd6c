package coll

import (
	"testing"

	"github.com/gorun-mpi/mpi/internal/cpu/tso"
)

// See model_test.go.
func TestNoWakeUpIsLostInAnyOrder(t *testing.T) { tso.RunTagged(t) }

// A step that nobody has to wait for uses no message, and must still hold off a stall report.
func TestEachStepOfABoardIsAMove(t *testing.T) {
	x := teamsOnHeapBoard(t, 1, false)[0].executor
	for step := range 3 {
		before := x.engine().Usage().Moves
		if x.stepOnBoard(); x.err != nil || x.engine().Usage().Moves == before {
			t.Errorf("step %d did not count", step)
		}
	}
}
