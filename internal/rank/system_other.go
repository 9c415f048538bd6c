//go:build !linux || portable

package rank

import "runtime"

// components are in order of preference. The others need Linux.
var components = []*component{&selfComponent, &tcpComponent}

func (s *site) cores() int { return runtime.NumCPU() }
