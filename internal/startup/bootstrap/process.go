package bootstrap

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// A process can hold two copies of this package: one in a Go program, and one in libgorun.so, which
// the C interface loads. Each has its own runtime, variables and copy of the environment. So the
// record that a process has joined its job is kept in the kernel, as a mapping called rankMark. It
// takes no descriptor, does not survive an exec, and is visible to the rank's children.
const rankMark = "gorun-rank-has-joined"

// environmentUsed is set once this copy of the package has tried to join the job that the
// environment describes.
var environmentUsed atomic.Bool

var (
	errUsedTwice     = errors.New("this process has already used its place in the job, and cannot do so twice")
	errSecondRuntime = errors.New("both Go code and C code in this process have started MPI, each on its own copy of gorun: " +
		`add import _ "github.com/gorun-mpi/mpi/libmpi" to the Go program, so that they share one`)
	errOpenMPI = errors.New("this program was built for Open MPI, but gorun's libmpi has MPICH's binary interface: " +
		"rebuild it with `gorun cc`, install its build for MPICH, or start it with Open MPI's mpirun")
)

// claimProcess makes sure that this process joins a job only once, and has the programs that it
// starts become jobs of their own. A singleton uses nothing up, and so claims nothing.
func claimProcess(method startMethod) error {
	claims := method != singleton
	if environmentUsed.Load() || claims && environmentUsed.Swap(true) {
		return errUsedTwice
	}
	// Marking comes before counting, so that two runtimes that start at once cannot both succeed.
	ownMarks := 0
	if claims && markProcess() == nil {
		ownMarks = 1
	}
	if err := checkMappings(mappingsOf("self"), ownMarks); err != nil || !claims {
		return err
	}
	err := errors.Join(os.Setenv(launcherVariable, noLauncher), os.Unsetenv(secretVariable))
	for _, guard := range pmi.OpenMPIGuards() {
		if name, value, _ := strings.Cut(guard, "="); os.Getenv(name) == value {
			err = errors.Join(err, os.Unsetenv(name))
		}
	}
	return err
}

// checkMappings returns an error if the process's mappings show that it cannot be a rank. ownMarks
// is how many of its marks are the caller's.
func checkMappings(mappings string, ownMarks int) error {
	if strings.Count(mappings, rankMark) > ownMarks {
		return errSecondRuntime
	}
	// Our functions would get Open MPI's handles, which are pointers where ours are integers.
	if strings.Contains(mappings, "/libgorun.so") && regexp.MustCompile(`/libmpi\.so\.[24]0\b`).MatchString(mappings) {
		return errOpenMPI
	}
	return nil
}

// descendsFromRank reports whether this process has its launcher's variables from an ancestor that
// has already joined the job with them. That happens when a rank starts a program with a copy of the
// environment from before Init, which is what Python's os.environ is.
func (e environment) descendsFromRank() bool {
	for pid := parentOf("self"); pid != ""; pid = parentOf(pid) {
		theirs := environment(strings.Split(readProcFile(pid, "environ"), "\x00"))
		for _, name := range []string{launcherVariable, "PMI_RANK", "PMI_SIZE"} {
			if theirs.get(name) != e.get(name) {
				return false
			}
		}
		if strings.Contains(mappingsOf(pid), rankMark) {
			return true
		}
	}
	return false
}

func mappingsOf(pid string) string { return readProcFile(pid, "maps") }

// parentOf returns the id of a process's parent, or "" if it is not known.
func parentOf(pid string) string {
	_, rest, _ := strings.Cut(readProcFile(pid, "status"), "\nPPid:\t")
	parent, _, _ := strings.Cut(rest, "\n")
	return parent
}

// readProcFile returns a file of /proc/PID, or "" where the system has none or withholds it.
func readProcFile(pid, name string) string {
	text, _ := os.ReadFile("/proc/" + pid + "/" + name)
	return string(text)
}
