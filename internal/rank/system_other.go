//go:build !linux || portable

package rank

import "runtime"

// components lists the transports in order of preference. Shared memory and RDMA need Linux.
var components = []*component{&selfComponent, &tcpComponent}

func (env *transportEnv) cores() int { return runtime.NumCPU() }
