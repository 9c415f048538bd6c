//go:build system

package system

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

const (
	ringPackage    = "./test/system/testdata/ring"
	lookupsPackage = "./test/system/testdata/lookups"
)

// wantLineOfEachRank checks that output has one line for each rank, in any order.
func wantLineOfEachRank(t *testing.T, output string, size int, line func(rank int) string) {
	t.Helper()
	var want []string
	for rank := range size {
		want = append(want, line(rank)+"\n")
	}
	slices.Sort(want)
	if !slices.Equal(slices.Sorted(strings.Lines(output)), want) {
		t.Errorf("got:\n%swant:\n%s", output, strings.Join(want, ""))
	}
}

func wantRing(t *testing.T, output string, size int) {
	t.Helper()
	wantLineOfEachRank(t, output, size, func(rank int) string {
		return fmt.Sprintf("rank %d of %d got %d", rank, size, (rank+size-1)%size)
	})
}

func wantHostMap(t *testing.T, output string, hosts ...int) {
	t.Helper()
	wantLineOfEachRank(t, output, len(hosts), func(rank int) string { return fmt.Sprintf("rank %d sees hosts %v", rank, hosts) })
}

func wantFailureSaying(t *testing.T, r testbed.Result, text string) {
	t.Helper()
	if r.Code == 0 || !strings.Contains(r.Stderr, text) || strings.Contains(r.Stdout, "of 1") {
		t.Errorf("want a failure that says %q, got %v", text, r)
	}
}

func TestStartedBySlurm(t *testing.T) {
	t.Parallel()
	c := testbed.NewCluster(t)
	c.StartSlurm()
	srun := func(args ...string) *exec.Cmd {
		return c.A.Command("srun", append([]string{"--mpi=pmi2", "-N", "3", "--ntasks-per-node=2"}, args...)...)
	}
	t.Run("lookups during barriers", func(t *testing.T) {
		lookups := testbed.Build(t, lookupsPackage)
		wantHostMap(t, testbed.MustRun(t, srun(lookups)), 0, 0, 1, 1, 2, 2)
		wantHostMap(t, testbed.MustRun(t, srun("--distribution=cyclic", lookups)), 0, 1, 2, 0, 1, 2)
	})
	t.Run("ring", func(t *testing.T) {
		wantRing(t, testbed.MustRun(t, srun(testbed.Build(t, ringPackage))), 6)
	})
	t.Run("failure", func(t *testing.T) {
		ring := testbed.Build(t, ringPackage)
		wantFailureSaying(t, testbed.Run(t, srun(ring, "abort")), "rank 5 aborted the job with code 7")
		wantFailureSaying(t, testbed.Run(t, srun(ring, "fail")), "out of cheese")
		wantFailureSaying(t, testbed.Run(t, srun("--kill-on-bad-exit", ring, "die")), "task 5: Killed")
	})
	t.Run("without pmi2", func(t *testing.T) {
		ring := testbed.Build(t, ringPackage)
		for _, plugin := range []string{"none", "pmix"} {
			wantFailureSaying(t, testbed.Run(t, srun("--mpi="+plugin, ring)), "use srun --mpi=pmi2")
		}
	})
	t.Run("jobs of one", func(t *testing.T) {
		ring, log := testbed.Build(t, ringPackage), filepath.Join(t.TempDir(), "log")
		wantRing(t, testbed.MustRun(t, c.A.Command("srun", "-n", "1", ring)), 1)
		wantRing(t, testbed.MustRun(t, c.A.Command("salloc", "-n", "4", ring)), 1)
		testbed.MustRun(t, c.A.Command("sbatch", "--wait", "-n", "4", "-o", log, "--wrap", ring))
		wantRing(t, testbed.MustRun(t, exec.Command("cat", log)), 1)
	})
}

