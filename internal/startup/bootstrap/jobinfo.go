package bootstrap

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/internal/uptime"
)

// The job info is what rank 0 publishes for all ranks:
//
//	plainJob or encryptedJob (1 byte) | random (32 bytes) | each rank's host, in pmi.FormatMapping's text
//
// or, if the ranks cannot work together:
//
//	refusedJob (1 byte) | the reason
//
// Only rank 0 reads every rank's host, so a job's requests grow linearly with its size. The ranks'
// traits follow their hosts; see jobtraits.go.
const (
	plainJob     = 1
	encryptedJob = 2
	refusedJob   = 3

	hostKey    = "gorun-host"
	jobInfoKey = "gorun-roster" // the word in the store differs
)

// slowStartWarningAfter is how long a rank waits for the others before it tells the user.
const slowStartWarningAfter = 10 * time.Second

// exchangeJobInfo fills in Secret and Hosts, in three steps with a barrier between each two: every
// rank publishes its host; rank 0 reads them all and publishes the job info; every rank reads
// that. It fails on every rank if the ranks disagree about encryption.
func (j *Job) exchangeJobInfo(ctx context.Context, host string) error {
	// gorun names the late ranks itself. Under another launcher, ranks 0 and 1 both warn, since
	// either may be the late one.
	if !j.client.Extended() && j.Rank < 2 {
		stop := uptime.AfterFunc(slowStartWarningAfter, j.warnOfSlowStart)
		defer stop()
	}
	if j.encrypted {
		host = encryptedMark + host
	}
	if err := j.publish(ctx, hostKey, []byte(host)); err != nil {
		return err
	}
	if err := j.Barrier(ctx); err != nil {
		return err
	}
	if j.Rank == 0 {
		if err := j.publishJobInfo(ctx); err != nil {
			return err
		}
	}
	if err := j.Barrier(ctx); err != nil {
		return err
	}
	return j.readJobInfo(ctx)
}

func (j *Job) warnOfSlowStart() {
	fmt.Fprintf(j.stderr, "gorun: rank %d: waiting in Init for %v so far: some of the %d ranks are slow, never call Init, "+
		"or use another MPI library; under gorun they would be named, and --libmpi lets MPICH's programs join\n",
		j.Rank, slowStartWarningAfter, j.Size)
}

// publishJobInfo, on rank 0, numbers the hosts by first appearance, and publishes the job info.
func (j *Job) publishJobInfo(ctx context.Context) error {
	hostOfRank, traits := make([]int, j.Size), make([]string, j.Size)
	indexOfHost := map[string]int{}
	for rank := range hostOfRank {
		published, err := j.lookup(ctx, rank, hostKey)
		if err != nil {
			return err
		}
		host := string(published)
		host, traits[rank], _ = strings.Cut(host, separator)
		index, seen := indexOfHost[host]
		if !seen {
			index = len(indexOfHost)
			indexOfHost[host] = index
		}
		hostOfRank[rank] = index
	}
	if err := checkEncryption(hostOfRank, indexOfHost); err != nil {
		return j.publish(ctx, jobInfoKey, append([]byte{refusedJob}, err.Error()...))
	}
	summary, err := summarizeTraits(hostOfRank, traits)
	if err != nil {
		return err
	}
	info := make([]byte, 1+len(j.Secret))
	info[0] = j.kind()
	_, _ = rand.Read(info[1:]) // never fails
	return j.publish(ctx, jobInfoKey, append(info, pmi.FormatMapping(hostOfRank)+summary...))
}

// readJobInfo looks up the job info, and derives Secret, Hosts and Share from it.
func (j *Job) readJobInfo(ctx context.Context) error {
	info, err := j.lookup(ctx, 0, jobInfoKey)
	if err != nil {
		return err
	}
	if len(info) > 0 && info[0] == refusedJob {
		return errors.New(string(info[1:]))
	}
	if len(info) <= len(j.Secret) || info[0] != j.kind() {
		return fmt.Errorf("ranks 0 and %d start up in different ways: build both with the same version of gorun", j.Rank)
	}
	random, mapping := info[1:1+len(j.Secret)], info[1+len(j.Secret):]
	// With no launcher, the job info may cross the network in the clear. Mixing in the shared key
	// keeps the secret from an eavesdropper, and the random part gives different secrets to two
	// jobs that have the same key.
	mac := hmac.New(sha256.New, j.sharedKey)
	mac.Write(random)
	copy(j.Secret[:], mac.Sum(nil))
	hosts, summary, _ := strings.Cut(string(mapping), separator)
	if j.Hosts, err = pmi.ParseMapping(hosts, j.Size); err != nil {
		return err
	}
	return j.applySummary(summary)
}
