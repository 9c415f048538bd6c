package bootstrap

import (
	"context"
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// Ready ends a rank's start. From now on gorun may put questions to l, and under
// --keep-going the job outlives this rank. It returns the topics on which gorun
// wants reports; another launcher wants none, and never calls l.
func (j *Job) Ready(ctx context.Context, l pmi.Listener) (topics []string, err error) {
	if topics, err = j.client.Ready(ctx, l); err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	return topics, nil
}

// Report sends gorun data on a topic that it wants.
func (j *Job) Report(ctx context.Context, topic string, data []byte) error {
	return j.client.Report(ctx, topic, data)
}

// Clock returns the time on gorun's host.
func (j *Job) Clock(ctx context.Context) (time.Time, error) { return j.client.Clock(ctx) }
