package binding

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/onesided"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/rma"
)

// A window is an MPI_Win. Package rma makes and synchronizes it. Accesses go straight to its handles, since
// each has a datatype of its own.
type window struct {
	*rma.Window[byte]
	own     *onesided.Segment
	handles []*onesided.Handle
	parts   []shownPart // by rank
	group   mpi.Group

	// The predefined attributes, to which C keeps pointers.
	base                uintptr
	size                int
	unit, flavor, model int32

	mu    sync.Mutex
	locks map[int]*rma.Lock // by rank, or allRanks; nil under MPI_MODE_NOCHECK

	errorTarget
	attributes
	name  objectName
	hints *info
}

var windows = table[window]{null: abi.WIN_NULL, noun: "window", class: abi.ERR_WIN}

// defaultWindowHints has the hints that a window keeps.
var defaultWindowHints = []keyValue{
	{"no_locks", "false"}, {"accumulate_ordering", "rar,raw,war,waw"}, {"accumulate_ops", "same_op_no_op"},
	{"same_size", "false"}, {"same_disp_unit", "false"}, {"alloc_shared_noncontig", "false"},
	{"mpi_accumulate_granularity", "0"}, memoryKinds,
}

// newWindow makes a window whose memory comes from create.
func (c *comm) newWindow(flavor int32, size, unit int, hints *info, create func() (*rma.Window[byte], error), result *handle) (w *window, err error) {
	switch {
	case c.inter:
		err = errInter
	case size < 0:
		err = errorf(abi.ERR_SIZE, "the size is %d: it must be 0 or more", size)
	case unit < 1:
		err = errorf(abi.ERR_DISP, "the displacement unit is %d: it must be 1 or more", unit)
	}
	if err != nil {
		c.coll.Reject()
		return nil, err
	}
	w = &window{
		group: c.Group(), size: size, unit: int32(unit), flavor: flavor, model: abi.WIN_UNIFIED,
		locks: map[int]*rma.Lock{}, hints: newInfo(defaultWindowHints),
	}
	units := make([]int, c.Size())
	if err := mpi.Allgather(ctx, c.Comm, []int{unit}, units); err != nil {
		return nil, err
	}
	if w.Window, err = create(); err != nil {
		return nil, err
	}
	w.own, w.handles = onesided.Unwrap(w.Window)
	if size > 0 || flavor == abi.WIN_FLAVOR_SHARED {
		w.base = addressOf(w.Data())
	}
	w.handle = windows.add(w)
	w.owner, *result = w.handle, w.handle
	w.show(units)
	return w, w.hints.update(hints)
}

// A shownWindow is C's struct gorun_window, by which it puts, gets and flushes in memory that is mapped.
type shownWindow struct {
	handle handle
	size   int32
	parts  uintptr // the window's, which keeps them alive
}

// A shownPart is C's struct gorun_part.
type shownPart struct {
	base        uintptr
	bytes, unit int
	inGo        atomic.Bool
}

// shown returns w's entry in the state, or nil if there is no room for it, or if calls are being timed.
func (w *window) shown() *shownWindow {
	if index := int(w.handle % (1 << indexBits)); index < len(state.windows) && process.recorder == nil {
		return &state.windows[index]
	}
	return nil
}

// show fills in w.parts, given each rank's displacement unit, and shows them to C.
func (w *window) show(units []int) {
	w.parts = make([]shownPart, len(units))
	for rank, h := range w.handles {
		part := &w.parts[rank]
		part.bytes, part.unit = h.Bytes, units[rank]
		if h.Bytes > 0 {
			part.base = addressOf(h.Mapping())
		}
	}
	if shown := w.shown(); shown != nil {
		*shown = shownWindow{w.handle, int32(len(units)), addressOfValue(&w.parts[0])}
	}
}

func winCreate(base uintptr, size, unit int, hints *info, c *comm, result *handle) error {
	if base < lowestAddress && size > 0 {
		c.coll.Reject()
		return errorf(abi.ERR_BASE, "the base is NULL, but the size is %d", size)
	}
	w, err := c.newWindow(abi.WIN_FLAVOR_CREATE, size, unit, hints, func() (*rma.Window[byte], error) {
		return rma.BindWindow(ctx, c.Comm, typemap.Bytes(base, size))
	}, result)
	if err == nil {
		w.base = base
	}
	return err
}

func winAllocate(size, unit int, hints *info, c *comm, base out, result *handle) error {
	return base.setBase(c.newWindow(abi.WIN_FLAVOR_ALLOCATE, size, unit, hints, func() (*rma.Window[byte], error) {
		return rma.AllocWindow[byte](ctx, c.Comm, size)
	}, result))
}

