// Package limits recognizes that a process has run out of descriptors, memory or threads, and
// tells the user which limit to raise. [Explain] does so for an error, and [ExplainCrash] for the
// output of a process that has crashed.
package limits

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"syscall"
)

// shortages are the errors that mean that this process or its host has run out of something. They
// say nothing about the health of a peer.
var shortages = []error{syscall.EMFILE, syscall.ETOOMANYREFS, syscall.ENFILE, syscall.ENOMEM, syscall.ENOBUFS, syscall.ENOSPC}

// Reached reports whether err says that this process has run out of something.
func Reached(err error) bool {
	return slices.ContainsFunc(shortages, func(shortage error) bool { return errors.Is(err, shortage) })
}

// ThreadsRemedy is the advice for a process that cannot start a thread, or another process.
const ThreadsRemedy = "raise `ulimit -u` or the cgroup's pids.max, which count threads too, or run fewer ranks on this host"

// RankDescriptors returns how many descriptors a rank should be allowed in a job of the given
// size. A rank holds two for each peer, and as many again while both sides are dialling.
func RankDescriptors(size int) int { return 4*size + 32 }

// TooLow reports whether err says that this process is out of descriptors, and its limit is below
// the number given. Waiting cannot cure that, whereas any other shortage may be the program's
// doing, and may pass.
func TooLow(err error, descriptors int) bool {
	limit, _ := current(syscall.RLIMIT_NOFILE)
	return outOfDescriptors(err) && limit < uint64(descriptors)
}

// outOfDescriptors reports whether err comes of `ulimit -n`, which bounds both the
// descriptors that are open and those in transit on sockets.
func outOfDescriptors(err error) bool {
	return errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.ETOOMANYREFS)
}

// Explain adds the limit and the remedy to an error for which [Reached] is true, and
// returns any other as it is. descriptors is how many the process should be allowed.
func Explain(err error, descriptors int) error {
	if !Reached(err) {
		return err
	}
	return fmt.Errorf("%w; %s", err, advice(err, descriptors))
}

// advice names the limit that most likely caused err, and the remedy.
func advice(err error, descriptors int) string {
	switch {
	case outOfDescriptors(err):
		limit, _ := current(syscall.RLIMIT_NOFILE)
		if limit < uint64(descriptors) {
			return fmt.Sprintf("out of file descriptors: `ulimit -n` is %d, so raise it to %d or more", limit, descriptors)
		}
		return fmt.Sprintf("out of file descriptors: `ulimit -n` is %d, so raise it, or keep fewer files open", limit)
	case errors.Is(err, syscall.ENFILE):
		return "the host is out of file descriptors: raise the sysctl fs.file-max"
	case errors.Is(err, syscall.ENOSPC):
		return "out of shared memory, or of other room on this host: free some, lower mpool_sm_max_size, or run fewer ranks here"
	}
	if limit, reached := mappingLimit(); reached {
		return fmt.Sprintf("out of memory mappings: the sysctl vm.max_map_count is %d, so raise it", limit)
	}
	if limit, set := current(syscall.RLIMIT_AS); set {
		return fmt.Sprintf("out of address space: `ulimit -v` is %d, so raise it", limit>>10)
	}
	return "out of memory: raise the cgroup's memory.max or the scheduler's limit, or run fewer ranks on this host"
}

// current returns a resource's soft limit, and whether the resource is limited at all.
func current(resource int) (limit uint64, set bool) {
	var r syscall.Rlimit
	err := syscall.Getrlimit(resource, &r)
	return r.Cur, err == nil && r.Cur < 1<<62
}

// mappingLimit returns vm.max_map_count, and whether this process is at it. It must
// do with little memory, since Go's heap may be unable to grow.
func mappingLimit() (limit int, reached bool) {
	text, _ := os.ReadFile("/proc/sys/vm/max_map_count")
	limit, err := strconv.Atoi(string(bytes.TrimSpace(text)))
	if err != nil {
		return 0, false
	}
	maps, err := os.Open("/proc/self/maps")
	if err != nil {
		return 0, false
	}
	defer func() { _ = maps.Close() }()
	mappings, buf := 0, make([]byte, 4096)
	for {
		n, err := maps.Read(buf)
		if err != nil {
			break
		}
		mappings += bytes.Count(buf[:n], []byte{'\n'})
	}
	const releasedSince = 16 // allows for what the caller has unmapped since the failure
	return limit, mappings+releasedSince >= limit
}
