package binding

// These tests stand in for C, in a job of one rank. test/system has those with C programs and several ranks.

import (
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// noC is the Callbacks of a program that has none.
type noC struct{ Callbacks }

func (noC) Thread() uintptr       { return 1 }
func (noC) Environment() []string { return nil }
func (noC) FlushOutput()          {}
func (noC) FlushBeforeExit()      {}

func TestMain(m *testing.M) {
	Connect(new(State), 1, noC{})
	prepare("MPI_Init", 0, 0).must()
	prepare("MPI_Comm_set_errhandler", world, abi.ERRORS_RETURN).must()
	code := m.Run()
	prepare("MPI_Finalize").must()
	os.Exit(code)
}

const world = abi.COMM_WORLD

func prepare(name string, arguments ...int) *Call {
	c := &Call{function: int32(slices.IndexFunc(functions, func(f function) bool { return f.name == name }))}
	copy(c.arguments[:], arguments)
	return c
}

// run makes the call, and returns its error's class and text.
func (c *Call) run() addedCode {
	c.result = abi.SUCCESS
	Enter(c)
	found, _ := codes.lookUp(int(c.result))
	return found
}

func (c *Call) must() {
	if result := c.run(); result.class != abi.SUCCESS {
		panic(result.text)
	}
}

// vars are the program's variables. They are outside any stack, so their addresses hold.
var vars struct {
	in, out  [64]float64
	requests [2]handle
	statuses [2]status
	handle   handle
	counts   [1]int32
	zero     [1]int32
}

func ptr[T any](variable *T) int { return int(addressOfValue(variable)) }

func TestHotPathsAllocateNothing(t *testing.T) {
	if info, _ := debug.ReadBuildInfo(); slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		t.Skip("the race detector empties pools")
	}
	in, out := ptr(&vars.in), ptr(&vars.out)
	prepare("MPI_Win_create", in, 512, 8, abi.INFO_NULL, world, ptr(&vars.handle)).must()
	win := int(vars.handle)
	defer prepare("MPI_Win_free", ptr(&vars.handle)).must()
	for name, calls := range map[string][]*Call{
		"blocking": {
			prepare("MPI_Send", out, 8, abi.DOUBLE, 0, 1, world),
			prepare("MPI_Recv", in, 8, abi.DOUBLE, abi.ANY_SOURCE, 1, world, ptr(&vars.statuses)),
			prepare("MPI_Sendrecv", out, 8, abi.DOUBLE, 0, 1, in, 8, abi.DOUBLE, 0, 1, world, abi.STATUS_IGNORE),
		},
		"nonblocking": {
			prepare("MPI_Irecv", in, 8, abi.DOUBLE, 0, 1, world, ptr(&vars.requests[0])),
			prepare("MPI_Isend", out, 8, abi.DOUBLE, 0, 1, world, ptr(&vars.requests[1])),
			prepare("MPI_Waitall", 2, ptr(&vars.requests), ptr(&vars.statuses)),
			prepare("MPI_Ibarrier", world, ptr(&vars.requests)),
			prepare("MPI_Wait", ptr(&vars.requests), abi.STATUS_IGNORE),
		},
		"collectives": {
			prepare("MPI_Allreduce", out, in, 8, abi.DOUBLE, abi.SUM, world),
			prepare("MPI_Bcast", out, 8, abi.DOUBLE, 0, world),
			prepare("MPI_Alltoall", out, 8, abi.DOUBLE, in, 8, abi.DOUBLE, world),
			prepare("MPI_Allgatherv", out, 0, abi.DOUBLE, in, ptr(&vars.counts), ptr(&vars.zero), abi.DOUBLE, world),
		},
		"one-sided": {
			prepare("MPI_Put", out, 8, abi.DOUBLE, 0, 0, 8, abi.DOUBLE, win),
			prepare("MPI_Accumulate", out, 8, abi.DOUBLE, 0, 0, 8, abi.DOUBLE, abi.SUM, win),
			prepare("MPI_Win_flush", 0, win),
		},
	} {
		n := testing.AllocsPerRun(200, func() {
			for _, c := range calls {
				c.must()
			}
		})
		if n > 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}

func TestBadArgumentsAreNamed(t *testing.T) {
	in, out, result := ptr(&vars.in), ptr(&vars.out), ptr(&vars.handle)
	prepare("MPI_Type_contiguous", 2, abi.INT, result).must()
	uncommitted := int(vars.handle)
	for _, c := range []struct {
		call  *Call
		class int
		text  string
	}{
		{prepare("MPI_Send", out, 1, abi.INT, 1, 0, world), abi.ERR_RANK, "MPI_Send: invalid rank: there is no rank 1"},
		{prepare("MPI_Send", out, 1, abi.INT, 0, abi.ANY_TAG, world), abi.ERR_TAG, "only a receive takes MPI_ANY_TAG"},
		{prepare("MPI_Send", out, -1, abi.INT, 0, 0, world), abi.ERR_COUNT, "the count is -1"},
		{prepare("MPI_Send", 0, 1, abi.INT, 0, 0, world), abi.ERR_BUFFER, "the buffer is NULL"},
		{prepare("MPI_Send", out, 1, uncommitted, 0, 0, world), abi.ERR_TYPE, "MPI_Type_commit"},
		{prepare("MPI_Send", out, 1, world, 0, 0, world), abi.ERR_TYPE, "0x44000000 is no datatype"},
		{prepare("MPI_Send", out, 1, abi.INT, 0, 0, abi.COMM_NULL), abi.ERR_COMM, "the communicator is null"},
		{prepare("MPI_Bsend", out, 1, abi.INT, 0, 0, world), abi.ERR_BUFFER, "MPI_Buffer_attach"},
		{prepare("MPI_Comm_rank", world, 0), abi.ERR_ARG, "the argument rank is NULL"},
		{prepare("MPI_Waitall", 2, 0, 1), abi.ERR_ARG, "the argument requests is NULL"},
		{prepare("MPI_Bcast", out, 1, abi.INT, 3, world), abi.ERR_ROOT, "the root is 3"},
		{prepare("MPI_Allreduce", out, in, 1, abi.DOUBLE, abi.BXOR, world), abi.ERR_OP, "MPI_BXOR is not defined on MPI_DOUBLE"},
		{prepare("MPI_Allreduce", out, in, -1, abi.DOUBLE, abi.SUM, world), abi.ERR_COUNT, "the count is -1"},
		{prepare("MPI_Allgather", out, 1, abi.INT, in, 2, abi.INT, world), abi.ERR_COUNT, "sends itself 4 bytes, but expects 8"},
		{prepare("MPI_Sendrecv", out, 2, abi.INT, 0, 5, in, 1, abi.INT, 0, 5, world, 1), abi.ERR_TRUNCATE, "from rank 0, tag 5: the message has 8 bytes"},
		{prepare("MPI_Sendrecv", out, 2, abi.INT, 0, 5, in, 1, abi.DOUBLE, 0, 5, world, 1), abi.ERR_TYPE, "of int32 and the buffer of float64"},
	} {
		if got := c.call.run(); got.class != c.class || !strings.Contains(got.text, c.text) {
			t.Errorf("got class %d, %q; want class %d, %q", got.class, got.text, c.class, c.text)
		}
	}
}

func TestFreeingACommunicatorInGoEndsItsHandle(t *testing.T) {
	c, err := comms.get(world).Dup(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	h, _ := HandleOf(c)
	again, _ := HandleOf(c)
	barrier := prepare("MPI_Barrier", int(h))
	if got := barrier.run(); again != h || got.class != abi.SUCCESS {
		t.Fatalf("the handles are %#x and %#x, and a barrier gives %q", h, again, got.text)
	}
	if err := c.Free(); err != nil || barrier.run().class != abi.ERR_COMM {
		t.Errorf("Free gives %v, and a barrier then %q", err, barrier.run().text)
	}
}

func TestCancelOfASendToSelfIsSettledAtOnce(t *testing.T) {
	request, flag := ptr(&vars.requests), ptr(&vars.counts)
	prepare("MPI_Issend", ptr(&vars.out), 1, abi.DOUBLE, 0, 3, world, request).must()
	prepare("MPI_Probe", 0, 3, world, abi.STATUS_IGNORE).must()
	prepare("MPI_Cancel", request).must()
	prepare("MPI_Test", request, flag, ptr(&vars.statuses)).must()
	if vars.counts[0] != 1 || vars.statuses[0].high&1 != 1 {
		t.Errorf("the flag is %d, and the status %+v", vars.counts[0], vars.statuses[0])
	}
	clear(vars.counts[:])
}
