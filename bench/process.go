package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi"
)

// initTime is how long this rank took to initialize MPI. Main sets it.
var initTime time.Duration

// measureStartup returns the mean, least and greatest initTime of the ranks, in milliseconds.
func measureStartup(ctx context.Context, t *trial) ([]float64, error) {
	all, _, err := mpi.AllgathervAlloc(ctx, t.c, []float64{initTime.Seconds() * 1e3})
	if err != nil {
		return nil, err
	}
	total := 0.0
	for _, millis := range all {
		total += millis
	}
	return []float64{total / float64(len(all)), slices.Min(all), slices.Max(all)}, nil
}

// measureFootprint returns the mean MiB of memory and the mean number of open descriptors of a
// rank, after each has exchanged 1 MiB with its neighbors in a ring. The memory is the proportional
// set size, which divides each shared page among the ranks that map it.
func measureFootprint(ctx context.Context, t *trial) ([]float64, error) {
	n, me := t.c.Size(), t.c.Rank()
	_, err := mpi.Sendrecv(ctx, t.c, t.buffer(1<<20), (me+1)%n, 0, t.buffer(1<<20), (me+n-1)%n, 0)
	err = errors.Join(err, t.c.Barrier(ctx))
	memory, memoryErr := os.ReadFile("/proc/self/smaps_rollup")
	descriptors, descriptorsErr := os.ReadDir("/proc/self/fd")
	_, proportional, _ := strings.Cut(string(memory), "Pss:")
	var kibibytes float64
	_, scanErr := fmt.Sscan(proportional, &kibibytes)
	means := []float64{kibibytes / 1024 / float64(n), float64(len(descriptors)) / float64(n)}
	return means, errors.Join(err, memoryErr, descriptorsErr, scanErr, mpi.Allreduce(ctx, t.c, means, means, mpi.Sum))
}
