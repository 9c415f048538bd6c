package sm

import "github.com/gorun-mpi/mpi/btl"

var _ btl.Attendance = (*transport)(nil) //nolint:staticcheck // released programs may assert this type

// Doze is the former name of RequestWake.
func (t *transport) Doze() bool { return t.RequestWake() }

// Nudge is the former name of WakePeers.
func (t *transport) Nudge() { t.WakePeers() }
