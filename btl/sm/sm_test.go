package sm

import (
	"crypto/rand"
	"testing"

	"go.uber.org/goleak"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/btltest"
	"github.com/gorun-mpi/mpi/internal/cpu/tso"
	"github.com/gorun-mpi/mpi/mpool"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestConformance(t *testing.T) {
	for name, needs := range map[string]func(ranks int) mpool.Needs{
		"default":    func(ranks int) mpool.Needs { return Needs(Sizes{ranks, 32 << 10, 32 << 10, 256, 0}) },
		"few blocks": func(ranks int) mpool.Needs { return Needs(Sizes{ranks, 4 << 10, 4 << 10, 16, 3}) },
		"smallest":   func(ranks int) mpool.Needs { return Needs(Sizes{ranks, 64, 4 << 10, 8, 2}) },
	} {
		t.Run(name, func(t *testing.T) {
			btltest.Run(t, func(t *testing.T, wake []func()) []btl.Transport { return host(t, needs(len(wake)), wake) })
		})
	}
}

// This runs the tests in model_test.go, which need the build tag tso.
func TestNoWakeUpIsLostInAnyOrder(t *testing.T) { tso.RunTagged(t) }

// host returns a real transport, with its own socket and shared memory, for each wake function.
func host(t *testing.T, needs mpool.Needs, wake []func()) (transports []btl.Transport) {
	config := Config{Size: len(wake), Layout: must(mpool.Plan(needs, mpool.Budget{})), SingleCopy: true}
	_, _ = rand.Read(config.Secret[:])
	for rank := range wake {
		config.Ranks = append(config.Ranks, rank)
	}
	for rank := range wake {
		heap := must(mpool.NewHeap())
		t.Cleanup(func() { _ = heap.Close() })
		config.Rank, config.Heap = rank, heap
		transports = append(transports, must(New(config, wake[rank])))
	}
	return transports
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
