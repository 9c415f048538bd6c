//go:build system

package system

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/gorun-mpi/mpi/test/system/internal/testbed"
)

// A tcpCluster is a cluster with a second network, eth1, for a test to tamper with
// while ssh carries on over eth0.
type tcpCluster struct {
	*testbed.Cluster
	t    *testing.T
	gate string // a file's path; as a step of the traffic program, it blocks until openGate
}

func newTCPCluster(t *testing.T, addresses ...string) *tcpCluster {
	t.Parallel()
	f := &tcpCluster{testbed.NewCluster(t), t, filepath.Join(t.TempDir(), "gate")}
	f.AddNetwork(addresses...)
	f.StartSSH()
	return f
}

const secondNetworkV4 = "198.51.100.%d/24"

// start runs the traffic program from host a.
func (f *tcpCluster) start(flags string, steps ...string) *testbed.Process {
	f.t.Helper()
	args := slices.Concat(strings.Fields(flags), []string{testbed.Build(f.t, "./test/system/testdata/traffic")}, steps)
	return testbed.Start(f.t, f.A.Command(testbed.Gorun(f.t), args...))
}

// openGate creates the gate file, which lets the ranks go on to their next step.
func (f *tcpCluster) openGate() {
	f.t.Helper()
	if err := os.WriteFile(f.gate, nil, 0o600); err != nil {
		f.t.Fatal(err)
	}
}

func (f *tcpCluster) wantSuccess(job *testbed.Process) testbed.Result {
	f.t.Helper()
	r := job.Wait()
	if r.Code != 0 {
		f.t.Fatal(r)
	}
	return r
}

// wantFailure checks that the job fails between earliest and latest from now, and that its standard
// error matches each pattern.
func (f *tcpCluster) wantFailure(job *testbed.Process, earliest, latest time.Duration, patterns ...string) {
	f.t.Helper()
	const slack = 10 * time.Second // for ending the job on a busy machine, and well short of the default timeouts
	start := time.Now()
	r := job.Wait()
	if took := time.Since(start); r.Code == 0 || took < earliest || took > latest+slack {
		f.t.Errorf("after %v: %v", took, r)
	}
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(r.Stderr) {
			f.t.Errorf("no %q in %v", pattern, r)
		}
	}
}

// trafficSockets lists the local addresses of the ranks' sockets in a state.
func trafficSockets(h *testbed.Host, state string) []string {
	return strings.Fields(h.Shell(`ss -Htnp state "$1" | awk '/"traffic"/ { print $3 }' | sort`, state))
}

func TestTCPMixesWithSharedMemory(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	r := f.wantSuccess(f.start("-v -H a:2,b:2,c", "exchange"))
	if want := "rank 2: tcp to 0-1, self to 2, sm to 3, tcp to 4"; !strings.Contains(r.Stderr, want) {
		t.Errorf("no %q in %v", want, r)
	}
	f.wantSuccess(f.start("--btl tcp -H a:2,b:2", "exchange"))
	f.wantFailure(f.start("--btl sm -H a,b", "greet"), 0, time.Minute, "no transport that reaches it")
}

func TestTCPHeatIsTheSameOnThreeHosts(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	var pictures []string
	for _, hosts := range []string{"a:4", "a:2,b,c"} {
		cmd := f.A.Command(testbed.Gorun(t), "-H", hosts, testbed.Build(t, "./examples/heat"), "-steps", "200")
		cmd.Dir = t.TempDir()
		testbed.MustRun(t, cmd)
		picture, err := os.ReadFile(filepath.Join(cmd.Dir, "heat.png"))
		if err != nil {
			t.Fatal(err)
		}
		pictures = append(pictures, string(picture))
	}
	if pictures[0] != pictures[1] {
		t.Error("the pictures differ")
	}
}

