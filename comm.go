package mpi

import (
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/job"
	"github.com/gorun-mpi/mpi/internal/progress"
)

// A Comm is a communicator: a set of ranks, numbered from zero, whose messages
// are apart from those of any other.
type Comm struct {
	member     *job.Member
	engine     *progress.Engine
	context    uint64 // of its messages; its collectives have the next
	rank, size int
	team       *coll.Team
}

func newWorld(m *job.Member) *Comm {
	return &Comm{member: m, engine: m.Engine, rank: m.Rank, size: m.Size, team: coll.NewTeam(m.Engine, 1, m.Rank, m.Size)}
}

// Rank returns the caller's number in c, from 0 to Size()-1.
func (c *Comm) Rank() int { return c.rank }

// Size returns the number of ranks in c.
func (c *Comm) Size() int { return c.size }

func (c *Comm) has(rank int) bool { return uint(rank) < uint(c.size) }
