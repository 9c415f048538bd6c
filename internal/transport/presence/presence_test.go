package presence

import (
	"fmt"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi/btl"
)

// released is a transport with the methods that the first release asked for.
type released struct {
	btl.Transport
	calls []string
}

func (r *released) SetWaiting(waiting bool) {
	r.calls = append(r.calls, fmt.Sprint("SetWaiting ", waiting))
}
func (r *released) Nudge() { r.calls = append(r.calls, "Nudge") }
func (r *released) Doze() bool {
	r.calls = append(r.calls, "Doze")
	return true
}

func TestAReleasedTransportStillReports(t *testing.T) {
	transport := &released{}
	reporter := ReporterOf(transport)
	reporter.SetWaiting(true)
	granted := reporter.RequestWake()
	reporter.WakePeers()
	if want := []string{"SetWaiting true", "Doze", "Nudge"}; !granted || !slices.Equal(transport.calls, want) {
		t.Errorf("granted is %v, after the calls %q", granted, transport.calls)
	}
	if reporter := ReporterOf(struct{ btl.Transport }{transport}); reporter != nil {
		t.Errorf("a transport without the methods has the reporter %v", reporter)
	}
}
