//go:build linux && !race

package rank_test

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"runtime"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/startup/pmi"
)

// rankVariable makes the test binary a rank, since a process can call Init only once.
const rankVariable = "SCALE_TEST_RANK"

func TestMain(m *testing.M) {
	if os.Getenv(rankVariable) == "" {
		os.Exit(m.Run())
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	mpi.Main(func(context.Context, *mpi.Comm) error {
		runtime.ReadMemStats(&after)
		descriptors, err := os.ReadDir("/proc/self/fd")
		fmt.Println(after.TotalAlloc-before.TotalAlloc, len(descriptors))
		return err
	})
}

// One real rank goes through Init and Finalize, in a job whose other ranks are simulated.
func TestInitUpTo100000Ranks(t *testing.T) {
	const small, large, perHost = 1_000, 100_000, 50
	// The tables that have an entry for every rank of the job, and the bytes of one.
	const hosts, worldRanks, pmlPeers = 8, 4, 8
	for seed, mapping := range []func(size int) string{
		func(size int) string { return fmt.Sprintf("(vector,(0,%d,%d))", size/perHost, perHost) }, // by slot
		func(size int) string { return fmt.Sprintf("(vector,(0,%d,1))", size/perHost) },           // by node
	} {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		few := initCostOf(t, 1+random.IntN(small-1), small, mapping(small))
		many := initCostOf(t, 1+random.IntN(large-1), large, mapping(large))
		t.Logf("%s: %+v on %d ranks, and %+v on %d", mapping(large), few, small, many, large)
		if many.requests != few.requests || many.descriptors != few.descriptors {
			t.Errorf("Init's requests or descriptors grow, from %+v to %+v", few, many)
		}
		if got, want := (many.allocated-few.allocated)/(large-small), hosts+worldRanks+pmlPeers; got > want {
			t.Errorf("Init allocates %d bytes for each rank of the job, want at most %d", got, want)
		}
	}
}

type initCost struct {
	allocated   int // bytes, garbage included
	descriptors int
	requests    int // to the launcher, until the rank ends
}

// initCostOf runs one rank, which must not be rank 0, and returns what its Init cost. The rank's
// PMI server believes that the job has one rank, so barriers open at once.
func initCostOf(t *testing.T, rank, size int, mapping string) (cost initCost) {
	server := pmi.NewServer([]int{0}, []int{0}, noEvents{})
	publishJobInfo(t, server, mapping)

	fds, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	must(t, err)
	ours, theirs := os.NewFile(uintptr(fds[0]), "launcher"), os.NewFile(uintptr(fds[1]), "rank")
	defer func() { _ = ours.Close() }()
	var output, requests bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe")
	cmd.Env = []string{
		rankVariable + "=1", "PMI_FD=3", fmt.Sprint("PMI_RANK=", rank), fmt.Sprint("PMI_SIZE=", size),
		"GORUN_MCA_btl_tcp_if_include=lo",
	}
	cmd.ExtraFiles, cmd.Stdout, cmd.Stderr = []*os.File{theirs}, &output, os.Stderr
	must(t, cmd.Start())
	must(t, theirs.Close())
	must(t, server.Serve(0, struct {
		io.Reader
		io.Writer
	}{io.TeeReader(ours, &requests), ours}))
	must(t, cmd.Wait())

	_, err = fmt.Fscan(&output, &cost.allocated, &cost.descriptors)
	must(t, err)
	cost.requests = bytes.Count(requests.Bytes(), []byte("\n"))
	return cost
}

// publishJobInfo stands in for rank 0: it stores the job info in the format of package bootstrap.
func publishJobInfo(t *testing.T, server *pmi.Server, mapping string) {
	near, far := net.Pipe()
	go func() { _ = server.Serve(0, far) }() // the client reports a failure
	client, err := pmi.Connect(t.Context(), near, "the test")
	must(t, err)
	t.Cleanup(client.Close)
	info := fmt.Appendf([]byte{1}, "%032x%s", os.Getpid(), mapping) // the secret names the rank's socket
	must(t, client.Put(t.Context(), "gorun-roster.0.0", "."+base64.RawURLEncoding.EncodeToString(info)))
}

type noEvents struct{}

func (noEvents) Initialized(int)          {}
func (noEvents) Finalized(int)            {}
func (noEvents) Aborted(int, int, string) {}
func (noEvents) PeerFailed(int, int)      {}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
