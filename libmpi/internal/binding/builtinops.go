package binding

import (
	"cmp"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// Most predefined operations are those of Go's types, from package reduce. This file adds the rest there: the
// logical operations on numbers, C's pairs, and long double.

var predefinedOps = map[reduce.ID]struct {
	handle handle
	name   string
}{
	reduce.Max: {abi.MAX, "MPI_MAX"}, reduce.Min: {abi.MIN, "MPI_MIN"}, reduce.Sum: {abi.SUM, "MPI_SUM"},
	reduce.Prod: {abi.PROD, "MPI_PROD"}, reduce.LogicalAnd: {abi.LAND, "MPI_LAND"}, reduce.LogicalOr: {abi.LOR, "MPI_LOR"},
	reduce.LogicalXor: {abi.LXOR, "MPI_LXOR"}, reduce.BitAnd: {abi.BAND, "MPI_BAND"}, reduce.BitOr: {abi.BOR, "MPI_BOR"},
	reduce.BitXor: {abi.BXOR, "MPI_BXOR"}, reduce.MinLoc: {abi.MINLOC, "MPI_MINLOC"}, reduce.MaxLoc: {abi.MAXLOC, "MPI_MAXLOC"},
	reduce.Replace: {abi.REPLACE, "MPI_REPLACE"}, reduce.NoOp: {abi.NO_OP, "MPI_NO_OP"},
}

// A builtinOp is a predefined operation on a predefined type.
type builtinOp struct {
	reduce.Op
	element pml.Type // its Signature is the one by which the target of a one-sided call finds the operation
}

// builtinOps are the operations on one type, by ID. The zero builtinOp does not suit the type.
type builtinOps [reduce.NoOp + 1]builtinOp

// opsByElement has the operations on each predefined type.
var opsByElement = map[*typemap.Map]*builtinOps{}

// builtin returns a predefined operation on t's elements.
func (t *typeObject) builtin(id reduce.ID) (*builtinOp, error) {
	switch {
	case t.ops == nil:
		return nil, errorf(abi.ERR_OP, "%s needs a datatype that is made of one predefined type", predefinedOps[id].name)
	case t.ops[id].Combine == nil:
		return nil, errorf(abi.ERR_OP, "%s is not defined on %s", predefinedOps[id].name, t.Element.Predefined.Name)
	}
	return &t.ops[id], nil
}

func init() {
	for id, predefined := range predefinedOps {
		ops.define(predefined.handle, &op{id: id, commutative: id < reduce.Replace})
	}
	for _, m := range typemap.Predefined {
		opsByElement[m] = new(builtinOps)
		for id := range predefinedOps {
			key, _ := typemap.GoSignature(m.Predefined)
			if combine := cOnlyCombiner(m, id); combine != nil {
				key = uint64(m.Predefined.Handle) // which is no Go type's signature
				reduce.Define(id, key, combine)
			} else if !hasGoOperation(m.Predefined, id) {
				continue
			}
			found, _ := reduce.Builtin(id, key)
			opsByElement[m][id] = builtinOp{found, pml.Type{Signature: key, Size: m.TrueUB}}
		}
	}
}

// hasGoOperation reports whether package reduce may have an operation on a type already.
func hasGoOperation(d abi.Datatype, id reduce.ID) bool {
	_, inGo := typemap.GoSignature(d)
	return inGo && id != reduce.MinLoc && id != reduce.MaxLoc || id >= reduce.Replace || d.Handle == abi.BYTE && reduce.BitAnd <= id && id <= reduce.BitXor
}

type combiner = func(dst, low, high []byte)

// cOnlyCombiner returns the function of an operation that Go's types do not have, or nil.
func cOnlyCombiner(m *typemap.Map, id reduce.ID) combiner {
	d := m.Predefined
	isLogical := reduce.LogicalAnd <= id && id <= reduce.LogicalXor
	switch {
	case d.Class == abi.Pair && (id == reduce.MinLoc || id == reduce.MaxLoc):
		return locCombiner(m, id)
	case d.Class == abi.Float && m.Size == 16 && id <= reduce.LogicalXor, d.Class == abi.Complex && m.Size == 32 && id <= reduce.Prod:
		return inC(id, m.Size)
	case !isLogical:
	case d.Class == abi.Float:
		return map[int]combiner{4: logical[float32](id), 8: logical[float64](id)}[m.Size]
	case d.Class == abi.Char || d.Class == abi.Signed || d.Class == abi.Unsigned:
		return map[int]combiner{1: logical[int8](id), 2: logical[int16](id), 4: logical[int32](id), 8: logical[int64](id)}[m.Size]
	}
	return nil
}

type number interface {
	int8 | int16 | int32 | int64 | float32 | float64
}

// logical returns a logical operation on numbers, of which any but zero is true.
func logical[T number](id reduce.ID) combiner {
	byTrueOperands := map[reduce.ID][3]T{reduce.LogicalAnd: {0, 0, 1}, reduce.LogicalOr: {0, 1, 1}, reduce.LogicalXor: {0, 1, 0}}[id]
	return func(dst, low, high []byte) {
		d, a, b := datatype.Elements[T](dst), datatype.Elements[T](low), datatype.Elements[T](high)
		for i := range d {
			d[i] = byTrueOperands[boolToInt(a[i] != 0)+boolToInt(b[i] != 0)]
		}
	}
}

func locCombiner(m *typemap.Map, id reduce.ID) combiner {
	switch m.Predefined.Handle {
	case abi.SHORT_INT:
		return loc[int16, int32](id, m.TrueUB)
	case abi.TWO_INT, abi.TWO_INTEGER:
		return loc[int32, int32](id, m.TrueUB)
	case abi.LONG_INT:
		return loc[int64, int32](id, m.TrueUB)
	case abi.FLOAT_INT:
		return loc[float32, int32](id, m.TrueUB)
	case abi.DOUBLE_INT:
		return loc[float64, int32](id, m.TrueUB)
	case abi.TWO_REAL:
		return loc[float32, float32](id, m.TrueUB)
	case abi.TWO_DOUBLE_PRECISION:
		return loc[float64, float64](id, m.TrueUB)
	}
	return inC(id, m.TrueUB)
}

// loc returns MinLoc or MaxLoc on pairs of size bytes, which have the value first and the index last. As in Go,
// a NaN wins over any number.
func loc[Value, Index number](id reduce.ID, size int) combiner {
	split := func(pair []byte) (Value, Index) {
		var index Index
		return datatype.Elements[Value](pair)[0], datatype.Elements[Index](pair[size-int(unsafe.Sizeof(index)):])[0]
	}
	return func(dst, low, high []byte) {
		for at := 0; at < len(dst); at += size {
			a, i := split(low[at:])
			b, j := split(high[at:])
			winner, order := low, cmp.Compare(a, b) // which puts a NaN first
			if id == reduce.MaxLoc && (a < b || a > b) {
				order = -order
			}
			if cmp.Or(order, cmp.Compare(i, j)) > 0 {
				winner = high
			}
			copy(dst[at:][:size], winner[at:])
		}
	}
}

// inC returns an operation on long doubles, whose elements have size bytes.
func inC(id reduce.ID, size int) combiner {
	return func(dst, low, high []byte) {
		pointer := func(b []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(b)) }
		callbacks.LongDouble(uint32(predefinedOps[id].handle), size, pointer(dst), pointer(low), pointer(high), len(dst)/size)
	}
}
