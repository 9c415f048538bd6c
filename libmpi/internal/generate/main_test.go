package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	files, err := generate("../../mpi.table")
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range files {
		if got, _ := os.ReadFile(filepath.Join("../..", name)); !bytes.Equal(got, want) {
			t.Errorf("libmpi/%s is not what mpi.table gives: run go generate ./libmpi", name)
		}
	}
}

func TestBadLinesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"\nfunction Send":   `mpi.table:2: there is no keyword "function"`,
		"local Send buffer": `mpi.table:1: there is no kind "buffer"`,
		"kind int":          "mpi.table:1: a kind needs",
	} {
		if _, err := parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("kind int integer - int %\ncollective Bcast+=b int:root\ntyped (void *) BOTTOM=0\nerror A=1 b")
	f.Fuzz(func(t *testing.T, text string) {
		if table, err := parse(text); (table == nil) == (err == nil) {
			t.Errorf("parse gives %v and %v", table, err)
		}
	})
}
