package reduce

import (
	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

type combiner = func(dst, low, high []byte)

// A locating holds the operations on a located value of one type.
type locating struct {
	signature      uint64
	minLoc, maxLoc combiner
}

var (
	basic     [16][MinLoc]combiner // by signature, then ID
	locatings []locating
)

// Builtin returns an operation on elements that have the given signature, or
// false if it does not suit them. Both arguments may come from another rank.
// For MinLoc and MaxLoc the signature is that of the whole pair.
func Builtin(id ID, signature uint64) (Op, bool) {
	var combine combiner
	switch {
	case id < MinLoc && signature < uint64(len(basic)):
		combine = basic[signature][id]
	case id == MinLoc:
		combine = locatingOf(signature).minLoc
	case id == MaxLoc:
		combine = locatingOf(signature).maxLoc
	case id == Replace:
		combine = replace
	}
	return Op{ID: id, Commutative: id != Replace, Combine: combine}, combine != nil
}

func locatingOf(signature uint64) locating {
	for _, l := range locatings {
		if l.signature == signature {
			return l
		}
	}
	return locating{}
}

func init() {
	k := cpu.Kernels()
	defineReal[float64](k.Float64)
	defineReal[float32](k.Float32)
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

func opsOf[T any]() *[MinLoc]combiner { return &basic[datatype.Of[T]().Signature] }

func defineNumber[T number](k cpu.Arithmetic) {
	ops := opsOf[T]()
	ops[Sum], ops[Prod] = accelerate(sum[T], k.Sum), accelerate(prod[T], k.Prod)
}

func defineReal[T ordered](k cpu.Arithmetic) {
	defineNumber[T](k)
	ops := opsOf[T]()
	ops[Min], ops[Max] = accelerate(least[T], k.Min), accelerate(greatest[T], k.Max)
	locatings = append(locatings, locating{datatype.Of[located[T]]().Signature, minLoc[T], maxLoc[T]})
}

func defineInteger[T integer](k cpu.Arithmetic, bits *cpu.KernelSet) {
	defineReal[T](k)
	ops := opsOf[T]()
	ops[BitAnd], ops[BitOr], ops[BitXor] = accelerate(and[T], bits.And), accelerate(or[T], bits.Or), accelerate(xor[T], bits.Xor)
}
