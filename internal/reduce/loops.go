package reduce

import "math"

// The element types of the built-in operations. Named types, int, uint and uintptr have the
// signature of one of these, and so use its loops.
type (
	integer interface {
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
	}
	ordered interface{ integer | float32 | float64 }
	number  interface {
		ordered | complex64 | complex128
	}
)

// The functions of dst, low and high below are combiners.

func sum[T number](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = a[i] + b[i]
	}
}

func prod[T number](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = a[i] * b[i]
	}
}

func minimum[T ordered](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = min(a[i], b[i])
	}
}

func maximum[T ordered](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = max(a[i], b[i])
	}
}

func and[T integer](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = a[i] & b[i]
	}
}

func or[T integer](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = a[i] | b[i]
	}
}

func xor[T integer](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = a[i] ^ b[i]
	}
}

func replace(dst, _, high []byte) { copy(dst, high) }

// A locPair is an element of MinLoc and MaxLoc. It must have the layout of the public mpi.Loc.
type locPair[T ordered] struct {
	value T
	index int
}

func minLoc[T ordered](dst, low, high []byte) {
	d, a, b := elements[locPair[T]](dst, low, high)
	for i := range d {
		d[i] = chooseLoc(a[i], b[i], a[i].value < b[i].value, b[i].value < a[i].value)
	}
}

func maxLoc[T ordered](dst, low, high []byte) {
	d, a, b := elements[locPair[T]](dst, low, high)
	for i := range d {
		d[i] = chooseLoc(a[i], b[i], a[i].value > b[i].value, b[i].value > a[i].value)
	}
}

// chooseLoc returns the result of MinLoc or MaxLoc on a and b, given whose value compares as the
// better. If neither does, a NaN wins, as it does in min and max, and a tie goes to the lower
// index.
func chooseLoc[T ordered](a, b locPair[T], aWins, bWins bool) locPair[T] {
	if aWins == bWins {
		aWins, bWins = isNaN(a.value), isNaN(b.value)
	}
	if aWins == bWins {
		aWins = a.index <= b.index
	}
	if aWins {
		return a
	}
	return b
}

func isNaN[T ordered](x T) bool { return math.IsNaN(float64(x)) }

// keep is NoOp, which takes the earlier operand.
func keep(dst, low, _ []byte) { copy(dst, low) }
