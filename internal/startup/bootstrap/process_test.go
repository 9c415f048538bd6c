package bootstrap

import (
	"errors"
	"testing"
)

func TestMappingsThatRuleOutARank(t *testing.T) {
	const (
		mark    = "/memfd:" + rankMark + " (deleted)\n"
		ours    = "/opt/gorun/libmpi.so.12\n/opt/gorun/libgorun.so\n"
		openMPI = "/usr/lib/libmpi.so.40.30.4\n"
	)
	for _, test := range []struct {
		name, mappings string
		ownMarks       int
		want           error
	}{
		{"a system without /proc", "", 1, nil},
		{"a C program", mark + ours, 1, nil},
		{"a Go program that is linked to Open MPI", mark + openMPI, 1, nil},
		{"a second runtime that sees the launcher", mark + mark + ours, 1, errSecondRuntime},
		{"a second runtime that takes itself to be alone", mark + ours, 0, errSecondRuntime},
		{"an Open MPI program under --libmpi", mark + ours + openMPI, 1, errOpenMPI},
	} {
		if got := checkMappings(test.mappings, test.ownMarks); !errors.Is(got, test.want) {
			t.Errorf("%s: got %v, want %v", test.name, got, test.want)
		}
	}
}