func TestTCPKeepsToTheChosenInterfaces(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4, "2001:db8:1::%d/64")
	for flags, want := range map[string]string{
		"--mca btl_tcp_if_include 2001:db8:1::/64":             "[2001:db8:1::2]:",
		"--mca btl_tcp_if_exclude eth0,2001:db8::/32":          "198.51.100.2:",
		"--mca btl_tcp_if_include 192.0.2.0/24,no-such-device": "192.0.2.2:",
	} {
		f.gate += "+"
		job := f.start(flags+" -H a,b,c", "exchange", f.gate)
		job.AwaitOutput("is process", 3)
		sockets := append(trafficSockets(f.B, "listening"), trafficSockets(f.B, "established")...)
		if len(sockets) != 3 || slices.ContainsFunc(sockets, func(s string) bool { return !strings.HasPrefix(s, want) }) {
			t.Errorf("%s: rank 1 has %v, want a listener and two connections at %s", flags, sockets, want)
		}
		f.openGate()
		f.wantSuccess(job)
	}
	f.wantFailure(f.start("--mca btl_tcp_if_include ib0 -H a,b", "greet"), 0, time.Minute, `btl_tcp_if_include is "ib0".*eth1 \(198.51.100.\d/24\)`)
}

func TestTCPOnOneHostKeepsToLoopback(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	for flags, want := range map[string]string{"-n 2": `^$`, "-n 2 --btl tcp --mca btl_tcp_if_include eth1": `^(127\.0\.0\.1:\d+ ?){2}$`} {
		f.gate += "+"
		job := f.start(flags, "greet", f.gate)
		job.AwaitOutput("is process", 2)
		listening := f.A.Shell(`ss -Hltunp | awk '!/"sshd"/ { print $5 }'`)
		if !regexp.MustCompile(want).MatchString(strings.Join(strings.Fields(listening), " ")) {
			t.Errorf("%s listens on %q", flags, listening)
		}
		f.openGate()
		f.wantSuccess(job)
	}
}

// Every host has docker0's address, where ranks of this very job listen on the same
// ports, and a network on a shared subnet that swallows packets. Only IPv6, which
// comes last, gets through.
func TestTCPPassesOverDecoyAddresses(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	for _, h := range f.Hosts {
		h.Shell(`ip link add docker0 up type bridge; ip address add 172.17.0.1/16 dev docker0`)
		h.Filter("iifname eth1 drop", "iifname eth0 meta nfproto ipv4 tcp dport 7000-7001 reject with tcp reset")
	}
	const flags = "--mca btl_tcp_port_min_v4 7000 --mca btl_tcp_port_range_v4 2 -H a:2,b:2,c"
	f.wantSuccess(f.start(flags, "exchange"))
	f.wantFailure(f.start(flags+" --mca btl_tcp_if_exclude ::/0 --mca btl_tcp_connect_timeout 2s", "greet"), 2*time.Second, time.Minute,
		`ErrPeerFailed: `, `rank \d cannot reach rank \d: tried `, `192\.0\.2\.\d:700\d: connection refused`,
		`198\.51\.100\.\d:700\d: no answer`, `172\.17\.0\.1:700\d: the connection reached the wrong rank`)
}

func TestTCPThroughAFirewall(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	f.A.Filter("iifname eth1 tcp flags syn / syn,ack tcp dport != 7000-7001 drop")
	f.B.Filter("iifname eth1 tcp flags syn / syn,ack tcp dport != 7000-7001 drop")
	const flags = "--mca btl_tcp_if_include eth1 -H a:2,b:2 "
	f.wantSuccess(f.start(flags+"--mca btl_tcp_port_min_v4 7000 --mca btl_tcp_port_range_v4 2", "exchange"))
	f.wantFailure(f.start(flags+"--mca btl_tcp_port_min_v4 7000 --mca btl_tcp_port_range_v4 1", "greet"), 0, time.Minute, "raise btl_tcp_port_range_v4")

	job := f.start(flags+"--mca btl_tcp_connect_timeout 2s", f.gate, "greet")
	job.AwaitOutput("is process", 4)
	f.openGate()
	f.wantFailure(job, 2*time.Second, 2*time.Second, `rank \d cannot reach rank \d: tried 198\.51\.100\.\d:\d+: no answer`)

	f.A.Filter() // now calls get through in one direction
	f.wantSuccess(f.start(flags, "exchange"))
}

