package binding

import (
	"fmt"
	"os"
	"runtime/debug"
	"sync/atomic"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/rank"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A Call is C's struct gorun_call, on the stack of the C function.
type Call struct {
	function  int32
	large     int32
	result    int32
	code      int32
	handler   uintptr
	object    uintptr
	arguments [13]int
}

// A State is C's struct gorun_state.
type State struct {
	enter      atomic.Uintptr
	unweighted uintptr
	active     uintptr
	phase      atomic.Int32
	peerFailed atomic.Bool
	comms      [1024]shownComm
	windows    [64]shownWindow
}

// The values of State.phase.
const (
	starting = iota
	running
	finalized
)

// Callbacks call C. A function is the address of one of the program's, and an int result is an error code.
type Callbacks interface {
	// Reduce calls a user's operation.
	Reduce(function uintptr, large bool, in, inout uintptr, count int, datatype uint32)
	CopyAttribute(function uintptr, object, keyval uint32, extra, value uintptr) (copied uintptr, keep bool, code int)
	DeleteAttribute(function uintptr, object, keyval uint32, extra, value uintptr) int
	QueryRequest(function, extra uintptr, status unsafe.Pointer) int
	FreeRequest(function, extra uintptr) int
	CancelRequest(function, extra uintptr, complete bool) int
	// LongDouble applies a predefined operation to long doubles, their complex numbers or their pairs.
	LongDouble(op uint32, size int, dst, low, high unsafe.Pointer, count int)
	// FlushOutput flushes C's standard output and error, unless another thread keeps them locked.
	FlushOutput()
	// FlushBeforeExit does so even then.
	FlushBeforeExit()
	// Thread identifies the calling thread.
	Thread() uintptr
	// Environment returns C's environment, as it is now.
	Environment() []string
}

// What Connect was given.
var (
	state     *State
	callbacks Callbacks
)

// Connect shares the state with C, which from then on calls enter, a C function that leads to [Enter].
func Connect(s *State, enter uintptr, c Callbacks) {
	state, callbacks = s, c
	rank.OnWorld(begin)
	rank.OnPeerFailure = func() { s.peerFailed.Store(true) }
	rank.OnFault = func(address uintptr) { badAddress("MPI", address) }
	s.enter.Store(enter)
}

// A function is an entry of mpi.table.
type function struct {
	name       string
	decode     func(*Call) error
	parameters string // their names, for errors
	anytime    bool   // it needs no running rank
	timed      bool
	polls      bool
}

// functions is indexed by Call.function.
var functions []function

// name returns the name of the function that the program called.
func (c *Call) name() string {
	switch {
	case c.function == 0:
		return cString(uintptr(c.arguments[0]))
	case c.large != 0:
		return functions[c.function].name + "_c"
	}
	return functions[c.function].name
}

// Enter carries out a call, and leaves its outcome in it.
func Enter(c *Call) {
	returned := false
	defer func() {
		if !returned {
			crash(c, recover())
		}
	}()
	debug.SetPanicOnFault(true)
	var err error
	switch f := &functions[c.function]; {
	case state.phase.Load() != running && !f.anytime:
		err = errNotRunning()
	case (f.timed || f.polls) && process.recorder != nil:
		err = f.record(c)
	default:
		err = f.decode(c)
	}
	if err != nil {
		c.fail(err)
	}
	returned = true
}

// record carries out a call that gorun wants timed.
func (f *function) record(c *Call) error {
	begin := process.recorder.Begin
	if f.polls {
		begin = process.recorder.BeginPoll
	}
	defer begin(f.name).End()
	return f.decode(c)
}

// crash ends the process after a panic, which must not unwind C's frames. The call cannot just fail, since
// it may hold the engine's lock.
func crash(c *Call, value any) {
	if fault, ok := value.(interface{ Addr() uintptr }); ok {
		badAddress(c.name(), fault.Addr())
	}
	exitWith(fmt.Sprintf("%s: internal error: %v\n\n%s", c.name(), value, debug.Stack()))
}

func badAddress(function string, address uintptr) {
	exitWith(fmt.Sprintf("%s: there is no memory to use at %#x; check the buffers, counts and datatypes of the calls and requests "+
		"that are under way", function, address))
}

func exitWith(message string) {
	callbacks.FlushBeforeExit()
	fmt.Fprintln(os.Stderr, "gorun:", message)
	os.Exit(abi.ERR_INTERN)
}

// unsupported is every function that the library leaves out. Its arguments are the name, and a communicator.
func unsupported(c *Call) error {
	d := decoder{Call: c}
	if comm := comms.get(d.handle(1)); comm != nil {
		d.on = &comm.errorTarget
	}
	return d.raise(errorf(abi.ERR_UNSUPPORTED_OPERATION, "gorun does not have this function; docs/libmpi.md lists what is missing"))
}
