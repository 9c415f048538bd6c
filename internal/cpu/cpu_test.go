package cpu

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

func TestCopyAndDirtySpoilsOnlyItsSource(t *testing.T) {
	for _, n := range []int{0, 1, 127, 128, 129, 4096, 9001} {
		memory := make([]byte, n+2)
		_, _ = rand.NewChaCha8([32]byte{}).Read(memory)
		want, got := bytes.Clone(memory), make([]byte, n+1)
		CopyAndDirty(got[:n], memory[1:][:n])
		if !bytes.Equal(got[:n], want[1:][:n]) || got[n] != 0 || memory[0] != want[0] || memory[n+1] != want[n+1] {
			t.Errorf("%d bytes", n)
		}
	}
}

func TestCopiesEqualTheBuiltIn(t *testing.T) {
	source := make([]byte, 10_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(source)
	for name, tuned := range map[string]func(dst, src []byte){"Copy": Copy, "CopyBypass": CopyBypass} {
		for _, n := range []int{0, 1, 255, 256, 257, 2047, 2048, 2049, 4096, 9001} {
			for offset := range 65 {
				got, want := make([]byte, len(source)), make([]byte, len(source))
				room := max(n+offset%3-1, 0) // shorter, as long and longer
				tuned(got[offset:][:room], source[1:][:n])
				copy(want[offset:][:room], source[1:][:n])
				if !bytes.Equal(got, want) {
					t.Fatalf("%s of %d bytes into %d at offset %d", name, n, room, offset)
				}
			}
		}
	}
}
