package bootstrap

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// The roster is what rank 0 tells everyone:
//
//	version (1 byte) | random (32 bytes) | each rank's host, in pmi.FormatMapping's text
//
// Only rank 0 reads every rank's host, so a job's requests grow linearly with its size.
const (
	rosterVersion = 1

	hostKey   = "gorun-host"
	rosterKey = "gorun-roster"
)

// arrivalPatience is how long a rank waits for the others before it says so.
const arrivalPatience = 10 * time.Second

// meet fills in Secret and Hosts.
func (j *Job) meet(ctx context.Context, host string) error {
	// gorun names the late ranks itself. Elsewhere two ranks speak, as one may be the late one.
	if !j.client.Extended() && j.Rank < 2 {
		defer uptime.AfterFunc(arrivalPatience, j.noteLateRanks)()
	}
	if err := j.publish(ctx, hostKey, []byte(host)); err != nil {
		return err
	}
	if err := j.Barrier(ctx); err != nil {
		return err
	}
	if j.Rank == 0 {
		if err := j.publishRoster(ctx); err != nil {
			return err
		}
	}
	if err := j.Barrier(ctx); err != nil {
		return err
	}
	return j.readRoster(ctx)
}

func (j *Job) noteLateRanks() {
	fmt.Fprintf(j.stderr, "gorun: rank %d: waiting in Init for %v so far: some of the %d ranks are slow, never call Init, "+
		"or use another MPI library; under gorun they would be named\n", j.Rank, arrivalPatience, j.Size)
}

func (j *Job) publishRoster(ctx context.Context) error {
	hostOfRank := make([]int, j.Size)
	indexOfHost := map[string]int{}
	for rank := range hostOfRank {
		host, err := j.lookup(ctx, rank, hostKey)
		if err != nil {
			return err
		}
		index, seen := indexOfHost[string(host)]
		if !seen {
			index = len(indexOfHost)
			indexOfHost[string(host)] = index
		}
		hostOfRank[rank] = index
	}
	roster := make([]byte, 1+len(j.Secret))
	roster[0] = rosterVersion
	_, _ = rand.Read(roster[1:]) // never fails
	return j.publish(ctx, rosterKey, append(roster, pmi.FormatMapping(hostOfRank)...))
}

func (j *Job) readRoster(ctx context.Context) error {
	roster, err := j.lookup(ctx, 0, rosterKey)
	if err != nil {
		return err
	}
	if len(roster) <= len(j.Secret) || roster[0] != rosterVersion {
		return fmt.Errorf("ranks 0 and %d start up in different ways: build both with the same version of gorun", j.Rank)
	}
	random, mapping := roster[1:1+len(j.Secret)], roster[1+len(j.Secret):]
	// With no launcher the roster crosses the network in the clear. The key keeps the
	// secret off it, and the random part separates two jobs that were given the same key.
	mac := hmac.New(sha256.New, j.sharedKey)
	mac.Write(random)
	copy(j.Secret[:], mac.Sum(nil))
	j.Hosts, err = pmi.ParseMapping(string(mapping), j.Size)
	return err
}
