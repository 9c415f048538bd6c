package rank

import (
	"strings"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/pml"
)

// pmlConfig returns the PML's configuration as far as the parameters decide it. The caller adds
// the transports and the hooks.
func pmlConfig(size int, settings params.Settings) pml.Config {
	protocols := map[string]pml.Protocol{"auto": pml.Auto, "get": pml.Get, "put": pml.Put, "send": pml.Send}
	return pml.Config{
		Size:            size,
		UnexpectedLimit: params.PMLUnexpectedLimit.In(settings),
		Protocol:        protocols[params.PMLProtocol.In(settings)],
		RetriesLimit:    params.PMLRetriesLimit.In(settings),
		Faults:          injectedFaults(settings),
		Synchronous:     params.PMLSynchronous.In(settings),
	}
}

// injectedFaults translates pml_inject, whose words have the form CALL_ERROR, such as get_busy.
func injectedFaults(settings params.Settings) pml.Faults {
	f := pml.Faults{Every: params.PMLInjectEvery.In(settings)}
	calls := map[string]*error{"register": &f.Register, "get": &f.Get, "put": &f.Put}
	answers := map[string]error{"unavailable": btl.ErrUnavailable, "busy": btl.ErrBusy}
	for _, fault := range params.PMLInject.In(settings) {
		call, answer, _ := strings.Cut(fault, "_")
		*calls[call] = answers[answer]
	}
	return f
}

// collTuning returns the collectives' parameters. An algorithm of "auto" becomes the empty string.
func collTuning(settings params.Settings) coll.Tuning {
	forced := func(p params.Param[string]) string { return strings.TrimPrefix(p.In(settings), "auto") }
	return coll.Tuning{
		Bcast: forced(params.CollBcast), Gather: forced(params.CollGather), Scatter: forced(params.CollScatter),
		Allgather: forced(params.CollAllgather), Alltoall: forced(params.CollAlltoall),
		Reduce: forced(params.CollReduce), Allreduce: forced(params.CollAllreduce),
		RingPieceBytes: params.CollSegment.In(settings), Hierarchy: params.CollHierarchy.In(settings), CheckFirst: params.CollCheckFirst.In(settings),
	}
}

// pretendHosts applies btl_pretend_hosts to each rank's real host: it splits every host into that
// many, and assigns ranks to them by rank modulo that number. If the parameter is 1, it returns
// hosts itself.
func pretendHosts(hosts []int, settings params.Settings) []int {
	each := params.PretendHosts.In(settings)
	if each == 1 {
		return hosts
	}
	pretended := make([]int, len(hosts))
	for rank, host := range hosts {
		pretended[rank] = host*each + rank%each
	}
	return pretended
}
