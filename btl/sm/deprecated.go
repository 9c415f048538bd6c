package sm

import "github.com/gorun-mpi/mpi/btl"

var _ btl.Attendance = (*transport)(nil) //nolint:staticcheck // released programs may assert this type

// Doze is RequestWake under the name that the released interface btl.Attendance gives it.
func (t *transport) Doze() bool { return t.RequestWake() }

// Nudge is WakePeers under the name that the released interface btl.Attendance gives it.
func (t *transport) Nudge() { t.WakePeers() }
