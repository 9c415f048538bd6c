package mpi

import (
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// Integer is any integer type.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Real is any integer or floating-point type.
type Real interface {
	Integer | ~float32 | ~float64
}

// Number is any numeric type.
type Number interface {
	Real | ~complex64 | ~complex128
}

// An Op is a reduction operation: it says how to combine two elements of type T. Reductions take
// the function that returns an Op, so that Go can infer T, as in Allreduce(ctx, c, send, recv,
// mpi.Sum). [NewOp] makes an operation of the program's own.
type Op[T any] reduce.Sealed

// Sum is the reduction operation that adds. Integers wrap around.
func Sum[T Number]() Op[T] { return builtinOp[T](reduce.Sum) }

// Prod is the reduction operation that multiplies. Integers wrap around.
func Prod[T Number]() Op[T] { return builtinOp[T](reduce.Prod) }

// Min is the reduction operation that takes the least value, as the built-in min does: any NaN
// makes the result NaN, and -0 is less than 0.
func Min[T Real]() Op[T] { return builtinOp[T](reduce.Min) }

// Max is the reduction operation that takes the greatest value, as the built-in max does: any NaN
// makes the result NaN, and 0 is greater than -0.
func Max[T Real]() Op[T] { return builtinOp[T](reduce.Max) }

// LogicalAnd is the reduction operation whose result is true if all operands are true.
func LogicalAnd[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalAnd) }

// LogicalOr is the reduction operation whose result is true if any operand is true.
func LogicalOr[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalOr) }

// LogicalXor is the reduction operation whose result is true if an odd number of operands are true.
func LogicalXor[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalXor) }

// BitAnd is the reduction operation that keeps the bits that are set in all operands.
func BitAnd[T Integer]() Op[T] { return builtinOp[T](reduce.BitAnd) }

// BitOr is the reduction operation that keeps the bits that are set in any operand.
func BitOr[T Integer]() Op[T] { return builtinOp[T](reduce.BitOr) }

// BitXor is the reduction operation that keeps the bits that are set in an odd number of operands.
func BitXor[T Integer]() Op[T] { return builtinOp[T](reduce.BitXor) }

// A Loc is an operand of [MinLoc] and [MaxLoc]: a value and where it was found, such as a rank or a
// global index.
type Loc[T Real] struct {
	Value T
	Index int
}

// MinLoc is the reduction operation that takes the [Loc] with the least value, and among equal
// values the lowest index. A NaN wins over any number.
func MinLoc[T Real]() Op[Loc[T]] { return builtinOp[Loc[T]](reduce.MinLoc) }

// MaxLoc is the reduction operation that takes the [Loc] with the greatest value, and among equal
// values the lowest index. A NaN wins over any number.
func MaxLoc[T Real]() Op[Loc[T]] { return builtinOp[Loc[T]](reduce.MaxLoc) }

// Replace is the operation that takes the later operand. In a reduction the result is the highest
// rank's value, and in rma.Accumulate the new value overwrites the old.
func Replace[T any]() Op[T] { return builtinOp[T](reduce.Replace) }

// NewOp makes a reduction operation of f, like MPI_Op_create. The function f must be associative,
// but need not be commutative: operands are combined in rank order, with a from lower ranks than b.
//
// f may run on any goroutine, inside any call that the rank makes to this package, and the rank's
// other messages may wait for it. So f must not block, call this package, or take a lock that the
// program holds around a call to this package.
//
// A panic in f breaks the communicator. If a blocking collective was itself running f, the panic
// unwinds through that call. A nonblocking collective, or a blocking one that had to queue behind
// another, fails with [ErrBroken] and the panic's value instead.
//
// f must not end its goroutine, as t.Fatal and runtime.Goexit do: the rank may then hang. In a
// test, use t.Error or panic.
func NewOp[T any](f func(a, b T) T) func() Op[T] { return userOp(f, false) }

// NewCommutativeOp is like [NewOp] for an f that is also commutative, which allows faster
// algorithms.
func NewCommutativeOp[T any](f func(a, b T) T) func() Op[T] { return userOp(f, true) }

// builtinOp returns the built-in operation id for T. The lookup cannot fail, because each caller's
// type constraint admits only types that the operation supports.
func builtinOp[T any](id reduce.ID) Op[T] {
	core, _ := reduce.Builtin(id, datatype.Of[T]().Signature)
	return Op[T](core.Seal())
}

func userOp[T any](f func(a, b T) T, commutative bool) func() Op[T] {
	var op Op[T] // stays zero if f is nil, and reductions refuse the zero Op
	if f != nil {
		op = Op[T](reduce.New(f, commutative).Seal())
	}
	return func() Op[T] { return op }
}
