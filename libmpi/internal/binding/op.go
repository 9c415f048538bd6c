package binding

import (
	"math"
	"sync"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// An op is an MPI_Op.
type op struct {
	id          reduce.ID
	commutative bool
	function    uintptr // of a user's operation
	large       bool    // it takes an MPI_Count
}

var ops = table[op]{null: abi.OP_NULL, noun: "operation", class: abi.ERR_OP}

func opCreate(large bool, function uintptr, commute int, result *handle) error {
	if function == 0 {
		return errNull("function")
	}
	*result = ops.add(&op{reduce.User, commute != 0, function, large})
	return nil
}

func opFree(variable *handle) error { return ops.free(variable) }

func opCommutative(h handle, flag out) error {
	o, err := ops.find(h)
	if err == nil {
		flag.setBool(o.commutative)
	}
	return err
}

// find checks a reduction's datatype and operation, fills in r, and returns the operation.
func (r *reducer) find(o operands) (_ reduce.Op, err error) {
	if r.typeObject, err = checkCount(o.recv.count, o.recv.datatype); err != nil {
		return reduce.Op{}, err
	}
	found, err := ops.find(o.op)
	switch {
	case err != nil:
		return reduce.Op{}, err
	case found.id >= reduce.Replace:
		return reduce.Op{}, errorf(abi.ERR_OP, "MPI_REPLACE and MPI_NO_OP are only for one-sided calls")
	case found.id == reduce.User && r.TrueUB-r.TrueLB > max(maxSpan, 2*r.Size):
		return reduce.Op{}, errorf(abi.ERR_TYPE, "one value spans %d bytes, which a user's operation would need for each operand; "+
			"give the datatype displacements within one struct", r.TrueUB-r.TrueLB)
	case found.id == reduce.User:
		r.element = pml.Type{Signature: r.wire.Signature, Size: max(r.Size, 1)}
		return reduce.Op{ID: reduce.User, Commutative: found.commutative, Combine: userOp{found, r.typeObject}.combine}, nil
	case r.Size == 0 || o.recv.datatype == abi.DATATYPE_NULL:
		r.element = coll.Untyped
		return reduce.Op{ID: found.id, Commutative: true}, nil
	}
	builtin, err := r.builtin(found.id)
	if err != nil {
		return reduce.Op{}, err
	}
	r.packing, r.element = typemap.WholeElements, pml.Type{Signature: r.wire.Signature, Size: builtin.element.Size}
	return builtin.Op, nil
}

// maxSpan bounds the memory that one value of a sparse type may take when it is unpacked.
const maxSpan = 4 << 30

// A userOp is a user's operation on a datatype.
type userOp struct {
	*op
	datatype *typeObject
}

// operandRooms holds memory for the operands of userOp.
var operandRooms = sync.Pool{New: func() any { return new([2][]byte) }}

// maxUnpacked is about the most bytes of an operand that are unpacked at a time.
const maxUnpacked = 64 << 10

// combine implements reduce.Op.Combine. The user's function stores in op inout in inout, and has its values
// as the datatype lays them out.
func (u userOp) combine(dst, low, high []byte) {
	t := u.datatype
	asPacked := t.Dense() && t.TrueLB == 0
	step := min(len(dst)/max(t.Size, 1), math.MaxInt32) * t.Size
	if step > 0 && (!asPacked || !u.commutative && datatype.Same(dst, low)) {
		step = max(maxUnpacked/max(t.Size, t.Extent(), -t.Extent()), 1) * t.Size
	}
	for len(dst) > 0 {
		n := min(len(dst), step)
		switch {
		case asPacked && !datatype.Same(dst, low):
			if !datatype.Same(dst, high) {
				copy(dst[:n], high)
			}
			u.call(addressOf(low), addressOf(dst), n)
		case asPacked && u.commutative:
			u.call(addressOf(high), addressOf(dst), n)
		default:
			u.combineUnpacked(dst[:n], low[:n], high[:n])
		}
		dst, low, high = dst[n:], low[n:], high[n:]
	}
}

// call calls the function. Go's buffers here are on the heap, where they do not move.
func (u userOp) call(in, inout uintptr, bytes int) {
	callbacks.Reduce(u.function, u.large, in, inout, bytes/u.datatype.Size, uint32(u.datatype.handle))
}

// combineUnpacked is combine through copies that have the datatype's layout.
func (u userOp) combineUnpacked(dst, low, high []byte) {
	t, count := u.datatype, len(dst)/u.datatype.Size
	rooms := operandRooms.Get().(*[2][]byte)
	defer operandRooms.Put(rooms)
	// The function may copy whole structs, so the room covers the bounds as well as the data, if they are near.
	last := (count - 1) * t.Extent()
	start, end := min(last, 0)+max(min(t.LB, t.TrueLB), t.TrueLB-maxUnpacked), max(last, 0)+min(max(t.UB, t.TrueUB), t.TrueUB+maxUnpacked)
	start &^= alignment - 1
	var bases [2]uintptr
	var views [2]pml.Buffer
	for i, operand := range [...][]byte{low, high} {
		if len(rooms[i]) < end-start+alignment {
			rooms[i] = make([]byte, end-start+alignment)
		}
		bases[i] = (addressOf(rooms[i])+alignment-1)&^(alignment-1) - uintptr(start)
		views[i], _ = t.View(bases[i], count, &coll.Untyped, typemap.Exact) // the program's buffer had a view of more
		datatype.Unpack(views[i], operand, 0)
	}
	u.call(bases[0], bases[1], len(dst))
	datatype.Pack(dst, views[1], 0)
}

// alignment suits any of C's types.
const alignment = 64
