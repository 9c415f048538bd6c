package cpu

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestCopiesEqualTheBuiltIn(t *testing.T) {
	source := make([]byte, 10_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	for name, tuned := range map[string]func(dst, src []byte){"Copy": Copy, "CopyBypass": CopyBypass, "CopyQuiet": CopyQuiet} {
		for _, n := range []int{0, 1, 255, 256, 257, 2047, 2048, 2049, 4096, 9001} {
			for offset := range 65 {
				got, want := make([]byte, len(source)), make([]byte, len(source))
				room := max(n+offset%3-1, 0) // shorter, as long and longer
				tuned(got[offset:][:room], source[1:][:n])
				if copy(want[offset:][:room], source[1:][:n]); !bytes.Equal(got, want) {
					t.Fatalf("%s of %d bytes into %d at offset %d", name, n, room, offset)
				}
			}
		}
	}
}
