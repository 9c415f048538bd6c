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

// An Op combines the elements of a reduction. Calls take the function that
// returns one, as in Allreduce(ctx, c, send, recv, mpi.Sum).
type Op[T any] reduce.Sealed

// Sum adds. Integers wrap around.
func Sum[T Number]() Op[T] { return builtinOp[T](reduce.Sum) }

// Prod multiplies. Integers wrap around.
func Prod[T Number]() Op[T] { return builtinOp[T](reduce.Prod) }

// Min takes the least, as the built-in min does: a NaN wins, and -0 is less than 0.
func Min[T Real]() Op[T] { return builtinOp[T](reduce.Min) }

// Max takes the greatest, as the built-in max does: a NaN wins, and 0 is greater than -0.
func Max[T Real]() Op[T] { return builtinOp[T](reduce.Max) }

// LogicalAnd is true where all are.
func LogicalAnd[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalAnd) }

// LogicalOr is true where any is.
func LogicalOr[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalOr) }

// LogicalXor is true where an odd number are.
func LogicalXor[T ~bool]() Op[T] { return builtinOp[T](reduce.LogicalXor) }

// BitAnd keeps the bits that are set in all.
func BitAnd[T Integer]() Op[T] { return builtinOp[T](reduce.BitAnd) }

// BitOr keeps the bits that are set in any.
func BitOr[T Integer]() Op[T] { return builtinOp[T](reduce.BitOr) }

// BitXor keeps the bits that are set in an odd number.
func BitXor[T Integer]() Op[T] { return builtinOp[T](reduce.BitXor) }

// A Loc is a value and where it was found, such as a rank or a global index.
type Loc[T Real] struct {
	Value T
	Index int
}

// MinLoc takes the least value, and of equal ones that with the lowest index. A NaN wins.
func MinLoc[T Real]() Op[Loc[T]] { return builtinOp[Loc[T]](reduce.MinLoc) }

// MaxLoc takes the greatest value, and of equal ones that with the lowest index. A NaN wins.
func MaxLoc[T Real]() Op[Loc[T]] { return builtinOp[Loc[T]](reduce.MaxLoc) }

// Replace takes the later operand: in a reduction, the highest rank's.
func Replace[T any]() Op[T] { return builtinOp[T](reduce.Replace) }

// NewOp makes an operation of f, which must be associative. Operands are
// combined in rank order, with a from lower ranks than b.
//
// f may run on any goroutine, inside any call that the rank makes to this package, and the
// rank's other messages may wait for it. So it must not block, take a lock that is held
// around such a call, or make one itself.
//
// A panic in f breaks the communicator. It unwinds through a blocking call that was running
// f. A nonblocking call, or one that found the communicator busy, fails with [ErrBroken]
// and the panic's value instead.
func NewOp[T any](f func(a, b T) T) func() Op[T] { return userOp(f, false) }

// NewCommutativeOp is like [NewOp] for an f whose operands can be swapped,
// which allows faster algorithms.
func NewCommutativeOp[T any](f func(a, b T) T) func() Op[T] { return userOp(f, true) }

func builtinOp[T any](id reduce.ID) Op[T] {
	core, _ := reduce.Builtin(id, datatype.Of[T]().Signature) // the caller's constraint admits only types that suit
	return Op[T](core.Seal())
}

func userOp[T any](f func(a, b T) T, commutative bool) func() Op[T] {
	var op Op[T] // which calls refuse, if it stays zero
	if f != nil {
		op = Op[T](reduce.New(f, commutative).Seal())
	}
	return func() Op[T] { return op }
}
