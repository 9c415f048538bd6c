//go:build !portable

package cpu

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// DeferSysmon stops sysmon, the Go runtime's monitor thread, from preempting other threads, by
// putting it under the scheduling policy SCHED_BATCH.
//
// Each time that a process wakes from idleness, sysmon runs fifty times, 20 µs apart. With a rank
// on every core, that takes a fifth of the next 4 ms. Under SCHED_BATCH sysmon keeps its share of
// the processor, and takes a free core at once, but otherwise waits for a yield or the end of a
// time slice.
//
// Threads that sysmon starts inherit its policy. restoreOthers gives them the normal policy again:
// call it now and then, from one goroutine. It is nil if DeferSysmon changed nothing.
func DeferSysmon() (restoreOthers func()) {
	tasks, err := os.Open("/proc/self/task")
	if err != nil {
		return nil
	}
	sysmon := findSysmon(threads())
	changed := false
	if sysmon != 0 {
		changed = changePolicy(sysmon, unix.SCHED_NORMAL, unix.SCHED_BATCH)
	}
	if !changed {
		_ = tasks.Close()
		return nil
	}
	// The directory has a link for each thread, so one fstat shows whether their number has changed.
	var last, now unix.Stat_t
	return func() {
		err := unix.Fstat(int(tasks.Fd()), &now)
		if err != nil || now.Nlink == last.Nlink {
			return
		}
		last = now
		for _, thread := range threads() {
			if thread != sysmon {
				changePolicy(thread, unix.SCHED_BATCH, unix.SCHED_NORMAL)
			}
		}
	}
}

// threads returns the ids of this process's threads, except the main thread.
func threads() (ids []int) {
	entries, _ := os.ReadDir("/proc/self/task")
	for _, entry := range entries {
		if id, _ := strconv.Atoi(entry.Name()); id != os.Getpid() {
			ids = append(ids, id)
		}
	}
	return ids
}

// findSysmon returns the id of sysmon, or zero if it cannot tell. It takes the candidate that is in
// the system call nanosleep at two checks in a row. Go's other threads are there for microseconds
// at most, and the C library's threads use clock_nanosleep.
func findSysmon(candidates []int) int {
	asleep := func(thread int) bool {
		call, _ := os.ReadFile(fmt.Sprintf("/proc/self/task/%d/syscall", thread))
		return bytes.HasPrefix(call, fmt.Append(nil, unix.SYS_NANOSLEEP, " "))
	}
	const tries = 16 // sysmon may be awake at any one try
	for range tries {
		for _, thread := range candidates {
			if first, second := asleep(thread), asleep(thread); first && second {
				return thread
			}
		}
		Yield()
	}
	return 0
}

// changePolicy gives a thread the scheduling policy to, if its policy is from, and reports whether
// it did. The thread keeps its nice value.
func changePolicy(thread int, from, to uint32) (changed bool) {
	attr, err := unix.SchedGetAttr(thread, 0)
	if err != nil || attr.Policy != from {
		return false
	}
	err = unix.SchedSetAttr(thread, &unix.SchedAttr{Policy: to, Nice: attr.Nice}, 0)
	return err == nil
}
