package agent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gorun-mpi/mpi/internal/cpulimit"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// defaultProcs returns the default GOMAXPROCS of each rank: its share of the CPUs that it is bound
// to, or else of the agent's, within the agent's quota.
func defaultProcs(agent cpulimit.Limits, ranks []agentproto.Rank) []int {
	limits := slices.Repeat([]cpulimit.Limits{agent}, len(ranks))
	for i, r := range ranks {
		if len(r.CPUs) > 0 {
			limits[i] = agent.BoundTo(r.CPUs)
		}
	}
	procs := make([]int, len(ranks))
	for i, share := range cpulimit.Divide(limits) {
		procs[i] = max(share.CPUs, cpulimit.MinProcs)
	}
	return procs
}

// environment returns the variables of the rank with the given local rank and PMI descriptor.
// GOMAXPROCS comes first, so that the user's setting overrides it.
func (s *spawner) environment(c command, local, pmiFD int) []string {
	rank, localRank, localSize := strconv.Itoa(s.plan.Ranks[local].Rank), strconv.Itoa(local), strconv.Itoa(len(s.plan.Ranks))
	return dedupEnv(slices.Concat([]string{"GOMAXPROCS=" + strconv.Itoa(s.procs[local])}, s.guardAgainstOpenMPI(c.env), []string{
		"PMI_FD=" + strconv.Itoa(pmiFD),
		"PMI_RANK=" + rank,
		"PMI_SIZE=" + strconv.Itoa(s.plan.Size),
		"GORUN_LOCAL_RANK=" + localRank,
		"GORUN_LOCAL_SIZE=" + localSize,
		// Wrapper scripts for other launchers read these, most often to pick a GPU. There is no
		// OMPI_COMM_WORLD_SIZE, from which a rank's child would conclude that Open MPI had started it.
		"OMPI_COMM_WORLD_RANK=" + rank,
		"OMPI_COMM_WORLD_LOCAL_RANK=" + localRank,
		"OMPI_COMM_WORLD_LOCAL_SIZE=" + localSize,
		"MPI_LOCALRANKID=" + localRank,
		"MPI_LOCALNRANKS=" + localSize,
	}))
}

// guardAgainstOpenMPI returns env with the settings that keep Open MPI from running alone. In a job
// of one rank it may, so there env loses any that an enclosing job has set.
func (s *spawner) guardAgainstOpenMPI(env []string) []string {
	guards := pmi.OpenMPIGuards()
	if s.plan.Size > 1 {
		return append(guards, env...)
	}
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool { return slices.Contains(guards, setting) })
}

// dedupEnv returns env without the settings that a later setting of the same name overrides.
func dedupEnv(env []string) []string {
	seen := map[string]bool{}
	var kept []string
	for _, entry := range slices.Backward(env) {
		name, _, _ := strings.Cut(entry, "=")
		if !seen[name] {
			seen[name] = true
			kept = append(kept, entry)
		}
	}
	slices.Reverse(kept)
	return kept
}
