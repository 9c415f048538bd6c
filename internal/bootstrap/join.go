package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync/atomic"
)

const (
	launcherVariable = "PMI_FD"
	// noLauncher is the PMI_FD that makes a process a job of one, here as in MPICH.
	noLauncher = "-1"
)

// placeTaken is set once this process has used the place in a job that its
// environment gave it.
var placeTaken atomic.Bool

// Join finds the job that the environment describes, and waits for its other ranks.
// With no launcher, the job is this process alone.
//
// A place in a job is used once. Join takes it out of the environment, so that a
// program that this rank starts is a job of its own.
func Join(ctx context.Context) (*Job, error) {
	env := environment(os.Environ())
	if placeTaken.Load() || (!env.standsAlone() && placeTaken.Swap(true)) {
		return nil, errors.New("this process has already joined its job, and can do so only once")
	}
	if !env.standsAlone() {
		if err := os.Setenv(launcherVariable, noLauncher); err != nil {
			return nil, err
		}
	}
	host, err := hostIdentity()
	if err != nil {
		return nil, err
	}
	j := &Job{stderr: os.Stderr}
	if err := j.join(ctx, env, host); err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	return j, nil
}

func (e environment) hasLauncher() bool {
	return e.has(launcherVariable) && e.get(launcherVariable) != noLauncher
}

func (e environment) standsAlone() bool { return !e.hasLauncher() }

func (j *Job) join(ctx context.Context, env environment, host string) (err error) {
	if env.hasLauncher() {
		err = j.connectToLauncher(ctx, env)
	} else {
		j.Size = 1
		err = j.hostHub(ctx)
	}
	if err != nil {
		return err
	}
	if err := j.meet(ctx, host); err != nil {
		j.close()
		return err
	}
	return nil
}
