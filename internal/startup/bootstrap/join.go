package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync/atomic"
)

const (
	launcherVariable = "PMI_FD"
	// noLauncher is the PMI_FD that makes a process a job of one, here as in MPICH.
	noLauncher = "-1"
)

// A start is one of the ways in which a process gets its place in a job.
type start int

const (
	alone start = iota
	byLauncher
	byVariables
)

// placeTaken is set once this process has used the place that its environment gave it.
var placeTaken atomic.Bool

// Join finds the job that the environment describes, and waits for its other ranks.
// If it describes none, the job is this process alone.
//
// A place in a job is used once. Join takes it out of the environment, so that a
// program that this rank starts is a job of its own.
func Join(ctx context.Context) (*Job, error) {
	j := &Job{stderr: os.Stderr}
	if err := j.joinOnce(ctx); err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	return j, nil
}

func (j *Job) joinOnce(ctx context.Context) error {
	env := environment(os.Environ())
	how, err := env.start()
	if err != nil {
		return err
	}
	if placeTaken.Load() || (how != alone && placeTaken.Swap(true)) {
		return errors.New("this process has already used its place in the job, and cannot do so twice")
	}
	if how != alone {
		if err := errors.Join(os.Setenv(launcherVariable, noLauncher), os.Unsetenv(secretVariable)); err != nil {
			return err
		}
	}
	host, err := hostIdentity()
	if err != nil {
		return err
	}
	return j.join(ctx, how, env, host)
}

func (e environment) start() (start, error) {
	fd := e.get(launcherVariable)
	switch {
	case fd != "" && fd != noLauncher:
		return byLauncher, nil
	case fd == noLauncher && !e.has(secretVariable):
		return alone, nil // whatever else is set describes a parent's place
	case slices.ContainsFunc(rendezvousVariables, e.has):
		return byVariables, nil
	default:
		return alone, e.foreignLauncher()
	}
}

func (j *Job) join(ctx context.Context, how start, env environment, host string) (err error) {
	switch how {
	case alone:
		j.Size = 1
		err = j.holdHub(ctx, newHub(j.Size))
	case byLauncher:
		err = j.connectToLauncher(ctx, env)
	case byVariables:
		err = j.connectByVariables(ctx, env)
	}
	if err == nil {
		err = j.meet(ctx, host)
	}
	if err != nil {
		j.abandon(err)
	}
	return err
}

// abandon undoes what a failed join has set up.
func (j *Job) abandon(cause error) {
	if j.hub != nil {
		j.hub.end(fmt.Sprintf("rank 0 gave up: %v", cause))
	}
	if j.client != nil {
		j.client.Close()
	}
}
