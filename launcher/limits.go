package launcher

import (
	"cmp"
	"os"

	"github.com/gorun-mpi/mpi/internal/diag/limits"
	"github.com/gorun-mpi/mpi/launcher/internal/agentproto"
)

// descriptors is enough for gorun, and for an agent here, which inherits its limit.
func (p *placement) descriptors() int { return 3*(len(p.hosts)+len(p.hosts[0].ranks)) + 64 }

// noteCrash looks in a rank's standard error for the last words of Go's runtime.
func (h *host) noteCrash(f agentproto.Frame) {
	if shortage := limits.ExplainCrash(f.Data); shortage != "" {
		h.job.post(func() { h.job.ledger.crash(f.Index, shortage) })
	}
}

// A crashWatcher does the same for an agent's standard error, as it passes that on.
type crashWatcher struct {
	recent   []byte // the runtime writes a line in pieces
	shortage string
}

func (w *crashWatcher) Write(p []byte) (int, error) {
	const longestLine = 256
	w.recent = append(w.recent[max(len(w.recent)-longestLine, 0):], p...)
	w.shortage = cmp.Or(w.shortage, limits.ExplainCrash(w.recent))
	_, _ = os.Stderr.Write(p) // the agent must not die of a closed one
	return len(p), nil
}
