//go:build system

package system

import (
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// startByVariables starts a rank on each host with no launcher, the last rank first. Environment
// variables tell each rank its number and rank 0's address.
func startByVariables(t *testing.T, hosts []*testbed.Host, env []string, program string, args ...string) []*testbed.Process {
	t.Helper()
	ranks := make([]*testbed.Process, len(hosts))
	for rank, host := range slices.Backward(hosts) {
		cmd := host.Command(program, args...)
		cmd.Env = append(cmd.Env, fmt.Sprint("GORUN_RANK=", rank), fmt.Sprint("GORUN_SIZE=", len(hosts)),
			"GORUN_ADDRESS=a:7400", "GORUN_SECRET=0123456789abcdef")
		cmd.Env = append(cmd.Env, env...)
		ranks[rank] = testbed.Start(t, cmd)
	}
	return ranks
}

func TestNoLauncher(t *testing.T) {
	t.Parallel()
	c, ring := testbed.NewCluster(t), testbed.Build(t, ringPackage)
	for _, address := range []string{"a:7400", "[" + c.A.IPv6 + "]:7400"} {
		var output strings.Builder
		for _, rank := range startByVariables(t, []*testbed.Host{c.A, c.B, c.C, c.B}, []string{"GORUN_ADDRESS=" + address}, ring) {
			r := rank.Wait()
			output.WriteString(r.Stdout)
			if r.Code != 0 {
				t.Error(r)
			}
		}
		wantRing(t, output.String(), 4)
	}
	for how, want := range map[string]string{
		"abort": "rank 2 aborted the job with code 7",
		"fail":  "out of cheese",
		"die":   "rank 2 ended without finalizing",
	} {
		ranks := startByVariables(t, c.Hosts, nil, ring, how)
		ranks[2].Wait()
		for _, rank := range ranks[:2] {
			wantFailureSaying(t, rank.Wait(), want)
		}
	}
}

func TestNoLauncherRankZeroDies(t *testing.T) {
	t.Parallel()
	c := testbed.NewCluster(t)
	ranks := startByVariables(t, c.Hosts, nil, testbed.Build(t, ringPackage), "wait")
	for _, rank := range ranks {
		rank.AwaitOutput("joined", 1)
	}
	ranks[0].Signal(syscall.SIGKILL)
	for _, rank := range ranks[1:] {
		wantFailureSaying(t, rank.Wait(), "lost the connection to rank 0")
	}
}

func TestNoLauncherHostVanishes(t *testing.T) {
	t.Parallel()
	c := testbed.NewCluster(t)
	ranks := startByVariables(t, c.Hosts, []string{"GORUN_MCA_bootstrap_timeout=3s"}, testbed.Build(t, ringPackage), "wait")
	for _, rank := range ranks {
		rank.AwaitOutput("joined", 1)
	}
	c.C.Isolate()
	for rank, want := range []string{"lost touch with rank 2", "lost touch with rank 2", "lost the connection to rank 0"} {
		wantFailureSaying(t, ranks[rank].Wait(), want)
	}
}

func TestNoLauncherBehindFirewall(t *testing.T) {
	t.Parallel()
	c := testbed.NewCluster(t)
	c.A.Filter("ip saddr " + c.C.IPv4 + " drop")
	ranks := startByVariables(t, c.Hosts, []string{"GORUN_MCA_bootstrap_timeout=3s"}, testbed.Build(t, ringPackage))
	for _, rank := range ranks {
		wantFailureSaying(t, rank.Wait(), "rank 2 did not reach rank 0 at a:7400 within 3s")
	}
}
