package jobs

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// These checks panic, because they run in a rank's process, which has no testing.T.

func must(err error) {
	if err != nil {
		panic(err)
	}
}

// value returns the result of a call that must succeed.
func value[T any](v T, err error) T {
	must(err)
	return v
}

// errorOf returns only the error of a call that has two results.
func errorOf[T any](_ T, err error) error { return err }

func expect(ok bool, format string, args ...any) {
	if !ok {
		panic(fmt.Sprintf(format, args...))
	}
}

func equal[T comparable](got, want T) { expect(got == want, "got %+v, want %+v", got, want) }

// wantError checks that err wraps kind, and that its text has each of the phrases.
func wantError(err, kind error, phrases ...string) {
	expect(errors.Is(err, kind), "got error %v, want %v", err, kind)
	for _, phrase := range phrases {
		expect(strings.Contains(err.Error(), phrase), "error %q lacks %q", err, phrase)
	}
}

// A page is scratch space for one piece of a test pattern.
type page [4096]byte

// generate returns, in p, n bytes of a pattern from offset on. A page is private to
// its goroutine, and the race detector would spend most of a test's time watching it.
//
// generate fills p with n bytes of the seed's pattern from offset on, and returns them. The race
// detector is off here: a page is private to its goroutine, and watching it would take most of a
// test's time.
//
//go:norace
func (p *page) generate(seed, offset, n int) []byte {
	for i := 0; i < n; i += 8 {
		x := (uint64(seed)*0xbf58476d1ce4e5b9 + uint64(offset+i) + 1) * 0x9e3779b97f4a7c15
		x = (x ^ x>>32) * 0x94d049bb133111eb
		binary.LittleEndian.PutUint64(p[i:], x^x>>32)
	}
	return p[:n]
}

// fill gives buf contents that depend on the seed and on each byte's place.
func fill(buf []byte, seed int) []byte {
	var p page
	for i := 0; i < len(buf); i += len(p) {
		copy(buf[i:], p.generate(seed, i, min(len(p), len(buf)-i)))
	}
	return buf
}

// pattern returns a new buffer of n bytes, filled for the seed.
func pattern(n, seed int) []byte { return fill(make([]byte, n), seed) }

// checkPattern checks that buf holds what fill writes for the seed.
func checkPattern(buf []byte, seed int) {
	var p page
	for i := 0; i < len(buf); i += len(p) {
		if !bytes.HasPrefix(buf[i:], p.generate(seed, i, min(len(p), len(buf)-i))) {
			panic(fmt.Sprintf("%d bytes with seed %d are wrong, in the page at %d", len(buf), seed, i))
		}
	}
}

// Lengths that go eagerly, and by rendezvous, on every transport.
const (
	short = 100
	long  = 300_000
)
