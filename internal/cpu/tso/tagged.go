package tso

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// RunTagged builds the calling test's package again with the tag tso, and runs the tests
// whose names begin with TestModel. So a plain go test includes them.
func RunTagged(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it builds the package again, and does the same on every platform")
	}
	// go test repeats a cached result until a file that the test has looked at changes. Files with
	// the tag tso are not part of this build, so list their directories.
	root := strings.TrimSpace(goTool(t, "list", "-m", "-f", "{{.Dir}}"))
	for _, dir := range []string{".", filepath.Join(root, "internal", "cpu")} {
		if _, err := os.ReadDir(dir); err != nil {
			t.Fatal(err)
		}
	}
	output := goTool(t, "test", "-tags=tso", "-vet=off", "-v", "-run=^TestModel", ".")
	t.Log(output)
	if !strings.Contains(output, "--- PASS: TestModel") {
		t.Error("no model was checked")
	}
}

// goTool runs the go command and returns its output. It fails the test if the command fails.
func goTool(t *testing.T, args ...string) string {
	t.Helper()
	output, err := exec.CommandContext(t.Context(), "go", args...).CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return string(output)
}

// Verify explores a program, and fails the test if any run does.
func Verify(t *testing.T, start func() Program) {
	t.Helper()
	states, err := Explore(start)
	if err != nil {
		t.Fatal(err)
	}
	t.Log(states, "states")
}
