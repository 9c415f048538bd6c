package docs

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// packageDirs returns the repository's folders that hold Go files, but for test data.
func packageDirs(t *testing.T) map[string]bool {
	dirs := map[string]bool{}
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git"):
			return filepath.SkipDir
		case filepath.Ext(path) == ".go":
			dirs[filepath.ToSlash(must(filepath.Rel("..", filepath.Dir(path))))] = true
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return dirs
}

func TestTheMapHasEveryPackageAndNoOther(t *testing.T) {
	_, section, _ := strings.Cut(read("architecture.md"), "\n## The map\n")
	section, _, _ = strings.Cut(section, "\n## ")
	unlisted := packageDirs(t)
	for _, row := range regexp.MustCompile("(?m)^\\| `([^`]+)` \\| \\S").FindAllStringSubmatch(section, -1) {
		if !unlisted[row[1]] {
			t.Errorf("the map has a row for %s, which is not a package or has one already", row[1])
		}
		delete(unlisted, row[1])
	}
	for _, dir := range slices.Sorted(maps.Keys(unlisted)) {
		t.Errorf("the map in architecture.md needs a row for %s", dir)
	}
}

// functionsOf returns the names of the functions and methods that a file declares.
func functionsOf(path string) (names []string, err error) {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	for _, declaration := range file.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			names = append(names, function.Name.Name)
		}
	}
	return names, nil
}

// A link such as [`Send`](../send.go) says that the file declares the function.
func TestLinkedFunctionsAreInTheirFiles(t *testing.T) {
	links := regexp.MustCompile("\\[`(?:\\w+\\.)?(\\w+)`\\]\\(([\\w./-]+\\.go)\\)").FindAllStringSubmatch(read("architecture.md"), -1)
	if len(links) == 0 {
		t.Fatal("architecture.md links to no function")
	}
	for _, link := range links {
		if names, err := functionsOf(link[2]); !slices.Contains(names, link[1]) {
			t.Errorf("%s: the file has no such function (error: %v)", link[0], err)
		}
	}
}
