package btltest

import (
	"math/rand/v2"
	"sync"
)

// randomBytes is the source of all test data. Slices from different offsets differ.
var randomBytes = sync.OnceValue(func() []byte {
	data := make([]byte, 9<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
})

// pattern returns n bytes that depend on seed. The caller must not modify them.
func pattern(seed, n int) []byte {
	start := seed * 4099 % (1 << 20)
	if start+n <= len(randomBytes()) {
		return randomBytes()[start : start+n : start+n]
	}
	return append(pattern(seed, 8<<20), pattern(seed+1, n-8<<20)...)
}

type frame struct{ header, body []byte }

// newFrame returns a frame of the given sizes, whose bytes depend on seed.
func newFrame(seed, headerSize, bodySize int) frame {
	return frame{pattern(2*seed, headerSize), pattern(2*seed+1, bodySize)}
}

// sizesUpTo lists every small size, and the neighbours of each power of two and of limit.
func sizesUpTo(limit int) (sizes []int) {
	for n := range min(limit, 200) {
		sizes = append(sizes, n)
	}
	for n := 256; n < limit; n *= 2 {
		sizes = append(sizes, n-1, n, n+1)
	}
	return append(sizes, max(limit-1, 0), limit)
}
