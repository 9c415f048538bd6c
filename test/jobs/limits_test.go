package jobs

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/diag/limits"
)

// lastLine returns the last line of a job's output, where gorun gives the cause of a failure.
func lastLine(output string) string {
	output = strings.TrimSpace(output)
	return output[strings.LastIndexByte(output, '\n')+1:]
}

func TestLowDescriptorLimit(t *testing.T) {
	t.Parallel()
	setups := processTransports()
	if testing.Short() {
		setups = setups[:1]
	}
	for _, s := range setups {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			output := s.inShell(`ulimit -n 14 && exec "$@"`).runFailing(t, 8, "exchange with all")
			wantPhrases(t, lastLine(output), "`ulimit -n` is 14", "raise")
		})
	}
}

// Rank 1 runs out of a resource after Init, and the job's last line must name the limit.
func TestShortages(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		setup    setup
		scenario string
		limit    string // a regular expression
	}{
		{tcp, "no descriptor to accept with", "ulimit -n"},
		{sm.withKeepGoing(), "no descriptor to accept with", "ulimit -n"},
		{tcp, "no descriptor to dial with", "ulimit -n"},
		{tcp, "only a descriptor to dial with", "ulimit -n"},
		{sm, "no shared memory", "out of shared memory"},
		{sm, "no address space", "`ulimit -v` is [0-9]|exited with.*ulimit -v"},
		{sm, "no mappings", "vm.max_map_count is [0-9]|exited with.*vm.max_map_count"},
		{sm, "the runtime gets no memory", "ulimit -v"},
	} {
		t.Run(test.setup.name+","+test.scenario, func(t *testing.T) {
			t.Parallel()
			if raceDetectorOn() && test.limit != "ulimit -n" {
				t.Skip("the race detector runs out of memory first")
			}
			if test.scenario == "no mappings" && maxMappings() > 1<<17 {
				t.Skip("vm.max_map_count is too high to reach quickly")
			}
			test.setup.launch.Timeout = 25 * time.Second // shorter than the transports' timeouts
			last := lastLine(test.setup.runFailing(t, 2, test.scenario))
			if !strings.HasPrefix(last, "rank 1 ") || !regexp.MustCompile(test.limit).MatchString(last) {
				t.Errorf("want rank 1 and %q in: %s", test.limit, last)
			}
		})
	}
}

// The limit is high enough for the library, and the program gives back what it took.
func TestPassingShortage(t *testing.T) {
	t.Parallel()
	for scenario, s := range map[string]setup{"no descriptor to accept with, for a while": sm, "no descriptor to dial with, for a while": tcp} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			wantPhrases(t, s.run(t, 2, scenario), "gorun: rank 1: ", "`ulimit -n` is 128")
		})
	}
}

// Linux holds all the descriptors that a user has in transit to one process's limit.
func TestDescriptorsInTransit(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes many ranks")
	}
	t.Parallel()
	const ranks = 24
	limited := sm.inShell(fmt.Sprintf(`ulimit -n %d && exec "$@"`, limits.RankDescriptors(ranks)))
	limited.run(t, ranks, "exchange with all without privileges")
}

func maxMappings() (n int) {
	value(fmt.Sscan(string(value(os.ReadFile("/proc/sys/vm/max_map_count"))), &n))
	return n
}

func setLimit(resource int, to uint64) {
	must(unix.Setrlimit(resource, &unix.Rlimit{Cur: to, Max: to}))
}

// takeDescriptors lowers the limit on descriptors, opens all that are left, and returns them.
func takeDescriptors(limit uint64) (taken []int) {
	setLimit(unix.RLIMIT_NOFILE, limit)
	for fd, err := unix.Dup(0); err == nil; fd, err = unix.Dup(0) {
		taken = append(taken, fd)
	}
	return taken
}

// useUpDescriptors leaves no descriptor free, under a limit below what the library asks for.
func useUpDescriptors() { takeDescriptors(32) }

// borrowDescriptors takes every free descriptor for four seconds. It gives the first few back one
// at a time, so that each step of making a connection meets the shortage.
func borrowDescriptors() {
	taken := takeDescriptors(128)
	time.AfterFunc(4*time.Second, func() {
		for i, fd := range taken {
			must(unix.Close(fd))
			if i < 3 {
				time.Sleep(100 * time.Millisecond)
			}
		}
	})
}

