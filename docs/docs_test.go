package docs

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/internal/diag/prom"
	"github.com/gorun-mpi/mpi/internal/params"
)

var update = flag.Bool("update", false, "rewrite parameters.md")

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func read(path string) string { return string(must(os.ReadFile(path))) }

func pages() []string { return append(must(filepath.Glob("*.md")), "../README.md") }

func reference() string {
	var page strings.Builder
	page.WriteString(`# Parameters and metrics

<!-- Generated from the code by: go test ./docs -update -->

Look up here what you can tune in a job, and what you can monitor. To run a program with one parameter changed:

` + "```sh\ngorun -n 2 --mca btl self,tcp ./examples/ring\n```" + `

## Parameters

Set one with ` + "`gorun --mca NAME VALUE`, the variable `GORUN_MCA_NAME`, or `mpitest.Param`" + `. Give all ranks the same.
In sizes, k, m and g are powers of 1024.

| Name | Default | Meaning | Takes |
|---|---|---|---|
`)
	for _, p := range params.All() {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", p.Name, p.Default, p.Help, p.Accepts)
	}
	page.WriteString("\n## Metrics\n\n`gorun --metrics` and package `metrics` give these. All have the label `rank`.\n\n| Name | Type | Other labels | Meaning |\n|---|---|---|---|\n")
	for _, m := range prom.Metrics {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", m.Name, m.Type, strings.Join(m.Labels, ", "), m.Help)
	}
	return page.String()
}

func TestReferenceIsCurrent(t *testing.T) {
	if *update {
		must(0, os.WriteFile("parameters.md", []byte(reference()), 0o666))
	}
	if read("parameters.md") != reference() {
		t.Error("parameters.md is out of date: run go test ./docs -update")
	}
}

func TestPromisedNamesRemain(t *testing.T) {
	if testing.Short() {
		t.Skip("builds gorun")
	}
	help := string(must(exec.CommandContext(t.Context(), "go", "run", "../cmd/gorun", "--help").Output()))
	for line := range strings.Lines(read("../api/names.txt")) {
		name := strings.TrimSpace(line)
		if !regexp.MustCompile("[\\s`]" + name + "[\\s`,]").MatchString(help + reference()) {
			t.Errorf("%s is no longer a flag, parameter or metric", name)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages() {
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+)(?:#([\w-]+))?\)`).FindAllStringSubmatch(read(page), -1) {
			target := filepath.Join(filepath.Dir(page), link[1])
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !strings.Contains(strings.ToLower(read(target)), "# "+strings.ReplaceAll(link[2], "-", " ")+"\n") {
				t.Errorf("%s: %s is broken", page, link[0])
			}
		}
	}
}

// A block without a package clause is the body of a function that has ctx and c.
const fragment = `package fragment

import (
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/layout"
	"github.com/gorun-mpi/mpi/mpiio"
	"github.com/gorun-mpi/mpi/npy"
	"github.com/gorun-mpi/mpi/rma"
)

var _, _, _, _, _ = errors.Is, fmt.Sprint, os.Open, sync.NewCond, time.Now
var _, _, _, _ = layout.Range, mpiio.At, npy.Save, rma.FreeID

func _(ctx context.Context, c *mpi.Comm) error {
%s
	return nil
}
`

// The whole files on one page make one package.
func TestCodeCompiles(t *testing.T) {
	if testing.Short() {
		t.Skip("runs the compiler")
	}
	dir, files, packages := t.TempDir(), map[string]string{}, []string{}
	for _, page := range pages() {
		for i, block := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(page), -1) {
			code, pkg := block[1], strings.TrimSuffix(filepath.Base(page), ".md")
			if !strings.HasPrefix(code, "package ") {
				code, pkg = fmt.Sprintf(fragment, code), pkg+"-fragments"
			}
			file := filepath.Join(dir, fmt.Sprint(pkg, i, ".go"))
			must(0, os.WriteFile(file, []byte(code), 0o600))
			files[must(filepath.Abs(filepath.Join(pkg, filepath.Base(file))))], packages = file, append(packages, "./"+pkg)
		}
	}
	overlay := filepath.Join(dir, "overlay.json")
	must(0, os.WriteFile(overlay, must(json.Marshal(map[string]map[string]string{"Replace": files})), 0o600))
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"build", "-buildvcs=false", "-overlay", overlay}, packages...)...).CombinedOutput()
	if err != nil || len(files) < 10 {
		t.Errorf("%d blocks: %v\n%s", len(files), err, out)
	}
}