func winAllocateShared(size, unit int, hints *info, c *comm, base out, result *handle) error {
	return base.setBase(c.newWindow(abi.WIN_FLAVOR_SHARED, size, unit, hints, func() (*rma.Window[byte], error) {
		return rma.AllocSharedWindow[byte](ctx, c.Comm, size)
	}, result))
}

// setBase stores the base of a new window, unless there is an error, which it returns.
func (o out) setBase(w *window, err error) error {
	if err == nil {
		o.set(int(w.base))
	}
	return err
}

func winCreateDynamic(hints *info, c *comm, result *handle) error {
	w, err := c.newWindow(abi.WIN_FLAVOR_DYNAMIC, 0, 1, hints, func() (*rma.Window[byte], error) {
		return rma.DynamicWindow[byte](ctx, c.Comm)
	}, result)
	if err == nil {
		w.own.OpenAddressSpace(w.handles[c.Rank()])
	}
	return err
}

func (w *window) checkDynamic() error {
	if w.flavor != abi.WIN_FLAVOR_DYNAMIC {
		return errorf(abi.ERR_RMA_FLAVOR, "the window is not from MPI_Win_create_dynamic")
	}
	return nil
}

func winAttach(w *window, base uintptr, size int) error {
	if err := w.checkDynamic(); err != nil || size == 0 {
		return err
	}
	if size < 0 || base < lowestAddress {
		return errorf(abi.ERR_RMA_ATTACH, "there is no memory of %d bytes at %#x", size, base)
	}
	if err := w.own.Attach(int(base)-onesided.LowestAddress, size); err != nil {
		return classError{abi.ERR_RMA_ATTACH, err}
	}
	return nil
}

// winDetach ignores memory that is not attached, as empty memory never is.
func winDetach(w *window, base uintptr) error {
	err := w.checkDynamic()
	if err == nil {
		w.own.Detach(int(base) - onesided.LowestAddress)
	}
	return err
}

// winSharedQuery gives no memory for a part that the caller cannot load from.
func winSharedQuery(w *window, rank int, size, unit, base out) error {
	if rank == abi.PROC_NULL { // the first part that is not empty
		rank = max(slices.IndexFunc(w.handles, func(h *onesided.Handle) bool { return h.Bytes > 0 }), 0)
	}
	if err := w.checkRank(rank); err != nil {
		return err
	}
	var part []byte
	if w.flavor == abi.WIN_FLAVOR_SHARED {
		part, _ = w.DataAt(rank) // the rank and the flavor have been checked
	} else if rank == w.group.Rank() {
		part = w.Data()
	}
	if len(part) == 0 {
		part = nil
	}
	size.set(len(part))
	unit.set(w.parts[rank].unit)
	base.set(int(addressOf(part)))
	return nil
}

func (w *window) checkRank(rank int) error {
	if uint(rank) >= uint(len(w.handles)) {
		return errRank(rank, len(w.handles))
	}
	return nil
}

func winFree(r ref[window]) error {
	w := r.object
	if len(w.locks) > 0 {
		return errorf(abi.ERR_RMA_SYNC, "the caller still holds a lock on the window; unlock it first")
	}
	if err := w.deleteAll(); err != nil {
		return err
	}
	if shown := w.shown(); shown != nil {
		*shown = shownWindow{}
	}
	err := w.Free(ctx)
	w.handler.Load().release()
	return cmp.Or(err, windows.free(r.variable))
}

func winGetAttr(w *window, key int, value, flag out) error {
	switch key {
	case abi.WIN_BASE:
		return setPredefinedAttribute(w.base, value, flag)
	case abi.WIN_SIZE:
		return setPredefinedAttribute(addressOfValue(&w.size), value, flag)
	case abi.WIN_DISP_UNIT:
		return setPredefinedAttribute(addressOfValue(&w.unit), value, flag)
	case abi.WIN_CREATE_FLAVOR:
		return setPredefinedAttribute(addressOfValue(&w.flavor), value, flag)
	case abi.WIN_MODEL:
		return setPredefinedAttribute(addressOfValue(&w.model), value, flag)
	}
	return getAttr(w, key, value, flag)
}

func winGetGroup(w *window, result *handle) error { return newGroup(w.group, result) }
func winSetInfo(w *window, hints *info) error     { return w.hints.update(hints) }
func winGetInfo(w *window, result *handle) error  { return infoDup(w.hints, result) }
