package rank

import (
	"fmt"
	"strings"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/pml"
)

// pmlConfig fills in all but the transports.
func pmlConfig(size int, settings params.Settings) pml.Config {
	protocols := map[string]pml.Protocol{"auto": pml.Auto, "get": pml.Get, "put": pml.Put, "send": pml.Send}
	return pml.Config{
		Size:            size,
		UnexpectedLimit: params.PMLUnexpectedLimit.In(settings),
		Protocol:        protocols[params.PMLProtocol.In(settings)],
		RetriesLimit:    params.PMLRetriesLimit.In(settings),
		Faults:          faults(settings),
		Synchronous:     params.PMLSynchronous.In(settings),
	}
}

func faults(settings params.Settings) pml.Faults {
	f := pml.Faults{Every: params.PMLInjectEvery.In(settings)}
	calls := map[string]*error{"register": &f.Register, "get": &f.Get, "put": &f.Put}
	answers := map[string]error{"unavailable": btl.ErrUnavailable, "busy": btl.ErrBusy}
	for _, fault := range params.PMLInject.In(settings) {
		call, answer, _ := strings.Cut(fault, "_")
		*calls[call] = answers[answer]
	}
	return f
}

func tuning(settings params.Settings) coll.Tuning {
	forced := func(p params.Param[string]) string { return strings.TrimPrefix(p.In(settings), "auto") }
	return coll.Tuning{
		Bcast: forced(params.CollBcast), Gather: forced(params.CollGather), Scatter: forced(params.CollScatter),
		Allgather: forced(params.CollAllgather), Alltoall: forced(params.CollAlltoall),
		Reduce: forced(params.CollReduce), Allreduce: forced(params.CollAllreduce),
		Segment: params.CollSegment.In(settings), Hierarchy: params.CollHierarchy.In(settings), CheckFirst: params.CollCheckFirst.In(settings),
	}
}

func describeCounters(u pml.Usage) string {
	by := u.Total().Received
	return fmt.Sprintf("received bytes: eager %d, get %d, put %d, send %d; fallbacks: to put %d, to send %d; retries %d; unexpected peak %d",
		by[pml.Eager].Bytes, by[pml.Get].Bytes, by[pml.Put].Bytes, by[pml.Send].Bytes,
		u.GetsUnavailable, u.PutsUnavailable+u.RetriesExhausted, u.Retries, u.UnexpectedPeakBytes)
}
