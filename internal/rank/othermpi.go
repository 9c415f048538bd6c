package rank

import (
	"os"
	"regexp"
)

// otherMPI matches the path of MPICH's or Open MPI's library. gorun's own has no version beyond .12.
var otherMPI = regexp.MustCompile(`(?m)/\S*/(libmpich\.so|libmpi\.so\.\d+\.)[.\d]*$`)

// warnOfOtherMPI warns if this process is linked to another MPI, and does not import package libmpi. C code
// that calls MPI_Init there silently gets a job of its own. It may never call it, so this is no error.
func (rt *Runtime) warnOfOtherMPI() {
	if rt.Rank != 0 || rt.Size == 1 || onWorld != nil {
		return
	}
	mappings, _ := os.ReadFile("/proc/self/maps") // other systems have none, and no package libmpi
	if library := otherMPI.Find(mappings); library != nil {
		rt.log("warning: this program has loaded " + string(library) + ", where each rank would be alone; " +
			"for its C code to use gorun, import " + module + "/libmpi")
	}
}
