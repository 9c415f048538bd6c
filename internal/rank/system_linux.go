//go:build !portable

package rank

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// components are in order of preference.
var components = []*component{&selfComponent, &smComponent, &rdmaComponent, &tcpComponent}

// cores counts those that the host's ranks have between them. A rank that is
// bound to one core sees only its own, so it asks what its launcher has.
func (s *site) cores() int {
	var set unix.CPUSet
	if s.LauncherPID == 0 || unix.SchedGetaffinity(s.LauncherPID, &set) != nil {
		return runtime.NumCPU()
	}
	return max(set.Count(), runtime.NumCPU())
}
