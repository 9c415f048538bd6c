// Package presence finds a transport's [btl.PresenceReporter], whether it was written
// against that interface or the deprecated one.
package presence

import "github.com/gorun-mpi/mpi/btl"

// ReporterOf returns the transport's reporter, or nil if it has none.
func ReporterOf(transport btl.Transport) btl.PresenceReporter {
	switch t := transport.(type) {
	case btl.PresenceReporter:
		return t
	case deprecatedReporter:
		return adapter{t}
	}
	return nil
}

type deprecatedReporter = btl.Attendance //nolint:staticcheck // transports that implement it must keep working

// An adapter gives the deprecated interface's methods their present names.
type adapter struct{ deprecatedReporter }

func (a adapter) RequestWake() bool { return a.Doze() }
func (a adapter) WakePeers()        { a.Nudge() }
