//go:build !portable

package rank

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// components lists the transports in order of preference: a peer is reached by the first that can
// reach it.
var components = []*component{&selfComponent, &smComponent, &rdmaComponent, &tcpComponent}

// cores counts the cores that the host's ranks have between them. A rank that is bound to one core
// sees only that core, so cores also reads the affinity mask of the launcher.
func (env *transportEnv) cores() int {
	var set unix.CPUSet
	if env.LauncherPID == 0 || unix.SchedGetaffinity(env.LauncherPID, &set) != nil {
		return runtime.NumCPU()
	}
	return max(set.Count(), runtime.NumCPU())
}