func TestTCPStripesOverTwoInterfaces(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	second := f.AddNetwork("203.0.113.%d/24")
	f.wantSuccess(f.start("--mca btl_tcp_if_exclude eth0 --mca btl_tcp_links 2 -H a,b", "greet", "exchange", "exchange", "exchange"))
	for _, device := range []string{"eth1", second} {
		text := f.B.Shell(`sed -n "s/^ *$1: *//p" /proc/net/dev`, device)
		if received, _ := strconv.Atoi(strings.Fields(text)[0]); received < 2<<20 {
			t.Errorf("%s carried %d bytes of 33 MiB", device, received)
		}
	}
}

// shortPeerTimeout are the flags of a job on eth1 whose ranks give up on a silent peer after 4 s.
const shortPeerTimeout = "--mca btl_tcp_if_include eth1 --mca btl_tcp_peer_timeout 4s -H a,b"

func TestTCPNoticesACutLink(t *testing.T) {
	for name, step := range map[string]string{"idle": "listen", "sending": "exchange"} {
		t.Run(name, func(t *testing.T) {
			f := newTCPCluster(t, secondNetworkV4)
			job := f.start(shortPeerTimeout, "exchange", f.gate, step)
			job.AwaitOutput("is process", 2)
			f.A.Filter("iifname eth1 drop")
			f.B.Filter("iifname eth1 drop")
			f.openGate()
			f.wantFailure(job, 0, 4*time.Second, `ErrPeerFailed: .*connection to rank \d at 198\.51\.100\.\d:\d+ went silent`)
		})
	}
}

// stopUnderFlood stops rank 1, and returns once rank 0 has filled rank 1's TCP window.
func (f *tcpCluster) stopUnderFlood() (job *testbed.Process, pid int) {
	f.t.Helper()
	f.B.Shell(`echo 4096 16384 16384 >/proc/sys/net/ipv4/tcp_rmem`) // less than rank 0's credit
	job = f.start(shortPeerTimeout, "greet", "flood", f.gate, "flood", "exchange")
	job.AwaitOutput("is process", 2)
	_, rest, _ := strings.Cut(job.Output(), "rank 1 is process ")
	if _, err := fmt.Sscan(rest, &pid); err != nil {
		f.t.Fatal(err)
	}
	f.B.Shell(`kill -STOP "$1"`, strconv.Itoa(pid))
	f.openGate()
	testbed.Await(f.t, "a zero window", func() bool { return strings.Contains(f.A.Shell("ss -Htno"), "persist") })
	return job, pid
}

func TestTCPWaitsForAStoppedRank(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	job, pid := f.stopUnderFlood()
	time.Sleep(15 * time.Second) // until window probes have backed off to more than the timeout
	if err := syscall.Kill(pid, syscall.SIGCONT); err != nil {
		t.Fatalf("%v: %v", err, job.Wait())
	}
	f.wantSuccess(job)
}

func TestTCPNoticesACutBehindAZeroWindow(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	job, _ := f.stopUnderFlood()
	f.A.Filter("iifname eth1 drop")
	f.wantFailure(job, 0, 4*time.Second, `ErrPeerFailed: .*went silent`)
}

func TestTCPWaitsForRanksThatMakeNoCall(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	job := f.start(shortPeerTimeout, "greet", f.gate, "exchange")
	job.AwaitOutput("is process", 2)
	time.Sleep(9 * time.Second)
	f.openGate()
	f.wantSuccess(job)
}

func TestTCPIgnoresForeignConnections(t *testing.T) {
	f := newTCPCluster(t, secondNetworkV4)
	const flags = "--mca btl_tcp_if_include eth1 --mca btl_tcp_port_min_v4 7000 --mca btl_tcp_port_range_v4 1 -H a,b"
	job := f.start(flags, f.gate, "exchange")
	job.AwaitOutput("is process", 2)
	foreign := testbed.Start(t, f.C.Command("bash", "-ec", `
		for host in 198.51.100.{1,2}; do
			for _ in {1..100}; do exec {silent}<>/dev/tcp/$host/7000; done
			echo 'GET / HTTP/1.0' >/dev/tcp/$host/7000
		done
		echo connected; exec sleep infinity`))
	foreign.AwaitOutput("connected", 1)
	f.openGate()
	f.wantSuccess(job)
}
