//go:build system

package system

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// transcriptsOf has a launcher run a program in a new directory, and returns the lines that each rank
// has written to its file rank-N.txt. Rank 0 must print the first word of its library's version, which
// shows that the right MPI ran.
func transcriptsOf(t *testing.T, library string, launcher *exec.Cmd, ranks int, program []string) [][]string {
	t.Helper()
	dir := t.TempDir()
	launcher.Args = slices.Concat(launcher.Args, []string{"-n", strconv.Itoa(ranks), "env", "--chdir", dir}, program)
	if out := testbed.MustRun(t, launcher); out != library+"\n" {
		t.Fatalf("want a job on %s, but it printed %q", library, out)
	}
	transcripts := make([][]string, ranks)
	for rank := range transcripts {
		text, err := os.ReadFile(filepath.Join(dir, fmt.Sprintf("rank-%d.txt", rank)))
		if err != nil || len(text) == 0 {
			t.Fatalf("rank %d wrote nothing on %s (%v)", rank, library, err)
		}
		transcripts[rank] = strings.Split(string(text), "\n")
	}
	return transcripts
}

// wantSameTranscript reports the first few lines in which a rank's transcripts differ.
func wantSameTranscript(t *testing.T, rank int, got, want []string) {
	t.Helper()
	if len(got) != len(want) {
		t.Errorf("rank %d wrote %d lines on gorun, and %d on MPICH", rank, len(got), len(want))
	}
	for i, reported := 0, 0; i < min(len(got), len(want)) && reported < 5; i++ {
		if got[i] != want[i] {
			t.Errorf("rank %d, line %d:\ngorun: %s\nMPICH: %s", rank, i+1, got[i], want[i])
			reported++
		}
	}
}

// wantSameAsMPICH runs a program on MPICH, and then on gorun with each transport, in a subtest.
func wantSameAsMPICH(t *testing.T, host *testbed.Host, ranks int, transports []string, program ...string) {
	t.Helper()
	mpiexec := host.Command(conda(t, "bin/mpiexec"))
	// MPICH polls without a pause unless it is told otherwise, which starves ranks that share a core.
	mpiexec.Env = append(mpiexec.Env, "MPIR_CVAR_CH4_PROGRESS_THROTTLE=1")
	want := transcriptsOf(t, "MPICH", mpiexec, ranks, program)
	for _, transport := range transports {
		t.Run(transport, func(t *testing.T) {
			gorun := gorunOn(t, host, "--libmpi --btl self,"+transport)
			for rank, got := range transcriptsOf(t, "gorun", gorun, ranks, program) {
				wantSameTranscript(t, rank, got, want[rank])
			}
		})
	}
}

func TestCProgramsDoAsOnMPICH(t *testing.T) {
	t.Parallel()
	host, walk := testbed.NewCluster(t).A, buildForMPICH(t, "walk/*.c")
	t.Run("datatypes", func(t *testing.T) { wantSameAsMPICH(t, host, 1, []string{"sm"}, walk, "datatypes") })
	for _, topic := range []string{
		"messages", "requests", "collectives", "operations", "communicators", "topologies", "attributes", "windows", "files", "corners",
	} {
		t.Run(topic, func(t *testing.T) { wantSameAsMPICH(t, host, 4, []string{"sm", "tcp"}, walk, topic) })
	}
}

func TestPythonProgramsDoAsOnMPICH(t *testing.T) {
	t.Parallel()
	host := testbed.NewCluster(t).A
	for _, library := range []string{"mpi4py", "h5py", "petsc4py"} {
		t.Run(library, func(t *testing.T) {
			wantSameAsMPICH(t, host, 3, []string{"sm"}, python(t, "python/use_"+library+".py")...)
		})
	}
}
