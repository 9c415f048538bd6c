package reduce

import "math"

// Named types, int, uint and uintptr share the signatures, and so the loops, of these.
type (
	integer interface {
		int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64
	}
	ordered interface{ integer | float32 | float64 }
	number  interface {
		ordered | complex64 | complex128
	}
)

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

func least[T ordered](dst, low, high []byte) {
	d, a, b := elements[T](dst, low, high)
	for i := range d {
		d[i] = min(a[i], b[i])
	}
}

func greatest[T ordered](dst, low, high []byte) {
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

// A located is laid out as the public Loc is.
type located[T ordered] struct {
	value T
	index int
}

func minLoc[T ordered](dst, low, high []byte) {
	d, a, b := elements[located[T]](dst, low, high)
	for i := range d {
		d[i] = choose(a[i], b[i], a[i].value < b[i].value, b[i].value < a[i].value)
	}
}

func maxLoc[T ordered](dst, low, high []byte) {
	d, a, b := elements[located[T]](dst, low, high)
	for i := range d {
		d[i] = choose(a[i], b[i], a[i].value > b[i].value, b[i].value > a[i].value)
	}
}

// choose lets a NaN win, as it does in min and max, and gives a tie to the lower index.
func choose[T ordered](a, b located[T], aWins, bWins bool) located[T] {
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
