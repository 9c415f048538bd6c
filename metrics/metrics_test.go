package metrics

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/mpitest"
)

func TestRanksShareARegistry(t *testing.T) {
	registry := prometheus.NewRegistry()
	mpitest.Run(t, 2, func(ctx context.Context, c *mpi.Comm) error {
		registry.MustRegister(NewCollector(c))
		_, err := mpi.Sendrecv(ctx, c, make([]int32, 1+c.Rank()), 1-c.Rank(), 0, make([]int32, 2), 1-c.Rank(), 0)
		return err
	})
	const want = `
# HELP gorun_sent_bytes_total Payload sent.
# TYPE gorun_sent_bytes_total counter
gorun_sent_bytes_total{rank="0",transport="self"} 4
gorun_sent_bytes_total{rank="1",transport="self"} 8
`
	if err := testutil.GatherAndCompare(registry, strings.NewReader(want), "gorun_sent_bytes_total"); err != nil {
		t.Error(err)
	}
}

func TestANilCommunicatorCannotBeRegistered(t *testing.T) {
	if err := prometheus.NewRegistry().Register(NewCollector(nil)); !errors.Is(err, mpi.ErrInvalidArgument) {
		t.Errorf("Register gave %v", err)
	}
}
