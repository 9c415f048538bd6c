//go:build system

package system

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

var benchmarkNames = []string{"latency", "bw", "bibw", "mbw_mr"}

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

var benchFigure = regexp.MustCompile(` +\d+\.\d{3}\b`)

// withoutFigures blanks a table's figures and keeps its layout.
func withoutFigures(table string) string {
	return benchFigure.ReplaceAllStringFunc(table, func(figure string) string { return strings.Repeat("_", len(figure)) })
}

func TestTwinPrintsTheTablesOfGorunBench(t *testing.T) {
	twin := buildTwin(t)
	for _, name := range benchmarkNames {
		ranks := "2"
		if name == "mbw_mr" {
			ranks = "4"
		}
		for flags, rows := range map[string]int{"-m 0:65536": 18, "-m 3:100 --fresh --alloc": 6} {
			args := name + " -c -i 2 -x 1 --digits 3 " + flags
			theirs := testbed.MustRun(t, commandWithWords(t, args, "mpiexec.mpich", "-n", ranks, twin))
			ours := testbed.MustRun(t, commandWithWords(t, args, testbed.Gorun(t), "bench", "-n", ranks))
			if strings.Count(theirs, " Pass\n") != rows || withoutFigures(theirs) != withoutFigures(ours) {
				t.Errorf("%s: want %d rows to pass in two like tables:\n%s%s", args, rows, theirs, ours)
			}
		}
	}
}

func TestTwinPrintsTheOtherTablesToo(t *testing.T) {
	twin := buildTwin(t)
	for _, family := range []struct{ names, flags string }{
		{"bcast gather gatherv scatter scatterv allgather allgatherv alltoall alltoallv reduce allreduce reduce_scatter", "-c -m 64:256"},
		{"ibcast iallgather ialltoall iallreduce multi_lat put_latency get_latency acc_latency put_bw get_bw", "-c -m 64:256"},
		{"barrier ibarrier startup", ""}, {"latency_mt", "-m 8:8"},
	} {
		for name := range strings.FieldsSeq(family.names) {
			args := name + " -i 2 -x 1 --digits 3 " + family.flags
			theirs := testbed.MustRun(t, commandWithWords(t, args, "mpiexec.mpich", "-n", "2", twin))
			if ours := testbed.MustRun(t, commandWithWords(t, args, testbed.Gorun(t), "bench")); withoutFigures(theirs) != withoutFigures(ours) {
				t.Errorf("%s: the tables differ:\n%s%s", args, theirs, ours)
			}
		}
	}
}

func TestTwinValidationFindsOneWrongBit(t *testing.T) {
	twin := buildTwin(t, "testdata/damage.c")
	for _, name := range benchmarkNames {
		out, err := commandWithWords(t, name+" -c -i 2 -m 8:64", "mpiexec.mpich", "-n", "2", twin).CombinedOutput()
		rows := regexp.MustCompile(`(?m)^8 .* Pass\n(?s:.*)^16 .* Fail\n`)
		if err == nil || !rows.Match(out) || !strings.Contains(string(out), "of 16 bytes arrived damaged") {
			t.Errorf("%s: want 8 to pass and 16 to fail, got %v and\n%s", name, err, out)
		}
	}
}

func TestTwinRefusesBadArguments(t *testing.T) {
	twin := buildTwin(t)
	for args, want := range map[string]string{
		"":                  "name one benchmark",
		"latncy":            `unknown benchmark "latncy"`,
		"bw -z":             "unknown flag or missing value: -z",
		"bw -m 4k":          "want a whole number from 0 to 1073741824",
		"bw -m 9:8":         "the smallest size, 9, is above the largest, 8",
		"latency -W 4":      "leave out -W",
		"bw -c -m 33554432": "64 buffers of 33554432 bytes exceed",
		"bw":                "needs 2 ranks, not 1",
		"mbw_mr":            "an even number of ranks, not 1",
	} {
		out, err := commandWithWords(t, args, "mpiexec.mpich", "-n", "1", twin).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("%q: want %q, got %v and\n%s", args, want, err, out)
		}
	}
}

func TestCompareWithOpenMPI(t *testing.T) {
	args := "-peers ob1 -openmpi /usr -rows startup|heat|tcp/stream|fop -rounds 1 -plots=false -o " + t.TempDir()
	out := testbed.MustRun(t, commandWithWords(t, args, testbed.Build(t, "./bench/compare")))
	for _, name := range []string{"sm/heat", "sm/startup", "tcp/stream", "sm/fop_latency"} {
		if !regexp.MustCompile(`\| ` + name + ` \| \w* (\| [\d.]+ ){3}\(`).MatchString(out) {
			t.Errorf("no row %s in\n%s", name, out)
		}
	}
}

func Test256RanksWithin1024Descriptors(t *testing.T) {
	inRoot(t, "bash", "-c", `ulimit -n 1024 && exec "$0" -n 256 bench footprint`, testbed.Gorun(t))
}
