package fileio

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/pml"
)

// A Turn is a collective call's place among those that a rank makes on a file. Each is several
// collectives of the communicator, so they must run one at a time, and in the order of the calls, even
// if a nonblocking one runs on a goroutine of its own.
type Turn struct {
	file   *File
	number int
}

// NextTurn returns the turn after all that have been given out. The caller must Run it. If last is set,
// the file counts as closed from now on.
func (f *File) NextTurn(last bool) (t Turn, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.checkOpen(); err != nil {
		return Turn{}, err
	}
	f.closed = last
	f.turnsGiven++
	return Turn{f, f.turnsGiven - 1}, nil
}

// Run waits for the turn, and calls work. If ctx ends during the wait, that breaks the file's
// communicator, and so ends the earlier calls. Work is called in any case, and then fails at its first
// collective.
func (t Turn) Run(ctx context.Context, work func() error) error {
	engine := t.file.Runtime.Engine
	if err := engine.WaitCondition(ctx, t); err != nil {
		rank.Collectives(t.file.Comm).Cancel()
		_ = engine.WaitCondition(context.Background(), t)
	}
	defer engine.Locked(func(*pml.PML) { t.file.turnsEnded++ })
	return work()
}

// Met implements progress.Condition.
func (t Turn) Met() bool { return t.file.turnsEnded >= t.number }

// Arm implements progress.Condition. It has nothing to do, since a turn ends in a call on the engine.
func (Turn) Arm() {}
