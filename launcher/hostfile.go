package launcher

import (
	"io"

	"github.com/gorun-mpi/mpi/launcher/internal/hostfile"
)

// MaxRanks is the most ranks that a job can have, and the most slots that a [Host] can have.
const MaxRanks = hostfile.MaxSlots

// ParseHostfile reads a hostfile, as gorun's --hostfile takes it, and returns a Host for
// each line that names one. Errors refer to the file by name.
func ParseHostfile(name string, r io.Reader) ([]Host, error) {
	return toHosts(hostfile.Parse(name, r))
}

// ParseHostList reads a list of hosts as gorun's --host takes it, such as "a:2,b".
func ParseHostList(list string) ([]Host, error) {
	return toHosts(hostfile.ParseList(list))
}

func toHosts(entries []hostfile.Entry, err error) ([]Host, error) {
	var hosts []Host
	for _, entry := range entries {
		hosts = append(hosts, Host(entry))
	}
	return hosts, err
}
