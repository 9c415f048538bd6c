package binding

import (
	"cmp"
	"strings"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// An objectName is the name of a communicator, datatype or window. The zero value is empty.
type objectName struct{ atomic.Pointer[string] }

func (n *objectName) set(name string) error {
	n.Store(new(strings.TrimRight(name, " ")))
	return nil
}

func commSetName(c *comm, name string) error       { return c.name.set(name) }
func typeSetName(t *typeObject, name string) error { return t.name.set(name) }
func winSetName(w *window, name string) error      { return w.name.set(name) }

// getName stores the name of an object, or nullName for the null handle.
func getName[T any](t *table[T], h handle, nullName string, nameOf func(*T) *objectName, text outText, length out) error {
	name := nullName
	if h != t.null {
		object, err := t.find(h)
		if err != nil {
			return err
		}
		name = *cmp.Or(nameOf(object).Load(), new(""))
	}
	length.set(text.set(name, abi.MAX_OBJECT_NAME))
	return nil
}

func commGetName(h handle, text outText, length out) error {
	return getName(&comms, h, "MPI_COMM_NULL", func(c *comm) *objectName { return &c.name }, text, length)
}

func typeGetName(h handle, text outText, length out) error {
	return getName(&types, h, "MPI_DATATYPE_NULL", func(t *typeObject) *objectName { return &t.name }, text, length)
}

func winGetName(h handle, text outText, length out) error {
	return getName(&windows, h, "MPI_WIN_NULL", func(w *window) *objectName { return &w.name }, text, length)
}
