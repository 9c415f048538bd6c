//go:build system

package system

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// A launchCluster is a cluster in which only host a has gorun and the programs.
type launchCluster struct {
	*testbed.Cluster
	t      *testing.T
	prefix []string // the command that gorun runs under
	heat   string
}

func newLaunchCluster(t *testing.T) *launchCluster {
	t.Parallel()
	b := &launchCluster{Cluster: testbed.NewCluster(t), t: t, heat: testbed.Build(t, "./examples/heat")}
	for _, h := range []*testbed.Host{b.B, b.C} {
		h.Hide(filepath.Dir(b.heat))
		h.Hide(filepath.Dir(testbed.Gorun(t)))
	}
	return b
}

func (b *launchCluster) gorun(args ...string) *exec.Cmd {
	args = slices.Concat(b.prefix, []string{testbed.Gorun(b.t)}, args)
	return b.A.Command(args[0], args[1:]...)
}

// expectLines checks that cmd succeeds, and that its lines of output, once sorted, are want.
func (b *launchCluster) expectLines(cmd *exec.Cmd, want ...string) {
	b.t.Helper()
	wantSortedLines(b.t, cmd, want...)
}

// wantSortedLines runs a command, which must succeed, and checks its output in sorted order.
func wantSortedLines(t *testing.T, cmd *exec.Cmd, want ...string) {
	t.Helper()
	got := strings.Split(strings.TrimSpace(testbed.MustRun(t, cmd)), "\n")
	slices.Sort(got)
	if !slices.Equal(got, want) {
		t.Errorf("%v printed %q, want %q", cmd, got, want)
	}
}

// expectEnd checks a job's exit code and message, and that the job leaves nothing behind.
func (b *launchCluster) expectEnd(r testbed.Result, code int, message string) {
	b.t.Helper()
	if r.Code != code || !strings.Contains(r.Stderr, message) {
		b.t.Errorf("want exit code %d and %q, got %v", code, message, r)
	}
	b.awaitCleanUp()
}

// awaitCleanUp waits until no host has a process or a temporary file of the job.
func (b *launchCluster) awaitCleanUp() {
	b.t.Helper()
	for _, h := range b.Hosts {
		testbed.Await(b.t, "the end of the job on "+h.Name, func() bool {
			for _, args := range h.Processes() {
				if !strings.HasPrefix(args, "salloc") && strings.Contains(args, "gorun") || strings.HasPrefix(args, "sleep") {
					return false
				}
			}
			files, _ := filepath.Glob(h.TempDir + "/gorun-*")
			return len(files) == 0
		})
	}
}

// startIdle starts three ranks that each leave a process in another session.
func (b *launchCluster) startIdle(flags ...string) *testbed.Process {
	b.t.Helper()
	const script = `trap "echo interrupted; exit" INT; setsid sleep 600 & echo ready; wait`
	p := testbed.Start(b.t, b.gorun(slices.Concat(flags, []string{"--kill-after", "1", "-N", "1", "sh", "-c", script})...))
	p.AwaitOutput("ready", 3)
	return p
}

// checkJobs checks what must work however the agents are started: quoting, the environment, copying
// the program, standard input and exit codes. hosts are the flags that choose the hosts.
func (b *launchCluster) checkJobs(hosts ...string) {
	t, on := b.t, func(args ...string) *exec.Cmd { return b.gorun(slices.Concat(hosts, args)...) }

	cmd := on("-N", "1", "sh", "-c", `echo "$PMI_RANK $(hostname) $SETTING $1"`, "sh", `'a' $b \`)
	cmd.Env = append(cmd.Env, "SETTING=x y")
	b.expectLines(cmd, `0 a x y 'a' $b \`, `1 b x y 'a' $b \`, `2 c x y 'a' $b \`)

	heat := func(cmd func(...string) *exec.Cmd, flags ...string) (string, []byte) {
		run := cmd(append(flags, b.heat, "-size", "90", "-steps", "200")...)
		run.Dir = t.TempDir()
		out := testbed.MustRun(t, run)
		picture, err := os.ReadFile(run.Dir + "/heat.png")
		if err != nil {
			t.Fatal(err)
		}
		return out, picture
	}
	oneText, onePicture := heat(b.gorun, "-H", "localhost:6")
	threeText, threePicture := heat(on, "-N", "2")
	if !strings.Contains(oneText, "checksum") || oneText != threeText || !bytes.Equal(onePicture, threePicture) {
		t.Errorf("heat differs. On one host:\n%sOn three:\n%s", oneText, threeText)
	}

	data := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	cmd = b.gorun("-H", "c", "cat")
	cmd.Stdin = bytes.NewReader(data)
	if got := testbed.MustRun(t, cmd); got != string(data) {
		t.Errorf("%d bytes with digest %x came back from c, for %d with %x", len(got), sha256.Sum256([]byte(got)), len(data), sha256.Sum256(data))
	}

	b.expectEnd(testbed.Run(t, on("-N", "1", "sh", "-c", "[ $PMI_RANK = 2 ] && exit 7; sleep 600")), 7, "gorun: rank 2 on c exited with code 7")
}

func TestLaunchOverSSH(t *testing.T) {
	b := newLaunchCluster(t)
	b.StartSSH()
	hosts := []string{"-H", "a,b,c"}
	b.checkJobs(hosts...)
	b.expectLines(b.gorun("-H", fmt.Sprintf("[%s]:2,root@%s", b.B.IPv6, b.C.IPv4), "hostname"), "b", "b", "c")

	p := b.startIdle(hosts...)
	p.Signal(syscall.SIGINT)
	p.AwaitOutput("interrupted\n", 3)
	b.expectEnd(p.Wait(), 130, "interrupted by SIGINT")

	b.startIdle(hosts...).Signal(syscall.SIGKILL)
	b.awaitCleanUp()
}

func TestLaunchWithAHostOutOfReach(t *testing.T) {
	b := newLaunchCluster(t)
	b.StartSSH()
	p := b.startIdle("-H", "a,b,c", "--host-timeout", "3")
	b.C.Isolate()
	b.expectEnd(p.Wait(), 1, "gorun: lost c, with rank 2: nothing has come from it for 3s")

	b.B.Filter("tcp dport 22 reject with tcp reset")
	b.expectEnd(testbed.Run(t, b.gorun("-H", "a,b", "sleep", "600")), 1, "gorun: b: ssh: connect to host b port 22: Connection refused")
}
