//go:build system

package system

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// commandWithWords splits words at spaces and appends them to argv.
func commandWithWords(t *testing.T, words string, argv ...string) *exec.Cmd {
	t.Helper()
	return exec.CommandContext(t.Context(), argv[0], append(argv[1:], strings.Fields(words)...)...)
}

// buildTwin compiles the benchmarks' C twin, and any further files, against MPICH.
func buildTwin(t *testing.T, further ...string) string {
	t.Helper()
	sources, err := filepath.Glob("../../bench/twin/*.c")
	if err != nil {
		t.Fatal(err)
	}
	twin := filepath.Join(t.TempDir(), "twin")
	// GCC takes MPICH's MPI_STATUSES_IGNORE for an array that is too short.
	const flags = "-std=c11 -O2 -pthread -Wall -Wextra -Werror -Wno-stringop-overflow"
	testbed.MustRun(t, commandWithWords(t, flags, slices.Concat([]string{"mpicc.mpich", "-o", twin}, sources, further)...))
	return twin
}

// twinReplies runs the twin with a line of benchmark arguments for each turn, and returns its
// replies, or its output if it fails. Plain files stand in for the named pipes.
func twinReplies(t *testing.T, twin string, ranks int, turns ...string) (string, error) {
	t.Helper()
	dir := t.TempDir()
	for rank := range ranks {
		if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(rank)), []byte(strings.Join(turns, "\n")), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if out, err := commandWithWords(t, "threads", "mpiexec.mpich", "-n", strconv.Itoa(ranks), twin, dir).CombinedOutput(); err != nil {
		return string(out), err
	}
	replies, err := os.ReadFile(filepath.Join(dir, "replies"))
	return string(replies), err
}

func TestTwinRunsAndValidatesEveryLoop(t *testing.T) {
	twin := buildTwin(t)
	for ranks, list := range map[int]string{
		2: "latency,latency --fresh,latency --alloc,bw -W 64,bw -W 8 --fresh,bibw -W 2 --fresh,put_latency,get_latency,acc_latency,fop_latency,cas_latency,put_bw -W 4,get_bw -W 4",
		3: "bcast --fresh,allgather --fresh,alltoall --fresh,allreduce --fresh,iallreduce_poll --fresh,sparse --fresh",
	} {
		var turns []string
		for words := range strings.SplitSeq(list, ",") {
			turns = append(turns, words+" -i 3 -x 1 -m 4100:4100 -c")
		}
		turns = append(turns, "barrier --fresh -c", "ibarrier_poll --fresh -c")
		if ranks == 2 {
			turns = append(turns, "latency_mt -t 2 -i 2 -m 8:8")
		}
		if replies, err := twinReplies(t, twin, ranks, turns...); err != nil || strings.Count(replies, " 0\n") != len(turns) {
			t.Errorf("want no damage in %q, got %v and\n%s", turns, err, replies)
		}
	}
}

func TestTwinValidationFindsOneWrongBit(t *testing.T) {
	twin := buildTwin(t, "testdata/damage.c")
	for _, words := range []string{"latency", "bw -W 4", "bibw -W 2 --fresh"} {
		replies, err := twinReplies(t, twin, 2, words+" -c -m 8:8", words+" -c -m 16:16")
		if err != nil || !regexp.MustCompile(`^\S+ 0\n\S+ 1\n$`).MatchString(replies) {
			t.Errorf("%s: want 8 to pass and 16 to fail, got %v and\n%s", words, err, replies)
		}
	}
}

func TestTwinRefusesBadArguments(t *testing.T) {
	twin := buildTwin(t)
	for _, args := range []string{"latncy", "bw -W 65"} {
		if out, err := twinReplies(t, twin, 1, args); err == nil || !strings.Contains(out, "but got "+args) {
			t.Errorf("%q: got %v and\n%s", args, err, out)
		}
	}
}

func TestCompareWithOpenMPI(t *testing.T) {
	args := "-peers ob1 -openmpi /usr -rows startup|heat$|tcp/latency|fop|threads|barrier/8 -rounds 1 -plots=false -o " + t.TempDir()
	out := testbed.MustRun(t, commandWithWords(t, args, testbed.Build(t, "./bench/compare")))
	for _, name := range []string{"sm/heat", "sm/startup", "tcp/latency", "sm/fop_latency", "sm/threads", "sm/barrier/8"} {
		if !regexp.MustCompile(`\| ` + name + ` \| \w* (\| +)+[\d.]+ \([\d.]+-[\d.]+\) ob1, `).MatchString(out) {
			t.Errorf("no row %s in\n%s", name, out)
		}
	}
}

func Test256RanksWithin1024Descriptors(t *testing.T) {
	runInModuleRoot(t, "bash", "-c", `ulimit -n 1024 && exec "$0" -n 256 bench footprint`, testbed.Gorun(t))
}
