package pmi

import "bytes"

// Open MPI does not speak PMI. Under a PMI launcher each of its processes finds no server, takes
// itself for a job of one rank, and succeeds. The launcher cannot see that happen, least of all
// behind a script or an interpreter. So it gives the ranks one variable for each generation of Open
// MPI, which makes MPI_Init fail in a process that starts alone. Neither affects ompi_info, mpirun
// or the processes that mpirun starts.
const (
	// Up to Open MPI 4, a lone process reads a server's address from this file, which cannot exist.
	serverFile  = "file:/dev/null/gorun-cannot-start-open-mpi"
	serverGuard = "OMPI_MCA_ess_singleton_server=" + serverFile
	// From Open MPI 5 on, PMIx refuses a namespace that comes without PMIX_RANK.
	namespaceGuard = "PMIX_NAMESPACE=gorun-cannot-start-open-mpi"
)

// OpenMPIGuards returns the NAME=VALUE settings that keep a program built for Open MPI from running
// as a job of one rank.
func OpenMPIGuards() []string { return []string{serverGuard, namespaceGuard} }

// ExplainOpenMPI returns the cause and the remedies if stderr has the message with which Open MPI
// fails because of [OpenMPIGuards], and otherwise "".
func ExplainOpenMPI(stderr []byte) string {
	if !bytes.Contains(stderr, []byte("--ompi-server "+serverFile)) &&
		!bytes.Contains(stderr, []byte("  PMIX_ERR_DATA_VALUE_NOT_FOUND")) {
		return ""
	}
	return "it was built for Open MPI, whose ranks cannot find each other under gorun: rebuild it with `gorun cc`, " +
		"install its build for MPICH, or start it with Open MPI's mpirun. To run each process as a job of one rank, " +
		"put `env -u OMPI_MCA_ess_singleton_server -u PMIX_NAMESPACE` before the program"
}