// limitAddressSpace limits the address space to what is in use, plus spare bytes.
func limitAddressSpace(spare int) {
	setLimit(unix.RLIMIT_AS, uint64(procKibibytes("status", "VmSize")<<10+spare))
}

// warmUp has Go's runtime get the threads and memory that it will need.
func warmUp() {
	var threads sync.WaitGroup
	for range 12 {
		threads.Go(func() { _ = unix.Nanosleep(&unix.Timespec{Nsec: 50e6}, nil) })
	}
	threads.Wait()
	runtime.KeepAlive(make([]byte, 16<<20))
	runtime.GC()
}

// failSyscall installs a seccomp filter that makes a system call fail with errno in every thread.
func failSyscall(call uint32, errno unix.Errno) {
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // load the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: call, Jt: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)},
	}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	must(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	_, _, failed := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	equal(failed, 0)
}

// dialAfter returns a scenario in which rank 1 calls runShort, and must then connect to rank 0.
func dialAfter(runShort func()) scenario {
	return func(ctx context.Context, c *mpi.Comm) {
		if c.Rank() == 1 {
			runShort()
			must(mpi.Send(ctx, c, []int{1}, 0, 0))
		} else {
			value(mpi.Recv(ctx, c, []int{0}, mpi.AnySource, 0))
		}
	}
}

// acceptAfter returns a scenario in which rank 1 calls runShort, and must then accept a connection
// from rank 0. Rank 0 learns through a file when to send, since a message would connect the ranks.
func acceptAfter(runShort func()) scenario {
	return func(ctx context.Context, c *mpi.Comm) {
		file := fmt.Sprint(os.TempDir(), "/gorun-test-full-", os.Getppid())
		if c.Rank() == 1 {
			runShort()
			must(os.Mkdir(file, 0o700))
			value(mpi.Recv(ctx, c, []int{0}, mpi.AnySource, 0))
			return
		}
		for os.Remove(file) != nil {
			time.Sleep(time.Millisecond)
		}
		must(mpi.Send(ctx, c, []int{1}, 1, 0))
	}
}

func exchangeWithAll(ctx context.Context, c *mpi.Comm) {
	var requests []mpi.Request
	for peer := range c.Size() {
		requests = append(requests, mpi.Isend(c, []int{1}, peer, 0), mpi.Irecv(c, []int{0}, peer, 0))
	}
	must(mpi.WaitAll(ctx, requests...))
}

var _ = defineScenarios(map[string]scenario{
	"exchange with all": exchangeWithAll,
	"exchange with all without privileges": func(ctx context.Context, c *mpi.Comm) {
		const nobody = 65534
		_ = syscall.Setuid(nobody) // if this fails, the process had no privileges anyway
		exchangeWithAll(ctx, c)
	},
	"only a descriptor to dial with": dialAfter(func() { must(unix.Close(takeDescriptors(32)[0])) }),

	"no descriptor to accept with":              acceptAfter(useUpDescriptors),
	"no descriptor to accept with, for a while": acceptAfter(borrowDescriptors),
	"no descriptor to dial with, for a while":   dialAfter(borrowDescriptors),

	"no descriptor to dial with": dialAfter(useUpDescriptors),
	"no shared memory":           dialAfter(func() { failSyscall(unix.SYS_FALLOCATE, unix.ENOSPC) }),
	"no address space":           dialAfter(func() { warmUp(); limitAddressSpace(1 << 20) }),
	"no mappings": dialAfter(func() {
		warmUp()
		for protection := 0; ; protection ^= unix.PROT_READ { // so that neighbours do not merge
			if _, err := unix.MmapPtr(-1, 0, nil, 1, protection, unix.MAP_PRIVATE|unix.MAP_ANON); err != nil {
				return
			}
		}
	}),
	"the runtime gets no memory": dialAfter(func() {
		limitAddressSpace(64 << 20)
		runtime.KeepAlive(make([]byte, 1<<30))
	}),
})
