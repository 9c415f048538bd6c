package rank

import (
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/gorun-mpi/mpi/btl"
	"github.com/gorun-mpi/mpi/btl/sm"
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/mpool"
)

// smComponent is the shared-memory transport, which reaches the ranks of this host.
var smComponent = component{
	name: "sm", open: openSM, describe: describeSM,
	reaches: func(env *transportEnv, peer int, _ bool) bool { return env.sharesHost(peer) },
}

// smLayout computes the size and contents of a rank's shared-memory file, on a host with the given
// number of ranks.
//
// The parameters have Open MPI's names. btl_sm_max_send_size is the size of a block, which mpool
// and btl.Limits call a fragment, and btl_sm_queue_depth is the number of slots in a ring.
// btl_sm_eager_limit is the longest eager message, which may take several frames: it becomes
// Config.Pipelined. The layout's EagerLimit is that of a single frame, and so at most one block.
func smLayout(settings params.Settings, ranks int) (mpool.Layout, error) {
	fragment := params.SMFragmentSize.In(settings)
	needs := sm.Needs(sm.Sizes{
		Ranks: ranks, EagerLimit: min(params.SMEagerLimit.In(settings), fragment), FragmentSize: fragment,
		QueueDepth: params.SMQueueDepth.In(settings), PipelineDepth: params.SMPipelineDepth.In(settings),
	})
	return mpool.Plan(needs, mpool.Budget{Size: params.MpoolSize.In(settings), Max: params.MpoolMaxSize.In(settings)})
}

// smSplitMin returns the length from which sender and receiver each have the kernel copy half of a
// message, or 0 for never. Where the kernel copies fast, the default is the length at which source
// and destination together no longer fit in a core's cache, so that a second copy is no longer
// cheap.
func smSplitMin(settings params.Settings) int {
	if set := params.SMSplitMin.In(settings); set != 0 || !cpu.CrossMemoryCopyIsFast() {
		return set
	}
	l2, _ := cpu.Caches()
	return l2 / 2
}

func openSM(env *transportEnv) (btl.Transport, error) {
	ranks := env.ranksWhere(env.sharesHost)
	layout, err := smLayout(env.settings, len(ranks))
	if err != nil {
		return nil, err
	}
	env.memoryUse.pool = layout.Size
	return sm.New(sm.Config{
		Rank: env.Rank, Size: env.Size, Secret: env.Secret, Ranks: ranks, Layout: layout, Heap: env.heap,
		Pipelined: params.SMEagerLimit.In(env.settings), SplitMin: smSplitMin(env.settings),
		SingleCopy: params.SMSingleCopy.In(env.settings) == "cma", Launcher: env.LauncherPID,
	}, env.wake)
}

func describeSM(w io.Writer, settings params.Settings, ranks int) error {
	layout, err := smLayout(settings, ranks)
	if err != nil {
		return err
	}
	file, err := mpool.Create(layout.Size)
	if err != nil {
		_, err = fmt.Fprintln(w, "not usable:", err)
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	fmt.Fprintf(w, "usable, between ranks on one host. With %d of them, each one's file holds:\n", ranks)
	table := tabwriter.NewWriter(w, 0, 0, 1, ' ', tabwriter.AlignRight)
	for _, term := range layout.Terms() {
		fmt.Fprintf(table, "\t       %s\t %d\t x\t %d B\t =\t %d B\t\n", term.Name, term.Count, term.Bytes, term.Count*term.Bytes)
	}
	fmt.Fprintf(table, "\ttotal\t\t\t\t\t %d B\t (%s)\n", layout.Size, params.FormatSize(layout.Size))
	return table.Flush()
}