func TestStartedByMPICH(t *testing.T) {
	t.Parallel()
	c := testbed.NewCluster(t)
	c.StartSSH()
	// mpiexec would take /usr/bin/ssh, not the one in PATH.
	ssh := strings.TrimSpace(c.A.Shell("command -v ssh"))
	mpiexec := func(args ...string) *exec.Cmd {
		return c.A.Command("mpiexec.mpich", append([]string{"-launcher-exec", ssh, "-hosts", "a:2,b,c"}, args...)...)
	}
	t.Run("lookups during barriers", func(t *testing.T) {
		wantHostMap(t, testbed.MustRun(t, mpiexec("-n", "5", testbed.Build(t, lookupsPackage))), 0, 0, 1, 2, 0)
	})
	t.Run("ring", func(t *testing.T) {
		wantRing(t, testbed.MustRun(t, mpiexec("-n", "4", testbed.Build(t, ringPackage))), 4)
	})
	t.Run("failure", func(t *testing.T) {
		ring := testbed.Build(t, ringPackage)
		aborted := testbed.Run(t, mpiexec("-n", "4", ring, "abort"))
		wantFailureSaying(t, aborted, "rank 3 aborted the job with code 7")
		if aborted.Code != 7 {
			t.Errorf("want exit code 7, got %v", aborted)
		}
		for range 50 { // the abort races with the reason's way through mpiexec
			wantFailureSaying(t, testbed.Run(t, c.A.Command("mpiexec.mpich", "-n", "3", ring, "fail")), "out of cheese")
		}
		if r := testbed.Run(t, mpiexec("-n", "4", ring, "die")); r.Code == 0 {
			t.Errorf("a killed rank went unnoticed: %v", r)
		}
	})
	t.Run("on a port", func(t *testing.T) {
		wantFailureSaying(t, testbed.Run(t, mpiexec("-pmi-port", "-n", "2", testbed.Build(t, ringPackage))), "leave out -pmi-port")
	})
}

func TestStartedByOpenMPI(t *testing.T) {
	t.Parallel()
	host, ring := testbed.NewCluster(t).A, testbed.Build(t, ringPackage)
	mpirun := func(args ...string) *exec.Cmd {
		return host.Command("mpirun.openmpi", append([]string{"--allow-run-as-root", "--oversubscribe"}, args...)...)
	}
	wantFailureSaying(t, testbed.Run(t, mpirun("-n", "2", ring)), "started by Open MPI's mpirun")
	wantRing(t, testbed.MustRun(t, mpirun("-n", "1", ring)), 1)
	wantRing(t, testbed.MustRun(t, mpirun("-n", "3", "-x", "GORUN_ADDRESS=a:7400", "-x", "GORUN_SECRET=0123456789abcdef", "sh", "-c",
		`GORUN_RANK=$OMPI_COMM_WORLD_RANK GORUN_SIZE=$OMPI_COMM_WORLD_SIZE exec "$0"`, ring)), 3)
}

func TestGorunStartsMPICHProgram(t *testing.T) {
	t.Parallel()
	c, gorun, program := testbed.NewCluster(t), testbed.Gorun(t), filepath.Join(t.TempDir(), "mpich")
	testbed.MustRun(t, exec.Command("mpicc.mpich", "-o", program, "testdata/mpich.c"))

	output := testbed.MustRun(t, c.A.Command(gorun, "-n", "2", program, ":", "-n", "1", program))
	wantLineOfEachRank(t, output, 3, func(rank int) string {
		return fmt.Sprintf("rank %d of 3: sum 3, 3 on this host, program %d", rank, rank/2)
	})
	c.StartSSH()
	output = testbed.MustRun(t, c.A.Command(gorun, "-H", "a:2,b:2", "-n", "4", program))
	wantLineOfEachRank(t, output, 4, func(rank int) string {
		return fmt.Sprintf("rank %d of 4: sum 6, 2 on this host, program 0", rank)
	})
	if r := testbed.Run(t, c.A.Command(gorun, "-n", "3", program, "abort")); r.Code != 7 || !strings.Contains(r.Stderr, "gorun: rank 2") {
		t.Errorf("want rank 2's abort with code 7, got %v", r)
	}
}
