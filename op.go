package mpi

import "github.com/gorun-mpi/mpi/internal/datatype"

// Real is any integer or floating-point type.
type Real interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr |
		~float32 | ~float64
}

// Number is any numeric type.
type Number interface {
	Real | ~complex64 | ~complex128
}

// An Op combines the elements of a reduction. Calls take the function that
// returns one, as in Allreduce(ctx, c, send, recv, mpi.Sum).
type Op[T any] struct {
	combine func(a, b T) T
}

// Sum adds.
func Sum[T Number]() Op[T] { return Op[T]{func(a, b T) T { return a + b }} }

// Prod multiplies.
func Prod[T Number]() Op[T] { return Op[T]{func(a, b T) T { return a * b }} }

// Min takes the least, as the built-in min does.
func Min[T Real]() Op[T] { return Op[T]{func(a, b T) T { return min(a, b) }} }

// Max takes the greatest, as the built-in max does.
func Max[T Real]() Op[T] { return Op[T]{func(a, b T) T { return max(a, b) }} }

func (op Op[T]) apply(dst, low, high []byte) {
	a, b := datatype.Elements[T](low), datatype.Elements[T](high)
	for i, results := 0, datatype.Elements[T](dst); i < len(results); i++ {
		results[i] = op.combine(a[i], b[i])
	}
}
