package jobs

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
)

func TestNamespaces(t *testing.T) {
	user := []string{"unshare", "--user", "--map-root-user"}
	if exec.CommandContext(t.Context(), user[0], append(user[1:], "--mount", "true")...).Run() != nil {
		lacking(t, "unshare, and unprivileged user namespaces")
	}
	tinyShm := `mount -t tmpfs -o size=4k none /dev/shm && exec "$@"`
	playOn(t, []setup{
		{name: "user", wrapper: user},
		{name: "pid", wrapper: append(user, "--pid", "--fork")},
		{name: "tiny /dev/shm", wrapper: append(user, "--mount", "sh", "-c", tinyShm, "sh"), params: []string{"pml_protocol=get"}},
	}, 3, "sizes", "Alloc")
}

func TestVeryLongTMPDIR(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long-name-", 20), strings.Repeat("long-name-", 20))
	must(os.MkdirAll(dir, 0o700))
	t.Setenv("TMPDIR", dir)
	sm.play(t, 3, "sizes")
	if left := value(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("the job left %v", left)
	}
}

func TestSingleCopyDenied(t *testing.T) {
	denied := setup{name: "seccomp denies single_copy", env: []string{denyAttachEnv + "=1"}, params: []string{"pml_protocol=get"}}
	denied.climb(t, "send, fell to send")
}

func TestSingleCopyWorks(t *testing.T) {
	if scope, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope"); string(scope) > "1\n" {
		lacking(t, "Yama's ptrace_scope at 0 or 1")
	}
	for _, rung := range []string{"get", "put"} {
		if got := sm.with("pml_protocol="+rung).play(t, 2, "climb"); got != rung+"\n" {
			lacking(t, "cross-memory attach; "+rung+" became "+got)
		}
	}
}

const denyAttachEnv = "TEST_DENY_ATTACH"

// denyAttach makes cross-memory attach fail in every thread, as a container's
// seccomp profile may.
func denyAttach() {
	const jumpIfEqual = unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: jumpIfEqual, K: unix.SYS_PROCESS_VM_READV, Jt: 2},
		{Code: jumpIfEqual, K: unix.SYS_PROCESS_VM_WRITEV, Jt: 1},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW},
		{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	must(unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program)))
	equal(errno, 0)
}
