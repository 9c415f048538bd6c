// Package bootstrap lets the ranks of a job find each other, whatever started them. [Join] returns
// a [Job], which gives the rank its number, the job's size and secret, each rank's host, a
// key-value store for addresses, and a barrier.
//
// There are three ways to start, which the environment tells apart. Each ends in a PMI connection,
// and from there on they are the same:
//
//   - By a launcher, such as gorun, MPICH's mpiexec or srun --mpi=pmi2. The launcher is the PMI
//     server, on the descriptor that PMI_FD names.
//   - By rendezvous, with no launcher. GORUN_RANK, GORUN_SIZE, GORUN_ADDRESS and GORUN_SECRET are
//     set. Rank 0 runs the PMI server, and the others connect to it over TCP.
//   - As a singleton, a job of one rank, which runs a PMI server for itself.
//
// The files:
//
//	join.go         Join: which way to start, and the steps
//	environment.go  reading variables
//	process.go      how a process joins only once, and its children not at all
//	launcher.go     starting by a launcher
//	unsupported.go  recognizing launchers that offer no PMI-1
//	rendezvous.go   starting with no launcher
//	server.go       the PMI server inside rank 0
//	listener.go     how that server admits the other ranks
//	encryption.go   how the ranks agree on encryption, and TLS on a connection to rank 0
//	jobinfo.go      how the ranks agree on the hosts and the secret
//	jobtraits.go    how they learn their shares of the CPUs, and their programs' numbers
//	job.go          the Job: Barrier, Abort and Finalize
//	store.go        Publish and Lookup
//	extension.go    the calls that only gorun's server acts on
//	system_*.go     what differs between systems
package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gorun-mpi/mpi/internal/cpulimit"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// exitTimeout bounds each wait of a rank that is reporting a failure, and may be about to exit.
const exitTimeout = time.Second

// A Job is one rank's view of its job, and its connection to the PMI server. Its methods are safe
// from any goroutine.
type Job struct {
	Rank, Size int
	// Secret is random, and the same on all of the job's ranks. Transports authenticate with it.
	Secret [32]byte
	// Hosts gives each rank's host, numbered by first appearance. Ranks on one host
	// can reach each other's abstract Unix sockets.
	Hosts []int
	// Share is this rank's part of its host's CPUs, given the limits of all the ranks there.
	Share cpulimit.Share
	// AppNum is the number of this rank's program, in a job of several.
	AppNum int
	// LauncherPID is the launcher's process on this host, or 0 if it is not known.
	LauncherPID int

	limits      cpulimit.Limits // this rank's own
	client      *pmi.Client
	server      *embeddedServer // nil unless this is rank 0 of a job with no launcher
	stderr      io.Writer       // for messages that the launcher will not print
	printsAbort bool            // the server does not print an abort's reason, so this rank must
	encrypted   bool            // the parameter encrypt is on for this rank
	// sharedKey is the hash of GORUN_SECRET in a job started by rendezvous, and otherwise nil.
	sharedKey []byte
	// exiting is set by Abort and Finalize, after which the end of the connection is expected.
	exiting atomic.Bool
}

// RanksOnHost counts the ranks on this rank's host, itself included.
func (j *Job) RanksOnHost() (ranks int) {
	for _, host := range j.Hosts {
		if host == j.Hosts[j.Rank] {
			ranks++
		}
	}
	return ranks
}

// Barrier waits until every rank has called it. Afterwards each can look up what
// the others had published.
func (j *Job) Barrier(ctx context.Context) error {
	if err := j.client.Barrier(ctx); err != nil {
		return fmt.Errorf("waiting for the other ranks: %w", err)
	}
	return nil
}

// OnLost arranges for f to be called, on a goroutine of its own, if the job ends without this rank
// being killed: the launcher has vanished or, with no launcher, another rank has died or aborted.
// f must fail whatever the rank is waiting for.
func (j *Job) OnLost(f func(cause error)) {
	lifetime := j.client.Context()
	context.AfterFunc(lifetime, func() {
		if !j.exiting.Load() {
			f(context.Cause(lifetime))
		}
	})
}

// Abort asks the server to end the job, and makes sure that the user sees the reason. The caller
// then exits with code.
func (j *Job) Abort(code int, reason string) {
	j.exiting.Store(true)
	if j.printsAbort {
		j.printAbort(code, reason) // first, since the launcher may kill this rank at once
	}
	if !j.client.Extended() {
		awaitOutputRead()
	}
	ctx, cancel := context.WithTimeout(context.Background(), exitTimeout)
	defer cancel()
	if err := j.client.Abort(ctx, code, reason); err != nil && !j.printsAbort {
		j.printAbort(code, reason)
	}
	if j.server != nil {
		j.server.end(describeAbort(j.Rank, code, reason))
	}
}

func (j *Job) printAbort(code int, reason string) {
	_, _ = fmt.Fprintln(j.stderr, describeAbort(j.Rank, code, reason))
}

func describeAbort(rank, code int, reason string) string {
	text := fmt.Sprintf("rank %d aborted the job with code %d", rank, code)
	if reason != "" {
		text += ": " + strings.TrimRight(reason, "\n")
	}
	return text
}

// Finalize tells the server that this rank ends properly, and closes the connection. It is no
// barrier, except that a rank 0 that runs the server waits until the other ranks have hung up.
func (j *Job) Finalize() error {
	j.exiting.Store(true)
	err := j.client.Finalize(context.Background())
	j.client.Close()
	if j.server != nil {
		j.server.close()
	}
	if err != nil && !errors.Is(err, pmi.ErrClosed) {
		return fmt.Errorf("leaving the job: %w", err)
	}
	return nil
}
