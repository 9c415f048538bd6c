package mpi

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// checkOp compares op with the function want, on elements drawn from values. It tries lengths below
// and above a vector kernel's block size, with the result in a separate slice and in place of each
// operand. It also checks that op does not allocate.
func checkOp[T any](t *testing.T, op func() Op[T], values []T, want func(a, b T) T) {
	t.Helper()
	core, random := reduce.Sealed(op()).Open(), rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{0, 1, 7, 128, 301} {
		low, high, expected := make([]T, n), make([]T, n), make([]T, n)
		for i := range n {
			low[i], high[i] = values[random.IntN(len(values))], values[random.IntN(len(values))]
			expected[i] = want(low[i], high[i])
		}
		for target := range 3 {
			operands := [][]T{make([]T, n), slices.Clone(low), slices.Clone(high)}
			core.Combine(datatype.Bytes(operands[target]), datatype.Bytes(operands[1]), datatype.Bytes(operands[2]))
			// As text, NaN equals NaN and -0 differs from 0.
			if got := operands[target]; fmt.Sprint(got) != fmt.Sprint(expected) {
				t.Fatalf("%v of %T\n%v and\n%v is\n%v, want\n%v", core.ID, low, low, high, got, expected)
			}
		}
	}
	buf := datatype.Bytes(make([]T, 1))
	if n := testing.AllocsPerRun(10, func() { reduce.Sealed(op()).Open().Combine(buf, buf, buf) }); n != 0 {
		t.Errorf("%v of %T allocates %v times", core.ID, values, n)
	}
}

func checkNumberOps[T Number](t *testing.T, values ...T) {
	checkOp(t, Sum, values, func(a, b T) T { return a + b })
	checkOp(t, Prod, values, func(a, b T) T { return a * b })
	checkOp(t, Replace, values, func(_, b T) T { return b })
}

func checkRealOps[T Real](t *testing.T, values ...T) {
	checkNumberOps(t, values...)
	checkOp(t, Min, values, func(a, b T) T { return min(a, b) })
	checkOp(t, Max, values, func(a, b T) T { return max(a, b) })

	var locs []Loc[T]
	for i, v := range slices.Concat(values, values) {
		locs = append(locs, Loc[T]{v, i - 3})
	}
	firstWith := func(best T, a, b Loc[T]) Loc[T] {
		if a.Index > b.Index {
			a, b = b, a
		}
		if a.Value == best || math.IsNaN(float64(a.Value)) {
			return a
		}
		return b
	}
	checkOp(t, MinLoc, locs, func(a, b Loc[T]) Loc[T] { return firstWith(min(a.Value, b.Value), a, b) })
	checkOp(t, MaxLoc, locs, func(a, b Loc[T]) Loc[T] { return firstWith(max(a.Value, b.Value), a, b) })
}

func checkIntegerOps[T Integer](t *testing.T) {
	values := []T{0, 1, ^T(0)}
	for random := rand.New(rand.NewPCG(3, 4)); len(values) < 20; {
		values = append(values, T(random.Uint64()))
	}
	checkRealOps(t, values...)
	checkOp(t, BitAnd, values, func(a, b T) T { return a & b })
	checkOp(t, BitOr, values, func(a, b T) T { return a | b })
	checkOp(t, BitXor, values, func(a, b T) T { return a ^ b })
}

func checkFloatOps[T ~float32 | ~float64](t *testing.T) {
	checkRealOps(t, 0, T(math.Copysign(0, -1)), T(math.NaN()), T(math.Inf(1)), T(math.Inf(-1)), 0.1, -2.5, 3e38, 1e-44)
}

func TestBuiltinOps(t *testing.T) {
	type (
		count  int
		kelvin float32
		flag   bool
	)
	for _, check := range []func(*testing.T){
		checkIntegerOps[int], checkIntegerOps[int8], checkIntegerOps[int16], checkIntegerOps[int32], checkIntegerOps[int64],
		checkIntegerOps[uint], checkIntegerOps[uint8], checkIntegerOps[uint16], checkIntegerOps[uint32], checkIntegerOps[uint64],
		checkIntegerOps[uintptr], checkIntegerOps[count],
		checkFloatOps[float32], checkFloatOps[float64], checkFloatOps[kelvin],
	} {
		check(t)
	}
	checkNumberOps[complex64](t, 0, 1i, 2-3i, -0.5)
	checkNumberOps[complex128](t, 0, 1i, 2-3i, -0.5)

	flags := []flag{false, true}
	checkOp(t, LogicalAnd, flags, func(a, b flag) flag { return a && b })
	checkOp(t, LogicalOr, flags, func(a, b flag) flag { return a || b })
	checkOp(t, LogicalXor, flags, func(a, b flag) flag { return a != b })
}

func TestUserOps(t *testing.T) {
	type affine struct {
		scale  int8
		offset int64
	}
	compose := func(f, g affine) affine { return affine{f.scale * g.scale, int64(g.scale)*f.offset + g.offset} }
	checkOp(t, NewOp(compose), []affine{{1, 2}, {3, 4}, {-5, 6}}, compose)

	if op := reduce.Sealed(NewOp(compose)()).Open(); op.ID != reduce.User || op.Commutative {
		t.Errorf("NewOp made %+v", op)
	}
	if op := reduce.Sealed(NewCommutativeOp(math.Hypot)()).Open(); op.ID != reduce.User || !op.Commutative {
		t.Errorf("NewCommutativeOp made %+v", op)
	}
}

func BenchmarkSum(b *testing.B) {
	for _, n := range []int{1, 1024, 131072} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			low, high := datatype.Bytes(make([]float64, n)), datatype.Bytes(make([]float64, n))
			b.SetBytes(int64(len(low)))
			for b.Loop() {
				reduce.Sealed(Sum[float64]()).Open().Combine(low, low, high)
			}
		})
	}
}
