package reduce

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// checkAgainstLoop compares a built-in operation with its plain loop. It tries every length up to a
// few kernel blocks, operands at random alignments, and a result both apart and in place.
func checkAgainstLoop[T ordered](t *testing.T, id ID, loop combiner, values []T) {
	t.Helper()
	op, _ := Builtin(id, datatype.Of[T]().Signature)
	size, random := int(unsafe.Sizeof(values[0])), rand.New(rand.NewPCG(1, uint64(id)))
	guard := bytes.Repeat([]byte{0xa5}, cpu.KernelBlock)
	for n := 0; n <= 4*cpu.KernelBlock; n += size {
		for target := range 3 {
			var operands [3][]byte
			for i := range operands {
				skew := random.IntN(32)
				operands[i] = append(make([]byte, skew+n), guard...)[skew : skew+n]
				for j := range n / size {
					datatype.Elements[T](operands[i])[j] = values[random.IntN(len(values))]
				}
			}
			dst, want := operands[target], make([]byte, n)
			loop(want, operands[1], operands[2])
			op.Combine(dst, operands[1], operands[2])
			if got, want := datatype.Elements[T](dst), datatype.Elements[T](want); !slices.EqualFunc(got, want, identical) {
				t.Fatalf("%v of %T into operand %d is\n%v, want\n%v", id, got, target, got, want)
			}
			if !bytes.Equal(dst[n:n+len(guard)], guard) {
				t.Fatalf("%v of %T wrote past %d bytes", id, values, n)
			}
		}
	}
}

// identical is ==, except that it tells -0 from +0 and takes any two NaNs as equal.
func identical[T ordered](a, b T) bool {
	return a == b && math.Signbit(float64(a)) == math.Signbit(float64(b)) || isNaN(a) && isNaN(b)
}

func checkArithmetic[T ordered](t *testing.T, values ...T) {
	checkAgainstLoop(t, Sum, sum[T], values)
	checkAgainstLoop(t, Prod, prod[T], values)
	checkAgainstLoop(t, Min, minimum[T], values)
	checkAgainstLoop(t, Max, maximum[T], values)
}

func checkIntegers[T integer](t *testing.T) {
	var values []T
	for _, v := range []int64{0, 1, -1, math.MaxInt32, math.MinInt32, 1 << 31, 1 << 32, math.MaxInt64, math.MinInt64, 0x123456789abcdef} {
		values = append(values, T(v))
	}
	checkArithmetic(t, values...)
	checkAgainstLoop(t, BitAnd, and[T], values)
	checkAgainstLoop(t, BitOr, or[T], values)
	checkAgainstLoop(t, BitXor, xor[T], values)
}

func checkFloats[T float32 | float64](t *testing.T, tiny, huge, signalling T) {
	var values []T
	for _, v := range []T{0, tiny, 0.1, 1, 3, huge, T(math.Inf(1)), T(math.NaN()), signalling} {
		values = append(values, v, -v)
	}
	checkArithmetic(t, values...)
}

func TestKernelsAgreeWithLoops(t *testing.T) {
	checkFloats[float32](t, math.SmallestNonzeroFloat32, math.MaxFloat32, math.Float32frombits(0x7f800001))
	checkFloats[float64](t, math.SmallestNonzeroFloat64, math.MaxFloat64, math.Float64frombits(0x7ff0000000000001))
	checkIntegers[int32](t)
	checkIntegers[int64](t)
	checkIntegers[uint8](t)
	checkIntegers[uint32](t)
	checkIntegers[uint64](t)
}

func TestBuiltinRefusesWhatDoesNotSuit(t *testing.T) {
	type mixed struct {
		A int8
		B float32
	}
	for signature, suited := range map[uint64][]ID{
		datatype.Of[bool]().Signature:             {LogicalAnd, LogicalOr, LogicalXor, Replace},
		datatype.Of[uint16]().Signature:           {Sum, Prod, Min, Max, BitAnd, BitOr, BitXor, Replace},
		datatype.Of[float64]().Signature:          {Sum, Prod, Min, Max, Replace},
		datatype.Of[complex128]().Signature:       {Sum, Prod, Replace},
		datatype.Of[locPair[float32]]().Signature: {MinLoc, MaxLoc, Replace},
		datatype.Of[mixed]().Signature:            {Replace},
		15:                                        {Replace},
	} {
		for i := range 256 {
			id := ID(i)
			op, ok := Builtin(id, signature)
			if ok != (slices.Contains(suited, id) || id == NoOp) || ok && (op.ID != id || op.Commutative == (id == Replace || id == NoOp)) {
				t.Errorf("Builtin(%v, %#x) = %+v, %v", id, signature, op, ok)
			}
		}
	}
}
