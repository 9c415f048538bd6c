package typemap

import (
	"runtime"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
)

// Predefined has the predefined types, by handle.
var Predefined = predefined()

// Pairs has the types of the value and the index in each pair.
var Pairs = map[uint32][2]uint32{
	abi.FLOAT_INT: {abi.FLOAT, abi.INT}, abi.DOUBLE_INT: {abi.DOUBLE, abi.INT}, abi.LONG_INT: {abi.LONG, abi.INT},
	abi.SHORT_INT: {abi.SHORT, abi.INT}, abi.LONG_DOUBLE_INT: {abi.LONG_DOUBLE, abi.INT}, abi.TWO_INT: {abi.INT, abi.INT},
	abi.TWO_INTEGER: {abi.INTEGER, abi.INTEGER}, abi.TWO_REAL: {abi.REAL, abi.REAL},
	abi.TWO_DOUBLE_PRECISION: {abi.DOUBLE_PRECISION, abi.DOUBLE_PRECISION},
}

// float16 is MPICH's own type, which mpi4py uses for NumPy's.
var float16 = abi.Datatype{Name: "MPIX_C_FLOAT16", Handle: 0x4c000246}

func predefined() map[uint32]*Map {
	maps := map[uint32]*Map{}
	for _, d := range append([]abi.Datatype{float16}, abi.Datatypes...) { // the pairs come last
		size := d.Size()
		m := &Map{Size: size, UB: size, TrueUB: size, elements: min(size, 1), align: max(wordSize(d), 1), run: true}
		if pair, ok := Pairs[d.Handle]; ok {
			value, index := maps[pair[0]], maps[pair[1]]
			m, _ = Struct([]Part{Block(0, 1, value), Block(max(value.Size, index.align), 1, index)})
		}
		m.Predefined, m.Element = d, m
		maps[d.Handle] = m
	}
	return maps
}

// wordSize returns the size of each number in a basic type: a complex value has two.
func wordSize(d abi.Datatype) int {
	if d.Class == abi.Complex || d.Handle == abi.COMPLEX32 {
		return d.Size() / 2
	}
	return d.Size()
}

// GoSignature returns the signature of the Go type that has the values of a basic type, or false if Go has
// none.
func GoSignature(d abi.Datatype) (uint64, bool) {
	key := classAndSize{d.Class, d.Size()}
	if d.Class == abi.Char {
		key.class = abi.Unsigned
		if runtime.GOARCH == "amd64" {
			key.class = abi.Signed
		}
	}
	if t := goTypes[key]; t != nil {
		return t.Signature, true
	}
	return signature.Untyped, false
}

type classAndSize struct {
	class abi.Class
	size  int
}

var goTypes = map[classAndSize]*datatype.Type{
	{abi.Signed, 1}: datatype.Of[int8](), {abi.Signed, 2}: datatype.Of[int16](),
	{abi.Signed, 4}: datatype.Of[int32](), {abi.Signed, 8}: datatype.Of[int64](),
	{abi.Unsigned, 1}: datatype.Of[uint8](), {abi.Unsigned, 2}: datatype.Of[uint16](),
	{abi.Unsigned, 4}: datatype.Of[uint32](), {abi.Unsigned, 8}: datatype.Of[uint64](),
	{abi.Float, 4}: datatype.Of[float32](), {abi.Float, 8}: datatype.Of[float64](),
	{abi.Complex, 8}: datatype.Of[complex64](), {abi.Complex, 16}: datatype.Of[complex128](),
	{abi.Bool, 1}: datatype.Of[bool](),
}

// basicSignature returns the signature that a basic type has in messages. Programs use MPI_CHAR for plain
// bytes, so it matches any type, as do the types that Go lacks.
func basicSignature(d abi.Datatype) uint64 {
	if d.Class == abi.Char {
		return signature.Untyped
	}
	s, _ := GoSignature(d)
	return s
}
