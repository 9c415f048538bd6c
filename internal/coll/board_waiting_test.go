package coll

import (
	"testing"

	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/internal/tso"
	"github.com/gorun-mpi/mpi/pml"
)

// See model_test.go.
func TestNoWakeUpIsLostInAnyOrder(t *testing.T) { tso.RunTagged(t) }

// A step that nobody has to wait for uses no message, and must still hold off a stall report.
func TestEachStepOfABoardIsAMove(t *testing.T) {
	engine := progress.New(progress.Config{}, pml.Config{Size: 1, UnexpectedLimit: 1 << 20}, progress.NewBell())
	r := &round{team: &Team{registry: &Registry{Config: Config{Engine: engine}}}}
	b := newBoard(r, group{ranks: []int32{0}}, make([]byte, boardBytes(1)))
	for step := range 3 {
		if before := engine.Usage().Moves; !b.step() || engine.Usage().Moves == before {
			t.Errorf("step %d did not count", step)
		}
	}
}
