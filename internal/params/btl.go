package params

import (
	"slices"
	"strings"
)

// transports are the names that BTL takes, best first. Each is a component in package rank.
var transports = []string{"self", "sm", "rdma", "tcp"}

// BTL lists the transports that a job may use.
var BTL = declare(Info{
	Name:    "btl",
	Default: "",
	Accepts: "a comma-separated list out of " + strings.Join(transports, ", ") + ", or ^ and such a list",
	Help:    "Transports to use, or after ^ to avoid; empty allows all. A rank can always send to itself.",
}, parseTransports)

// parseTransports returns the transports that a value of BTL allows: those named, all but those
// named after a ^, or all if none is named.
func parseTransports(text string) ([]string, bool) {
	text, avoid := strings.CutPrefix(text, "^")
	named, ok := parseSubset(text, transports)
	if !avoid && len(named) > 0 {
		return named, ok
	}
	return slices.DeleteFunc(slices.Clone(transports), func(name string) bool { return slices.Contains(named, name) }), ok
}

// AsksFor reports whether the user has named a transport in BTL, and has not merely left it
// allowed.
func AsksFor(s Settings, transport string) bool {
	text := s.Text(BTL.Info)
	return !strings.HasPrefix(text, "^") && slices.Contains(splitList(strings.ToLower(text)), transport)
}

// BTLVerbose makes the choice of transports visible.
var BTLVerbose = boolean("btl_base_verbose", false, "Each rank prints which transport it takes to each peer.")

// PretendHosts lets one machine stand in for several.
var PretendHosts = integer("btl_pretend_hosts", 1, 1, 1<<20,
	"Assigns each host's ranks round-robin to this many pretend hosts, which share no memory, to try a job's multi-host paths on one machine.")
