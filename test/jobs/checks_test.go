package jobs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
)

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func value[T any](v T, err error) T {
	must(err)
	return v
}

func failure[T any](_ T, err error) error { return err }

func expect(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

func equal[T comparable](got, want T) { expect(got == want, "got %+v, want %+v", got, want) }

// fails checks an error's kind, and that its text has each of the phrases.
func fails(err, kind error, phrases ...string) {
	expect(errors.Is(err, kind), "got error %v, want %v", err, kind)
	for _, phrase := range phrases {
		expect(strings.Contains(err.Error(), phrase), "error %q lacks %q", err, phrase)
	}
}

// fill gives buf contents that depend on the seed and on each byte's place.
func fill(buf []byte, seed int) []byte {
	source := rand.NewPCG(uint64(seed), 1)
	var word [8]byte
	for i := 0; i < len(buf); i += len(word) {
		binary.LittleEndian.PutUint64(word[:], source.Uint64())
		copy(buf[i:], word[:])
	}
	return buf
}

func pattern(n, seed int) []byte { return fill(make([]byte, n), seed) }

func hasPattern(buf []byte, seed int) {
	expect(bytes.Equal(buf, pattern(len(buf), seed)), "%d bytes with seed %d are wrong", len(buf), seed)
}

// Lengths that go eagerly, and by rendezvous, on every transport.
const (
	short = 100
	long  = 300_000
)
