//go:build !portable

package proc

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"strconv"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Self returns a path to this process's executable that holds even if the file
// is replaced. A process started by it is not named gorun, so it survives a
// `killall -9 gorun` to clean up.
func Self() (string, error) { return "/proc/self/exe", nil }

// AdoptOrphans makes descendants that lose their parent children of this process.
func AdoptOrphans() error { return unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) }

// SignalOnParentDeath has the child get sig when the thread that starts it ends.
func SignalOnParentDeath(attr *syscall.SysProcAttr, sig syscall.Signal) { attr.Pdeathsig = sig }

// Children lists this process's children, adopted ones included. Their ids
// cannot be reused until it waits for them.
func Children() []int {
	return slices.DeleteFunc(all(), func(pid int) bool {
		var info unix.Siginfo
		return unix.Waitid(unix.P_PID, pid, &info, unix.WEXITED|unix.WNOHANG|unix.WNOWAIT, nil) != nil
	})
}

func all() []int {
	entries, _ := os.ReadDir("/proc")
	var pids []int
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			pids = append(pids, pid)
		}
	}
	return pids
}

// Cores lists the cores that the calling thread may use, each as its CPUs.
func Cores() ([][]int, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, err
	}
	var cores [][]int
	coreOf := map[string]int{}
	for cpu, left := 0, allowed.Count(); left > 0; cpu++ {
		if !allowed.IsSet(cpu) {
			continue
		}
		left--
		siblings, err := os.ReadFile(fmt.Sprintf("/sys/devices/system/cpu/cpu%d/topology/thread_siblings_list", cpu))
		core, known := coreOf[string(siblings)]
		if err != nil || !known { // without a topology, every CPU is a core
			core = len(cores)
			coreOf[string(siblings)] = core
			cores = append(cores, nil)
		}
		cores[core] = append(cores[core], cpu)
	}
	return cores, nil
}

// OnOwnThread runs f on one thread, which ends with it. That is never the main
// thread, whose CPUs others take for those of the process.
func OnOwnThread(f func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		runtime.LockOSThread()
		if unix.Gettid() != os.Getpid() {
			f()
			return
		}
		OnOwnThread(f)
		runtime.UnlockOSThread()
	}()
	<-done
}

// PinThread confines the calling thread, and the processes it starts, to cpus.
func PinThread(cpus []int) error {
	var set unix.CPUSet
	for _, cpu := range cpus {
		set.Set(cpu)
	}
	return unix.SchedSetaffinity(0, &set)
}

// RaiseTimerSlack lets the timers of the calling thread, and of the processes it starts,
// expire up to slack late. It leaves a greater slack as it is.
func RaiseTimerSlack(slack time.Duration) error {
	current, err := unix.PrctlRetInt(unix.PR_GET_TIMERSLACK, 0, 0, 0, 0)
	if err != nil || time.Duration(current) >= slack {
		return err
	}
	return unix.Prctl(unix.PR_SET_TIMERSLACK, uintptr(slack.Nanoseconds()), 0, 0, 0)
}
