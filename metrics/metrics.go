// Package metrics exposes a rank's counters to Prometheus, for programs that do
// not run under gorun --metrics or that serve metrics of their own.
package metrics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/prom"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// NewCollector returns the calling rank's metrics, over all its communicators.
// They are those that gorun --metrics serves, labelled with its rank in the job.
func NewCollector(c *mpi.Comm) prometheus.Collector {
	member, _ := rank.Unwrap(c)
	return prom.Collector(func() map[int]*observe.Usage { return map[int]*observe.Usage{member.Rank: new(member.Usage())} })
}
