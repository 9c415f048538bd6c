package binding

import (
	"cmp"
	"errors"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// An errhandler is an MPI_Errhandler.
type errhandler struct {
	counted
	function uintptr // zero if it is predefined
}

var errhandlers = table[errhandler]{null: abi.ERRHANDLER_NULL, noun: "error handler", class: abi.ERR_ERRHANDLER}

// errorsThrow is the handler of MPICH's C++ classes, which throw whatever code is returned.
const errorsThrow = 0x54000002

func init() {
	for _, h := range []handle{abi.ERRORS_ARE_FATAL, abi.ERRORS_RETURN, errorsThrow, abi.ERRORS_ABORT} {
		errhandlers.define(h, &errhandler{counted: counted{handle: h}})
	}
	nullFile.handler.Store(errhandlers.get(abi.ERRORS_RETURN))
}

// release gives up a reference to e, which may be nil.
func (e *errhandler) release() {
	if e != nil && e.drop() {
		errhandlers.remove(e.handle)
	}
}

// An errorTarget is embedded in the objects that have an error handler.
type errorTarget struct {
	handle  handle
	handler atomic.Pointer[errhandler] // nil until one is set, which is as MPI_ERRORS_ARE_FATAL
}

// hasErrorTarget is a communicator, window or file.
type hasErrorTarget interface{ target() *errorTarget }

func (t *errorTarget) target() *errorTarget { return t }

// setHandler replaces the handler with e, which may be nil.
func (t *errorTarget) setHandler(e *errhandler) {
	if e != nil {
		e.retain()
	}
	t.handler.Swap(e).release()
}

func (t *errorTarget) currentHandler() *errhandler {
	return cmp.Or(t.handler.Load(), errhandlers.get(abi.ERRORS_ARE_FATAL))
}

// A markedError is an error together with the object that it is raised on.
type markedError struct {
	error
	on *errorTarget
}

func (e markedError) Unwrap() error { return e.error }

// mark returns err for raising on t, unless t is nil or err has its object already.
func (t *errorTarget) mark(err error) error {
	if _, marked := errors.AsType[markedError](err); marked || t == nil || err == nil {
		return err
	}
	return markedError{err, t}
}

// defaultTarget returns the object for an error that belongs to none. That is MPI_COMM_SELF since MPI 4.0,
// but older programs set a handler only on MPI_COMM_WORLD.
func defaultTarget() *errorTarget {
	if state.phase.Load() != running {
		return new(errorTarget)
	}
	if self := comms.get(abi.COMM_SELF); self.handler.Load() != nil {
		return &self.errorTarget
	}
	return &comms.get(abi.COMM_WORLD).errorTarget
}

// fail gives a call's error to its handler.
func (c *Call) fail(err error) {
	on := defaultTarget()
	if marked, ok := errors.AsType[markedError](err); ok {
		on, err = marked.on, marked.error
	}
	code := codeOf(c.name(), err)
	c.code, c.result = int32(code), int32(code)
	text := codes.describe(code)
	if _, hasCode := errors.AsType[codeError](err); hasCode {
		text = c.name() + ": " + text
	}
	if _, requested := errors.AsType[requestedError](err); requested {
		c.result = abi.SUCCESS
	}
	if failed, ok := errors.AsType[*statusesError](err); ok {
		c.code, text = int32(failed.first), codes.describe(failed.first)
	}
	switch e := on.currentHandler(); e.handle {
	case abi.ERRORS_ARE_FATAL, abi.ERRORS_ABORT:
		found, _ := codes.lookUp(int(c.code))
		abort(found.class, text)
	default:
		c.handler, c.object = e.function, uintptr(on.handle)
	}
}

// A requestedError is what MPI_Comm_call_errhandler and its kin raise, though they succeed.
type requestedError struct{ codeError }

func (e requestedError) Unwrap() error { return e.codeError }

func callErrhandler(_ hasErrorTarget, code int) error { return requestedError{codeError(code)} }

func createErrhandler(function uintptr, result *handle) error {
	if function == 0 {
		return errNull("function")
	}
	e := &errhandler{function: function}
	e.handle = errhandlers.add(e)
	*result = e.handle
	return nil
}

func setErrhandler(object hasErrorTarget, e *errhandler) error {
	object.target().setHandler(e)
	return nil
}

func getErrhandler(object hasErrorTarget, result *handle) error {
	*result = object.target().currentHandler().retain()
	return nil
}

func errhandlerFree(variable *handle) error {
	e, err := errhandlers.find(*variable)
	if err == nil {
		e.release()
		*variable = abi.ERRHANDLER_NULL
	}
	return err
}
