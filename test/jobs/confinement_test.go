package jobs

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestNamespaces(t *testing.T) {
	user := []string{"unshare", "--user", "--map-root-user"}
	if exec.CommandContext(t.Context(), user[0], append(user[1:], "--mount", "true")...).Run() != nil {
		skipUnlessCI(t, "unshare, and unprivileged user namespaces")
	}
	tinyShm := `mount -t tmpfs -o size=4k none /dev/shm && exec "$@"`
	runOn(t, []setup{
		{name: "user", wrapper: user},
		{name: "pid", wrapper: append(user, "--pid", "--fork")},
		{name: "tiny /dev/shm", wrapper: append(user, "--mount", "sh", "-c", tinyShm, "sh"), params: []string{"pml_protocol=get"}},
	}, 3, "sizes", "Alloc")
}

func TestVeryLongTMPDIR(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("long-name-", 20), strings.Repeat("long-name-", 20))
	must(os.MkdirAll(dir, 0o700))
	t.Setenv("TMPDIR", dir)
	sm.run(t, 3, "sizes")
	if left := value(os.ReadDir(dir)); len(left) > 0 {
		t.Errorf("the job left %v", left)
	}
}

func TestSingleCopyDenied(t *testing.T) {
	denied := setup{name: "seccomp denies single_copy", env: []string{denyAttachEnv + "=1"}, params: []string{"pml_protocol=get"}}
	denied.wantRungs(t, "send, fell to send")
}

func TestSingleCopyWorks(t *testing.T) {
	if scope, _ := os.ReadFile("/proc/sys/kernel/yama/ptrace_scope"); string(scope) > "1\n" {
		skipUnlessCI(t, "Yama's ptrace_scope at 0 or 1")
	}
	for _, rung := range []string{"get", "put"} {
		if got := sm.with("pml_protocol="+rung).run(t, 2, "print the rungs"); got != rung+"\n" {
			skipUnlessCI(t, "cross-memory attach; "+rung+" became "+got)
		}
	}
}

// denyAttachEnv, if set in a rank's environment, makes TestMain call denyAttach.
const denyAttachEnv = "TEST_DENY_ATTACH"

// denyAttach makes cross-memory attach fail in every thread, as a container's
// seccomp profile may.
func denyAttach() {
	failSyscall(unix.SYS_PROCESS_VM_READV, unix.EPERM)
	failSyscall(unix.SYS_PROCESS_VM_WRITEV, unix.EPERM)
}
