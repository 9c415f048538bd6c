package rank

import (
	"os"
	"regexp"
)

// findOtherMPI returns the path of MPICH's or Open MPI's library in a process's mappings, or "". gorun's own
// has no version beyond .12.
func findOtherMPI(mappings string) string {
	return regexp.MustCompile(`(?m)/\S*/(libmpich\.so|libmpi\.so\.\d+\.)[.\d]*$`).FindString(mappings)
}

// warnOfOtherMPI warns if this process is linked to another MPI, and does not import package libmpi. C code
// that calls MPI_Init there silently gets a job of its own. It may never call it, so this is no error.
func (rt *Runtime) warnOfOtherMPI() {
	if rt.Rank != 0 || rt.Size == 1 || onWorld != nil {
		return
	}
	mappings, _ := os.ReadFile("/proc/self/maps") // other systems have none, and no package libmpi
	if library := findOtherMPI(string(mappings)); library != "" {
		rt.log("warning: this program has loaded " + library + ", where each rank would be alone; " +
			"for its C code to use gorun, import " + module + "/libmpi")
	}
}
