package reduce

import "github.com/gorun-mpi/mpi/internal/datatype"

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
	defineReal[float64]()
	defineReal[float32]()
	defineInteger[int64]()
	defineInteger[int32]()
	defineInteger[int16]()
	defineInteger[int8]()
	defineInteger[uint64]()
	defineInteger[uint32]()
	defineInteger[uint16]()
	defineInteger[uint8]()
	defineNumber[complex64]()
	defineNumber[complex128]()

	bools, bytes := opsOf[bool](), opsOf[uint8]() // a bool is a byte, 0 or 1
	bools[LogicalAnd], bools[LogicalOr], bools[LogicalXor] = bytes[BitAnd], bytes[BitOr], bytes[BitXor]
}

func opsOf[T any]() *[MinLoc]combiner { return &basic[datatype.Of[T]().Signature] }

func defineNumber[T number]() {
	ops := opsOf[T]()
	ops[Sum], ops[Prod] = sum[T], prod[T]
}

func defineReal[T ordered]() {
	defineNumber[T]()
	ops := opsOf[T]()
	ops[Min], ops[Max] = least[T], greatest[T]
	locatings = append(locatings, locating{datatype.Of[located[T]]().Signature, minLoc[T], maxLoc[T]})
}

func defineInteger[T integer]() {
	defineReal[T]()
	ops := opsOf[T]()
	ops[BitAnd], ops[BitOr], ops[BitXor] = and[T], or[T], xor[T]
}
