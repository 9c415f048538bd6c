package self_test

import (
	"testing"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/btltest"
	"github.com/gorun-mpi/mpi/internal/transport/self"
)

func TestConformance(t *testing.T) {
	btltest.Run(t, func(_ *testing.T, wake []func()) (transports []btl.Transport) {
		network := self.NewNetwork()
		for rank := range wake {
			transports = append(transports, network.Join(rank, wake[rank]))
		}
		return transports
	})
}
