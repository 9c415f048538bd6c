//go:build !verbs

package rdma

import "errors"

// HasVerbs reports whether this program was built with the tag verbs.
const HasVerbs = false

var errNoVerbs = errors.New("this program was built without -tags verbs")

// Fabric describes the network that a port is on, or says why there is no such
// port. Two ranks can connect only if theirs are the same.
func Fabric(Port) (string, error) { return "", errNoVerbs }

func openVerbs(Config, int, func()) (provider, error) { return nil, errNoVerbs }
