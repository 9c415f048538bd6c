//go:build system

package system

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// compileWorld builds testdata/world.c with a compiler command, and returns the program's path. The
// program is alone in its directory.
func compileWorld(t *testing.T, compiler ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "world")
	testbed.MustRun(t, exec.Command(compiler[0], append(compiler[1:], "-o", program, "testdata/world.c")...))
	return program
}

func TestLibMPIReachesOtherHosts(t *testing.T) {
	b := newLaunchCluster(t)
	b.StartSSH()
	data := t.TempDir()
	forMPICH := compileWorld(t, "mpicc.mpich")
	forGorun := compileWorld(t, "env", "XDG_DATA_HOME="+data, testbed.Gorun(t), "cc")
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	for _, dir := range []string{cache + "/gorun/libmpi", data, filepath.Dir(forGorun)} {
		b.B.Hide(dir)
	}

	want := []string{"rank 0 of 3 on gorun", "rank 1 of 3 on gorun", "rank 2 of 3 on gorun"}
	b.expectLines(b.gorun("-H", "a,b,c", "--libmpi", forMPICH), want...)
	b.expectLines(b.gorun("-H", "a,b,c", forGorun), want...)
	b.expectLines(b.gorun("-n", "1", "-H", "a", "sh", "-c", forGorun, ":", "--libmpi", "-n", "2", "-H", "b:2", forMPICH), want...)
	b.awaitCleanUp()
}

func TestChildOfACRankRunsAlone(t *testing.T) {
	b := newLaunchCluster(t)
	world := compileWorld(t, "mpicc.mpich")
	b.expectLines(b.gorun("-n", "2", "--libmpi", world, world),
		"rank 0 of 1 on gorun", "rank 0 of 1 on gorun", "rank 0 of 2 on gorun", "rank 1 of 2 on gorun")
}

func TestLibMPIWithAddressSanitizer(t *testing.T) {
	b := newLaunchCluster(t)
	world := compileWorld(t, "env", "XDG_DATA_HOME="+t.TempDir(), testbed.Gorun(t), "cc", "-fsanitize=address")
	b.expectLines(b.gorun("-n", "1", "-x", "ASAN_OPTIONS=detect_leaks=0", world), "rank 0 of 1 on gorun")
}

func TestRanksThatCannotShareAJob(t *testing.T) {
	b := newLaunchCluster(t)
	ring, world := testbed.Build(t, ringPackage), compileWorld(t, "mpicc.mpich")
	b.expectEnd(testbed.Run(t, b.gorun("-n", "1", ring, ":", "-n", "1", world)), 1, "put --libmpi before it")
	b.expectEnd(testbed.Run(t, b.gorun("-n", "2", "--libmpi", "env", "-u", "LD_PRELOAD", world)), 1, "in spite of --libmpi")

	r := testbed.Run(t, b.gorun("-n", "2", "--libmpi", testbed.Build(t, "./test/system/testdata/tworuntimes")))
	wantFailureSaying(t, r, `import _ "github.com/gorun-mpi/mpi/libmpi"`)
}

func TestOpenMPIProgramIsRefused(t *testing.T) {
	b := newLaunchCluster(t)
	world := compileWorld(t, "mpicc.openmpi")
	const python = `import ctypes; ctypes.CDLL("libmpi.so.40", ctypes.RTLD_GLOBAL).MPI_Init(None, None)`
	for _, args := range [][]string{
		{"-n", "2", world},
		{"-n", "2", "sh", "-c", world + "; exit"},
		{"-n", "2", "python3", "-c", python},
		{"-n", "1", "--libmpi", world},
	} {
		wantFailureSaying(t, testbed.Run(t, b.gorun(args...)), "built for Open MPI")
	}

	const alone = "rank 0 of 1 on Open"
	b.expectLines(b.gorun("-n", "1", world), alone)
	b.expectLines(b.gorun(append(strings.Fields("-n 2 env -u OMPI_MCA_ess_singleton_server -u PMIX_NAMESPACE"), world)...), alone, alone)
	testbed.MustRun(t, b.gorun("-n", "2", "ompi_info"))
	b.expectLines(b.gorun("-n", "1", "true", ":", "-n", "1", "mpirun.openmpi", "--allow-run-as-root", "--oversubscribe", "-n", "2", world),
		"rank 0 of 2 on Open", "rank 1 of 2 on Open")
}
