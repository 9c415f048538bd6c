//go:build !portable

package cpu

import (
	"os"
	"runtime"
	"strconv"
	"testing"

	"golang.org/x/sys/unix"
)

func TestDeferSysmonChangesOnlyThatThread(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("under an emulator, /proc shows the emulator's system calls")
	}
	sysmon := 0
	for tries := 0; sysmon == 0; tries++ {
		if sysmon = findSysmon(); tries == 10_000 {
			t.Fatal("no thread was ever seen in nanosleep")
		}
	}
	policy := func(thread int) uint32 {
		attr, err := unix.SchedGetAttr(thread, 0)
		if err != nil {
			t.Fatal(err)
		}
		return attr.Policy
	}
	if policy(sysmon) != unix.SCHED_NORMAL {
		t.Skip("the test was started under another policy")
	}
	others, _ := os.ReadDir("/proc/self/task")
	for tries := 0; policy(sysmon) != unix.SCHED_BATCH; tries++ {
		if DeferSysmon(); tries == 10_000 {
			t.Fatal("its policy never changed")
		}
	}
	for _, other := range others {
		if thread, _ := strconv.Atoi(other.Name()); thread != sysmon && policy(thread) != unix.SCHED_NORMAL {
			t.Errorf("thread %d has changed too", thread)
		}
	}
}
