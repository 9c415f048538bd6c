//go:build !race

package simulation

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/gorun-mpi/mpi/"

// protocolFiles are those of which the simulations must reach every branch.
var protocolFiles = regexp.MustCompile(`^(` +
	`pml/(backlog|budget|cancel|claim|context|credit|eager|failure|handler|ladder|ladder_sender|match|note|packing|peer|pipeline|policy|posted|proposal|receive|send|service|tracked|unexpected)|` +
	`internal/coll/(allgather|allreduce|alltoall|barrier|bcast|dispatch|fold|gather|hierarchy|neighbor|reduce|reducescatter|scan|scatter|tuning)|` +
	`internal/onesided/(device|send))\.go$`)

// excused gives part of the source of each branch that no simulation can reach. The
// first ones answer a peer that breaks the protocol, and FuzzFrames tries those.
var excused = []string{
	"errors.New(", "errUnrequestedData", "reject(", "rejectPeer(", "h.decode(raw)", "n > r.streamed", "flags: flagRefused, receiver: h.receiver",
	"if from.dropCause != nil {\n\t\treturn nil, 0", // a stream from a peer that was rejected
	"if peer.rdma == nil {",                         // no transport is a Packer without RDMA
	"case !ok:\n\t\treturn sendDone, false",         // nor has a device's keys without being one
	"h.paused",                                      // one rank runs at a time, so none finds a segment's atomic lock taken
}

// TestEveryProtocolBranchIsReached runs the simulations' fixed seeds under Go's coverage
// tool, so that a new branch counts without anybody having to mark it.
func TestEveryProtocolBranchIsReached(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the library again")
	}
	profile := filepath.Join(t.TempDir(), "coverage")
	cmd := exec.Command("go", "test", "-vet=off", "-run=^(TestSimulation|TestDeathAtEveryStep)$", "-coverprofile="+profile,
		"-coverpkg=./pml,./internal/coll,./internal/onesided", "./pml", "./test/simulation")
	cmd.Dir = "../.."
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	reached := readProfile(t, profile)
	if len(reached) < 500 {
		t.Fatalf("the profile has only %d branches in the protocols' files", len(reached))
	}
	for _, b := range slices.SortedFunc(maps.Keys(reached), func(a, b branch) int { return strings.Compare(a.String(), b.String()) }) {
		if reached[b] {
			continue
		}
		if source := b.source(t); !slices.ContainsFunc(excused, func(part string) bool { return strings.Contains(source, part) }) {
			t.Errorf("no seed reaches %v:\n%s", b, source)
		}
	}
}

type branch struct {
	file                                   string
	line, column, lastLine, lastLineColumn int
}

func (b branch) String() string { return fmt.Sprintf("%s:%d", b.file, b.line) }

func (b branch) source(t *testing.T) string {
	text, err := os.ReadFile(filepath.Join("../..", b.file))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Split(string(text), "\n")[b.line-1:b.lastLine], "\n")
}

// readProfile reports, for each branch in the protocols' files, whether it was reached.
func readProfile(t *testing.T, path string) map[branch]bool {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reached := map[branch]bool{}
	for line := range strings.Lines(string(text)) {
		file, rest, _ := strings.Cut(strings.TrimPrefix(line, module), ":")
		if !protocolFiles.MatchString(file) {
			continue
		}
		b, statements, count := branch{file: file}, 0, 0
		if _, err := fmt.Sscanf(rest, "%d.%d,%d.%d %d %d", &b.line, &b.column, &b.lastLine, &b.lastLineColumn, &statements, &count); err != nil {
			t.Fatalf("%q: %v", line, err)
		}
		reached[b] = reached[b] || count > 0
	}
	return reached
}
