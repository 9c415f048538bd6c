// Package metrics exposes a rank's counters to Prometheus, for programs that do
// not run under gorun --metrics or that serve metrics of their own.
package metrics

import (
	"fmt"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/observe"
	"github.com/gorun-mpi/mpi/internal/diag/prom"
	"github.com/gorun-mpi/mpi/internal/rank"
)

// NewCollector returns a Prometheus collector of the calling rank's metrics, over all its
// communicators. They are the metrics that gorun --metrics serves, labelled with the caller's rank
// in the job. If c is nil, registering the collector fails with [mpi.ErrInvalidArgument].
func NewCollector(c *mpi.Comm) prometheus.Collector {
	rt, _ := rank.Unwrap(c)
	if rt == nil {
		err := fmt.Errorf("%w: metrics.NewCollector needs a communicator that is not nil", mpi.ErrInvalidArgument)
		return prometheus.CollectorFunc(func(metrics chan<- prometheus.Metric) {
			metrics <- prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
		})
	}
	return prom.Collector(func() map[int]*observe.Usage { return map[int]*observe.Usage{rt.Rank: new(rt.Usage())} })
}
