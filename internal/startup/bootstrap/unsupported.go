package bootstrap

import "fmt"

// unsupportedLaunchers start processes without giving them a PMI-1 descriptor. Each is recognized
// by a variable that it sets for those processes only, and not in a batch script. The first match
// counts, so a launcher that runs on top of another comes before it.
var unsupportedLaunchers = []struct {
	variable string
	isSize   bool // the variable holds the number of processes
	name     string
	remedy   string
}{
	{"OMPI_COMM_WORLD_SIZE", true, "Open MPI's mpirun", "use gorun in its place: it takes -n, -H, --hostfile and -x too"},
	{"MV2_COMM_WORLD_SIZE", true, "MVAPICH's mpirun_rsh", "use its mpiexec, or gorun"},
	{"PMI_PORT", false, "an mpiexec that offers PMI on a port", "leave out -pmi-port, or use gorun"},
	{"SLURM_STEP_NUM_TASKS", true, "srun without --mpi=pmi2", "use srun --mpi=pmi2"},
	{"PMI_SIZE", true, "a launcher that left no PMI_FD", "use gorun, or have wrappers pass PMI_FD on"},
	{"PMIX_RANK", false, "a launcher that speaks only PMIx", "use gorun"},
	{"PALS_RANKID", false, "HPE's PALS", "use gorun"},
}

// checkUnsupportedLauncher returns an error if one of unsupportedLaunchers seems to have started
// this process as one of several. The processes were meant to form a job, and would otherwise each
// run silently as a job of one.
func (e environment) checkUnsupportedLauncher() error {
	for _, l := range unsupportedLaunchers {
		switch value := e.get(l.variable); {
		case value == "":
		case l.isSize && value == "1":
			return nil
		default:
			return fmt.Errorf("this program was started by %s (%s=%.40s), through which it cannot find the other ranks: %s. "+
				"To run each process as a job of one rank, set %s=%s", l.name, l.variable, value, l.remedy, launcherVariable, noLauncher)
		}
	}
	return nil
}
