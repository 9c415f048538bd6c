package launcher

import (
	"fmt"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
)

// descriptorsNeeded returns the limit on open files to recommend when gorun runs out: three for
// each host, and three for each rank of the first host, since a local agent inherits gorun's limit.
func descriptorsNeeded(hosts, ranksOnFirst int) int { return 3*(hosts+ranksOnFirst) + 64 }

// explainStartFailure returns the error for a host whose agent did not start.
func explainStartFailure(host string, err error, descriptors int) error {
	return fmt.Errorf("cannot start ranks on %s: %w", host, limits.Explain(err, descriptors))
}
