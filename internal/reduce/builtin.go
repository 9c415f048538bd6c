package reduce

import (
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// A combiner is the function of an operation on one element type; see [Op.Combine].
type combiner = func(dst, low, high []byte)

// A locOps holds MinLoc and MaxLoc for the pairs of a value and an index that have one signature.
type locOps struct {
	signature      uint64
	minLoc, maxLoc combiner
}

// The built-in operations, which init fills in. A nil combiner does not suit its type.
var (
	basicOps    [16][MinLoc]combiner // by a basic type's signature, then by ID
	locOpsTable []locOps             // an entry for each ordered type
)

// Builtin returns the built-in operation id for elements that have the given signature, or false if
// the operation is not defined on them. Both arguments may come from another rank, and have any
// value. For MinLoc and MaxLoc the signature is that of the whole pair.
func Builtin(id ID, signature uint64) (Op, bool) {
	var combine combiner
	switch {
	case id < MinLoc && signature < uint64(len(basicOps)):
		combine = basicOps[signature][id]
	case id == MinLoc:
		combine = locOpsOf(signature).minLoc
	case id == MaxLoc:
		combine = locOpsOf(signature).maxLoc
	case id == Replace:
		combine = replace
	case id == NoOp:
		combine = keep
	}
	if combine == nil {
		combine = foreignOps[foreignKey{id, signature}]
	}
	return Op{ID: id, Commutative: id < Replace, Combine: combine}, combine != nil
}

// locOpsOf returns the entry of locOpsTable for a pair's signature, or the zero locOps.
func locOpsOf(signature uint64) locOps {
	for _, l := range locOpsTable {
		if l.signature == signature {
			return l
		}
	}
	return locOps{}
}

// init fills in the tables. A kernel serves every type on whose bits it gives the right result: an
// unsigned sum is the signed sum, and a complex sum is the sum of the parts.
func init() {
	k := cpu.Kernels()
	defineOrdered[float64](k.Float64)
	defineOrdered[float32](k.Float32)
	defineInteger[int64](k.Int64, &k)
	defineInteger[int32](k.Int32, &k)
	defineInteger[int16](k.Int16, &k)
	defineInteger[int8](k.Int8, &k)
	defineInteger[uint64](cpu.Arithmetic{Sum: k.Int64.Sum}, &k)
	defineInteger[uint32](cpu.Arithmetic{Sum: k.Int32.Sum}, &k)
	defineInteger[uint16](k.Int16, &k)
	defineInteger[uint8](k.Int8, &k)
	defineNumber[complex64](cpu.Arithmetic{Sum: k.Float32.Sum})
	defineNumber[complex128](cpu.Arithmetic{Sum: k.Float64.Sum})

	bools, bytes := opsOf[bool](), opsOf[uint8]() // a bool is a byte, 0 or 1
	bools[LogicalAnd], bools[LogicalOr], bools[LogicalXor] = bytes[BitAnd], bytes[BitOr], bytes[BitXor]
}

// opsOf returns the row of basicOps for the basic type T.
func opsOf[T any]() *[MinLoc]combiner { return &basicOps[datatype.Of[T]().Signature] }

// defineNumber defines Sum and Prod on T, with the kernels in k that are not nil.
func defineNumber[T number](k cpu.Arithmetic) {
	ops := opsOf[T]()
	ops[Sum], ops[Prod] = vectorize(sum[T], k.Sum), vectorize(prod[T], k.Prod)
}

// defineOrdered defines what defineNumber does, and Min, Max, MinLoc and MaxLoc.
func defineOrdered[T ordered](k cpu.Arithmetic) {
	defineNumber[T](k)
	ops := opsOf[T]()
	ops[Min], ops[Max] = vectorize(minimum[T], k.Min), vectorize(maximum[T], k.Max)
	locOpsTable = append(locOpsTable, locOps{datatype.Of[locPair[T]]().Signature, minLoc[T], maxLoc[T]})
}

// defineInteger defines what defineOrdered does, and the bitwise operations.
func defineInteger[T integer](k cpu.Arithmetic, bits *cpu.KernelSet) {
	defineOrdered[T](k)
	ops := opsOf[T]()
	ops[BitAnd], ops[BitOr], ops[BitXor] = vectorize(and[T], bits.And), vectorize(or[T], bits.Or), vectorize(xor[T], bits.Xor)
}
