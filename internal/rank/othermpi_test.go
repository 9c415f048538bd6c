package rank

import "testing"

func TestOtherMPIIsRecognized(t *testing.T) {
	for path, want := range map[string]bool{
		"/opt/conda/lib/libmpi.so.12.5.2":              true,
		"/usr/lib/x86_64-linux-gnu/libmpich.so.12.2.2": true,
		"/usr/lib/libmpi.so.40.30.4":                   true,
		"/usr/lib/gorun/libmpi.so.12":                  false,
		"/usr/lib/libfftw3_mpi.so.3.6.10":              false,
	} {
		if got := findOtherMPI("7f00-7f10 r-xp 00000000 08:01 42    " + path + "\n"); (got == path) != want {
			t.Errorf("in the mapping of %s it finds %q", path, got)
		}
	}
}
