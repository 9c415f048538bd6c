package binding

import (
	"cmp"
	"strings"
	"unsafe"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// A decoder turns a call's arguments into Go values. Each method takes the index of an argument, and is
// named in a kind of mpi.table. After a bad argument, failed is true and the values must not be used.
type decoder struct {
	*Call
	err  error
	null int          // one more than the index of a pointer that is NULL; kept apart so that its check is inlined
	on   *errorTarget // the call's first communicator, window or file; nil if it has none
}

func (d *decoder) failed() bool { return d.err != nil || d.null != 0 }

// failure returns the error of a call that has a bad argument.
func (d *decoder) failure() error {
	if d.err == nil {
		d.err = errNull(d.parameter(d.null - 1))
	}
	return d.raise(d.err)
}

// raise returns err, marked with the object whose handler is to get it.
func (d *decoder) raise(err error) error {
	if err == nil {
		return nil
	}
	return d.on.mark(err)
}

func (d *decoder) integer(i int) int     { return d.arguments[i] }
func (d *decoder) address(i int) uintptr { return uintptr(d.arguments[i]) }
func (d *decoder) handle(i int) handle   { return handle(d.arguments[i]) }
func (d *decoder) isLarge(int) bool      { return d.large != 0 }

func (d *decoder) parameter(i int) string { return strings.Fields(functions[d.function].parameters)[i] }

// pointer returns an address that must not be NULL.
func (d *decoder) pointer(i int) uintptr {
	if d.arguments[i] == 0 {
		d.null = i + 1
	}
	return uintptr(d.arguments[i])
}

func (d *decoder) out32(i int) out         { return out{d.pointer(i), false} }
func (d *decoder) out64(i int) out         { return out{d.pointer(i), true} }
func (d *decoder) outCount(i int) out      { return out{d.pointer(i), d.large != 0} }
func (d *decoder) outHandle(i int) *handle { return at[handle](d.pointer(i)) }
func (d *decoder) outText(i int) outText   { return outText(d.pointer(i)) }
func (d *decoder) text(i int) string       { return cString(d.pointer(i)) }
func (d *decoder) array32(i int) array     { return array{d.address(i), false} }
func (d *decoder) array64(i int) array     { return array{d.address(i), true} }
func (d *decoder) arrayCount(i int) array  { return array{d.address(i), d.large != 0} }

// handles decodes a count and an array.
func (d *decoder) handles(i int) []handle {
	if n := d.integer(i); n < 0 || n > 0 && d.address(i+1) == 0 {
		d.err = cmp.Or(d.err, d.array32(i+1).check(d.parameter(i+1), n))
		return nil
	}
	return unsafe.Slice(at[handle](d.address(i+1)), d.integer(i))
}

// status returns nil for MPI_STATUS_IGNORE.
func (d *decoder) status(i int) *status {
	if d.arguments[i] == abi.STATUS_IGNORE {
		return nil
	}
	return at[status](d.address(i)) // NULL is ignored too, as is an array of no statuses
}

func (d *decoder) realStatus(i int) *status {
	s := d.status(i)
	if s == nil {
		d.err = cmp.Or(d.err, errorf(abi.ERR_ARG, "the status is NULL or MPI_STATUS_IGNORE, but this call needs one"))
	}
	return s
}

// lookUp returns the object of a handle, or else fails the call.
func lookUp[T any](d *decoder, t *table[T], h handle) *T {
	object := t.get(h)
	if object == nil {
		d.err = cmp.Or(d.err, t.invalid(h))
	}
	return object
}

// A ref is an object together with the program's variable for its handle.
type ref[T any] struct {
	object   *T
	variable *handle
}

// variable returns the handle that an argument points to, and that pointer.
func (d *decoder) variable(i int) (handle, *handle) {
	if v := d.outHandle(i); v != nil {
		return *v, v
	}
	return 0, nil
}

func (d *decoder) comm(i int) *comm { return d.commOf(d.handle(i)) }

// earlyComm is comm for a call that also takes the result of an unfinished MPI_Comm_idup, as mpi4py needs.
func (d *decoder) earlyComm(i int) *comm {
	c := lookUp(d, &comms, d.handle(i))
	if c != nil {
		d.on = &c.errorTarget
	}
	return c
}

func (d *decoder) commRef(i int) ref[comm] {
	h, v := d.variable(i)
	return ref[comm]{d.commOf(h), v}
}

func (d *decoder) commOf(h handle) *comm {
	c := comms.get(h)
	switch {
	case c == nil:
		d.err = cmp.Or(d.err, comms.invalid(h))
	case c.Comm == nil:
		d.err, d.on = cmp.Or(d.err, errUnfinishedComm), &c.errorTarget
	case d.on == nil:
		d.on = &c.errorTarget
	}
	return c
}

func (d *decoder) window(i int) *window { return d.windowOf(d.handle(i)) }

func (d *decoder) windowRef(i int) ref[window] {
	h, v := d.variable(i)
	return ref[window]{d.windowOf(h), v}
}

func (d *decoder) windowOf(h handle) *window {
	w := lookUp(d, &windows, h)
	if w != nil {
		d.on = &w.errorTarget
	}
	return w
}

// An MPI_File is as wide as a pointer, but holds a handle like any other.
func (d *decoder) file(i int) *file { return d.fileOf(d.handle(i)) }

func (d *decoder) fileRef(i int) ref[file] {
	h, v := d.variable(i)
	return ref[file]{d.fileOf(h), v}
}

func (d *decoder) fileOf(h handle) *file {
	f := lookUp(d, &files, h)
	d.on = &cmp.Or(f, &nullFile).errorTarget
	return f
}

func (d *decoder) fileOrNull(i int) *file {
	if d.handle(i) == abi.FILE_NULL {
		return &nullFile
	}
	return d.file(i)
}

func (d *decoder) group(i int) *group           { return lookUp(d, &groups, d.handle(i)) }
func (d *decoder) errhandler(i int) *errhandler { return lookUp(d, &errhandlers, d.handle(i)) }
func (d *decoder) datatype(i int) *typeObject   { return lookUp(d, &types, d.handle(i)) }
func (d *decoder) info(i int) *info             { return lookUp(d, &infos, d.handle(i)) }

// hints is info for an argument that may be MPI_INFO_NULL, which is empty.
func (d *decoder) hints(i int) *info {
	if d.handle(i) == abi.INFO_NULL {
		return &noHints
	}
	return d.info(i)
}

// The methods that follow decode several arguments. They check nothing, since a collective may ignore them.

func (d *decoder) data(i int) data { return data{d.address(i), d.integer(i + 1), d.handle(i + 2)} }

func (d *decoder) operands(i int) operands {
	return operands{d.address(i), data{d.address(i + 1), d.integer(i + 2), d.handle(i + 3)}, d.handle(i + 4)}
}

func (d *decoder) vector(i int) vector {
	return vector{address: d.address(i), counts: d.arrayCount(i + 1), displacements: d.arrayCount(i + 2), datatype: d.handle(i + 3)}
}

func (d *decoder) typedVector(i int) vector {
	return vector{address: d.address(i), counts: d.arrayCount(i + 1), displacements: d.arrayCount(i + 2), datatypes: d.array32(i + 3), typed: true}
}

func (d *decoder) wideVector(i int) vector {
	v := d.typedVector(i)
	v.displacements.wide = true
	return v
}

func (d *decoder) target(i int) target {
	return target{d.integer(i), d.integer(i + 1), d.integer(i + 2), d.handle(i + 3)}
}

func (d *decoder) keyval(i int) keyvalArguments {
	return keyvalArguments{attributeCallbacks{d.address(i), d.address(i + 1), d.address(i + 3)}, d.outHandle(i + 2)}
}

func (d *decoder) generalized(i int) generalized {
	return generalized{query: d.address(i), free: d.address(i + 1), cancel: d.address(i + 2), extra: d.address(i + 3)}
}
