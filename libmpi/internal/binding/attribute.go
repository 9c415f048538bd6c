package binding

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// attributeCallbacks are a keyval's functions, which may be NULL, and their argument.
type attributeCallbacks struct{ copy, delete, extra uintptr }

// A keyval is the key of an attribute. Each attribute has a reference to it.
type keyval struct {
	counted
	attributeCallbacks
	kind  handle      // the null handle of the objects that it is for
	freed atomic.Bool // by the program, which may do so again through a copy of the handle
}

var keyvals = table[keyval]{null: abi.KEYVAL_INVALID, noun: "keyval", class: abi.ERR_KEYVAL}

type keyvalArguments struct {
	attributeCallbacks
	result *handle
}

func (a keyvalArguments) create(kind handle) error {
	k := &keyval{attributeCallbacks: a.attributeCallbacks, kind: kind}
	k.handle = keyvals.add(k)
	*a.result = k.handle
	return nil
}

func commCreateKeyval(a keyvalArguments) error { return a.create(abi.COMM_NULL) }
func typeCreateKeyval(a keyvalArguments) error { return a.create(abi.DATATYPE_NULL) }
func winCreateKeyval(a keyvalArguments) error  { return a.create(abi.WIN_NULL) }

func (k *keyval) release() {
	if k.drop() {
		keyvals.remove(k.handle)
	}
}

func freeKeyval(variable out) error {
	k, err := keyvals.find(handle(variable.get()))
	if err != nil {
		return err
	}
	if again := k.freed.Swap(true); !again {
		k.release()
	}
	variable.set(abi.KEYVAL_INVALID)
	return nil
}

type attribute struct {
	key   *keyval
	value uintptr
}

// attributes are embedded in a communicator, datatype or window. The lock is never held during a callback,
// which may itself use the attributes.
type attributes struct {
	owner handle
	mu    sync.Mutex
	list  []attribute // in the order in which they were first set
}

type hasAttributes interface{ attributeList() *attributes }

func (as *attributes) attributeList() *attributes { return as }

// findKey returns a keyval that suits the owner.
func (as *attributes) findKey(key int) (*keyval, error) {
	k, err := keyvals.find(handle(key))
	if err == nil && k.kind != as.owner.null() {
		return nil, errorf(abi.ERR_KEYVAL, "the keyval is for another kind of object")
	}
	return k, err
}

// index returns where the list has a key, or -1. The caller holds the lock.
func (as *attributes) index(k *keyval) int {
	return slices.IndexFunc(as.list, func(a attribute) bool { return a.key == k })
}

func (as *attributes) lookUp(k *keyval) (value uintptr, found bool) {
	as.mu.Lock()
	defer as.mu.Unlock()
	if i := as.index(k); i >= 0 {
		return as.list[i].value, true
	}
	return 0, false
}

func (as *attributes) store(a attribute) {
	as.mu.Lock()
	defer as.mu.Unlock()
	if i := as.index(a.key); i >= 0 {
		as.list[i] = a
		return
	}
	a.key.retain()
	as.list = append(as.list, a)
}

// callDelete calls the key's function on the attribute, if there are both.
func (as *attributes) callDelete(k *keyval) error {
	if value, found := as.lookUp(k); found && k.delete != 0 {
		return asError(callbacks.DeleteAttribute(k.delete, uint32(as.owner), uint32(k.handle), k.extra, value))
	}
	return nil
}

// deleteOne deletes an attribute, unless its callback fails.
func (as *attributes) deleteOne(k *keyval) error {
	if err := as.callDelete(k); err != nil {
		return err
	}
	as.mu.Lock()
	defer as.mu.Unlock()
	if i := as.index(k); i >= 0 {
		as.list = slices.Delete(as.list, i, i+1)
		k.release()
	}
	return nil
}

func (as *attributes) snapshot() []attribute {
	as.mu.Lock()
	defer as.mu.Unlock()
	return slices.Clone(as.list)
}

// deleteAll deletes the attributes, the latest first, as MPI_Finalize must.
func (as *attributes) deleteAll() error {
	for list := as.snapshot(); len(list) > 0; list = as.snapshot() { // a callback may add more
		for _, a := range slices.Backward(list) {
			if err := as.deleteOne(a.key); err != nil {
				return err
			}
		}
	}
	return nil
}

// copyTo gives a duplicate the attributes that their callbacks choose.
func (as *attributes) copyTo(duplicate *attributes) error {
	for _, a := range as.snapshot() {
		if a.key.copy == 0 {
			continue
		}
		value, keep, code := callbacks.CopyAttribute(a.key.copy, uint32(as.owner), uint32(a.key.handle), a.key.extra, a.value)
		if code != abi.SUCCESS {
			return codeError(code)
		}
		if keep {
			duplicate.store(attribute{a.key, value})
		}
	}
	return nil
}

func setAttr(object hasAttributes, key int, value uintptr) error {
	as := object.attributeList()
	k, err := as.findKey(key)
	if err == nil {
		err = as.callDelete(k)
	}
	if err == nil {
		as.store(attribute{k, value})
	}
	return err
}

func getAttr(object hasAttributes, key int, value, flag out) error {
	k, err := object.attributeList().findKey(key)
	if err != nil {
		return err
	}
	stored, found := object.attributeList().lookUp(k)
	if found {
		value.set(int(stored))
	}
	flag.setBool(found)
	return nil
}

func setPredefinedAttribute(stored uintptr, value, flag out) error {
	value.set(int(stored))
	flag.setBool(true)
	return nil
}

func deleteAttr(object hasAttributes, key int) error {
	k, err := object.attributeList().findKey(key)
	if err != nil {
		return err
	}
	return object.attributeList().deleteOne(k)
}
