package bootstrap

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

func TestEnvironmentDecidesTheStartMethod(t *testing.T) {
	for env, want := range map[string]startMethod{
		"": singleton,
		"SLURM_JOB_ID=5 SLURM_NTASKS=4 SLURM_PROCID=0":     singleton, // a batch script
		"SLURM_STEP_NUM_TASKS=1 PMIX_RANK=0":               singleton,
		"OMPI_COMM_WORLD_SIZE=1 SLURM_STEP_NUM_TASKS=2":    singleton,
		"PMI_FD=-1 PMI_SIZE=4 SLURM_STEP_NUM_TASKS=4":      singleton, // a rank's child
		"PMI_FD=-1 GORUN_RANK=1 GORUN_SIZE=2":              singleton,
		"PMI_FD=3 SLURM_STEP_NUM_TASKS=4 GORUN_SECRET=x":   byLauncher,
		"PMI_FD=-1 GORUN_SECRET=x":                         byRendezvous,
		"OMPI_COMM_WORLD_SIZE=2 GORUN_RANK=1 GORUN_SIZE=2": byRendezvous,
	} {
		if got, err := environment(strings.Fields(env)).startMethod(); got != want || err != nil {
			t.Errorf("%s: got %v, %v, want %v", env, got, err, want)
		}
	}
}

func TestBadEnvironmentsAreExplained(t *testing.T) {
	const good = "GORUN_RANK=1 GORUN_SIZE=2 GORUN_ADDRESS=127.0.0.1:1 GORUN_SECRET=0123456789abcdef "
	for env, want := range map[string]string{
		"OMPI_COMM_WORLD_SIZE=2 PMIX_RANK=0":  "Open MPI's mpirun",
		"SLURM_STEP_NUM_TASKS=2 PMIX_RANK=0":  "use srun --mpi=pmi2",
		"PMI_PORT=a:1 SLURM_STEP_NUM_TASKS=1": "leave out -pmi-port",
		"PMI_RANK=0 PMI_SIZE=2":               "left no PMI_FD",
		"PMIX_RANK=0":                         "set PMI_FD=-1",
		"PMI_FD=3":                            `PMI_SIZE is ""`,
		"PMI_FD=3 PMI_RANK=2 PMI_SIZE=2":      "PMI_RANK is \"2\": it must be a whole number from 0 to 1",
		"PMI_FD=x PMI_RANK=0 PMI_SIZE=2":      `PMI_FD is "x"`,
		"GORUN_RANK=0 GORUN_SIZE=2":           "set GORUN_ADDRESS, GORUN_SECRET",

		good + "GORUN_SIZE=99999999999":        "GORUN_SIZE is",
		good + "GORUN_RANK=-1":                 "GORUN_RANK is",
		good + "GORUN_ADDRESS=127.0.0.1":       "host and a port",
		good + "GORUN_ADDRESS=127.0.0.1:0":     "host and a port",
		good + "GORUN_ADDRESS=127.0.0.1:70000": "host and a port",
		good + "GORUN_ADDRESS=::1:7400":        "host and a port",
		good + "GORUN_ADDRESS=:7400":           "host and a port",
		good + "GORUN_SECRET=short":            "at least 16 characters",
		good + "GORUN_MCA_bootstrap_timeout=5": "must be a duration",
	} {
		t.Run(env, func(t *testing.T) {
			_, err := joinWith(t.Context(), "x", strings.Fields(env))
			wantError(t, err, want)
		})
	}
}

func TestUnrelatedDescriptorIsLeftAlone(t *testing.T) {
	peer, ownSocket := socketPair(t)
	unix.CloseOnExec(ownSocket)
	inheritedFile, err := unix.Open(os.DevNull, unix.O_RDWR, 0)
	must(t, err)
	for _, fd := range []int{ownSocket, inheritedFile, 1 << 20} {
		_, err := joinWith(t.Context(), "x", launcherEnv(fd, 0, 1))
		wantError(t, err, "inherited no such socket")
	}
	must(t, unix.Close(inheritedFile))
	must(t, unix.Close(ownSocket))
	if got, err := io.ReadAll(peer); len(got) > 0 || err != nil {
		t.Errorf("the socket carried %q, %v", got, err)
	}
}

// roleVariable makes the test binary a rank, or a rank's child.
const roleVariable = "BOOTSTRAP_TEST_ROLE"

func runAsRole(role string) (exitCode int) {
	original := os.Environ()
	j, err := Join(context.Background())
	if err != nil {
		fmt.Println(role, err)
		return 1
	}
	fmt.Printf("%s is rank %d of %d, secret %q\n", role, j.Rank, j.Size, os.Getenv(secretVariable))
	if role == "rank" {
		_, err := Join(context.Background())
		fmt.Println(err)
		environmentUsed.Store(false) // as in a second runtime, which has variables of its own
		_, err = Join(context.Background())
		fmt.Println(errors.Is(err, errSecondRuntime), os.Getenv("PMIX_NAMESPACE") == "")
		if runChild(os.Environ()) != nil {
			return 1
		}
		if environment(original).has(launcherVariable) && runChild(original) != nil {
			return 1
		}
	}
	if j.Finalize() != nil {
		return 1
	}
	return 0
}

// runChild runs the test binary as a rank's child, behind a shell.
func runChild(env []string) error {
	child := exec.Command("/bin/sh", "-c", `for fd in 3 4 5 6 7 8 9; do test -S /dev/fd/$fd && echo leaked $fd; done; "$0"; exit`, os.Args[0])
	child.Env, child.Stdout = slices.Concat(env, []string{roleVariable + "=child"}), os.Stdout
	return child.Run()
}

func TestEnvironmentIsUsedOnce(t *testing.T) {
	host, err := hostIdentity()
	must(t, err)
	for _, method := range []startMethod{byLauncher, byRendezvous} {
		cmd := exec.Command(os.Args[0])
		cmd.Env = []string{roleVariable + "=rank", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + t.TempDir()}
		cmd.Env = append(cmd.Env, pmi.OpenMPIGuards()...)
		var first pendingJoin
		if method == byLauncher {
			l := newTestLauncher(2)
			first = startJoin(t, host, launcherEnv(l.serve(t, 0), 0, 2))
			for l.traffic.Load() == 0 {
				runtime.Gosched() // until then, a child would inherit rank 0's descriptor
			}
			fd := l.serve(t, 1)
			unix.CloseOnExec(fd)
			cmd.ExtraFiles = []*os.File{os.NewFile(uintptr(fd), "rank 1")}
			cmd.Env = append(cmd.Env, launcherEnv(3, 1, 2)...)
		} else {
			address := freeAddress(t)
			cmd.Env = append(cmd.Env, variables(address, 1, 2)...)
			first = startJoin(t, host, variables(address, 0, 2))
		}
		out, err := cmd.CombinedOutput()
		const child = `child is rank 0 of 1, secret ""` + "\n"
		want := `rank is rank 1 of 2, secret ""
joining the job: this process has already used its place in the job, and cannot do so twice
true true
` + child
		if method == byLauncher {
			want += child // the one with the environment from before Join
		}
		if string(out) != want || err != nil {
			t.Fatalf("got %v:\n%s", err, out)
		}
		if hosts := joined(t, first)[0].Hosts; hosts[0] != hosts[1] {
			t.Errorf("two processes on this host are on hosts %v", hosts)
		}
	}
}
