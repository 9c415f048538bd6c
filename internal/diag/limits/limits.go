// Package limits recognizes that a process has run out of something, and names the
// limit and the remedy.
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

// shortages are the errors that are the fault of this process's surroundings, and
// of no other process's health.
var shortages = []error{syscall.EMFILE, syscall.ETOOMANYREFS, syscall.ENFILE, syscall.ENOMEM, syscall.ENOBUFS, syscall.ENOSPC}

// Reached reports whether err says that this process has run out of something.
func Reached(err error) bool {
	return slices.ContainsFunc(shortages, func(shortage error) bool { return errors.Is(err, shortage) })
}

// Threads is the advice for a process that cannot start a thread, or another process.
const Threads = "raise `ulimit -u` or the cgroup's pids.max, which count threads too, or run fewer ranks on this host"

// RankDescriptors is how many descriptors a rank of a job of that size should be allowed.
// It holds two for each peer, and as many again while both are dialling.
func RankDescriptors(size int) int { return 4*size + 32 }

// TooLow reports whether err comes of a limit on descriptors that is below the number
// given. Any other shortage may be the program's doing, and pass.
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

// current returns a resource's limit, and whether there is one.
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
	for n := 0; err == nil; n, err = maps.Read(buf) {
		mappings += bytes.Count(buf[:n], []byte{'\n'})
	}
	const releasedSince = 16 // by the caller, as it cleaned up
	return limit, mappings+releasedSince >= limit
}
