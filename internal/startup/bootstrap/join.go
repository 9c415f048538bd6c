package bootstrap

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"
)

const (
	launcherVariable = "PMI_FD" // the descriptor on which a launcher speaks PMI
	// noLauncher is the PMI_FD that makes a process a job of one, here as in MPICH.
	noLauncher = "-1"
)

// A startMethod is one of the ways in which a process becomes a rank; see the package comment.
type startMethod int

const (
	singleton startMethod = iota
	byLauncher
	byRendezvous
)

// Join finds the job that the environment describes, and waits for its other ranks. If the
// environment describes none, the job is this process alone.
//
// Only one process can be a given rank, and only once. So Join sets PMI_FD to -1 and removes
// GORUN_SECRET, and a program that this rank starts becomes a job of its own. Join fails if another
// Go runtime in this process has joined.
func Join(ctx context.Context) (*Job, error) {
	j := &Job{stderr: os.Stderr}
	if err := j.joinOnce(ctx); err != nil {
		return nil, fmt.Errorf("joining the job: %w", err)
	}
	return j, nil
}

// joinOnce does the part of Join that concerns the whole process: it reads the environment, and
// marks it as used.
func (j *Job) joinOnce(ctx context.Context) error {
	env := environment(os.Environ())
	method, err := env.startMethod()
	if err != nil {
		return err
	}
	if method == byLauncher && !env.hasLauncherSocket() && env.descendsFromRank() {
		method = singleton
	}
	if err := claimProcess(method); err != nil {
		return err
	}
	host, err := hostIdentity()
	if err != nil {
		return err
	}
	return j.join(ctx, method, env, host)
}

// startMethod decides from the variables how this process was started. It returns an error if that
// was by a launcher that this package cannot talk to.
func (e environment) startMethod() (startMethod, error) {
	fd := e.get(launcherVariable)
	switch {
	case fd != "" && fd != noLauncher:
		return byLauncher, nil
	case fd == noLauncher && !e.has(secretVariable):
		return singleton, nil // any other variables were inherited from a parent that is a rank
	case slices.ContainsFunc(rendezvousVariables, e.has):
		return byRendezvous, nil
	default:
		return singleton, e.checkUnsupportedLauncher()
	}
}

// join connects to the PMI server, and fills in j. host is this rank's hostIdentity. join changes
// nothing in the environment, so tests can run many ranks in one process.
func (j *Job) join(ctx context.Context, method startMethod, env environment, host string) (err error) {
	j.encrypted = env.wantsEncryption()
	switch method {
	case singleton:
		j.Size = 1
		err = j.useEmbeddedServer(ctx, newEmbeddedServer(j.Size))
	case byLauncher:
		err = j.connectToLauncher(ctx, env)
	case byRendezvous:
		err = j.connectByRendezvous(ctx, env)
	}
	traits := ""
	if err == nil {
		traits, err = j.findTraits(ctx)
	}
	if err == nil {
		err = j.exchangeJobInfo(ctx, host+traits)
	}
	if err != nil {
		j.undoJoin(err)
	}
	return err
}

// undoJoin releases what a failed join has set up. If this rank runs the server, the other ranks
// are told the cause.
func (j *Job) undoJoin(cause error) {
	if j.server != nil {
		j.server.end(fmt.Sprintf("rank 0 gave up: %v", cause))
	}
	switch {
	case j.client == nil:
	case !j.client.Extended():
		// MPICH's mpiexec kills the job as soon as a rank hangs up, so leave time to print the error.
		time.AfterFunc(exitTimeout, j.client.Close)
	default:
		j.client.Close()
	}
}
