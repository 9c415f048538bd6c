package bench

import (
	"errors"
	"os"
	"unsafe"

	"github.com/gorun-mpi/mpi"
)

// buffers caches the memory of trials. Trials that share a cache get the same buffer for the same
// key, so that a short turn (see turns.go) does not pay for new pages.
type buffers map[bufferKey][]byte

// A bufferKey identifies a cached buffer.
type bufferKey struct {
	index, bytes int  // index is 0 for a trial's first buffer, 1 for its second, and so on
	alloc        bool // the memory comes from mpi.Alloc
}

// buffer returns the trial's next buffer: page-aligned memory from make, or memory from mpi.Alloc
// under --alloc. If Alloc fails, buffer falls back to make and leaves the error in t.allocErr.
//
// A new buffer is filled, because untouched memory is one shared page of zeros, which is
// unrealistically quick to read.
func (t *trial) buffer(bytes int) []byte {
	key := bufferKey{t.bufferCount, bytes, t.alloc}
	t.bufferCount++
	b, found := t.memory[key]
	if found {
		return b
	}
	if t.alloc && t.allocErr == nil {
		b, t.allocErr = mpi.Alloc[byte](t.c, bytes)
	}
	if b == nil {
		page := os.Getpagesize()
		b = make([]byte, bytes+page)
		b = b[-uintptr(unsafe.Pointer(&b[0]))%uintptr(page):][:bytes:bytes]
	}
	for i := range b {
		b[i] = 0x3c // four of these make an ordinary float32
	}
	if t.allocErr == nil {
		t.memory[key] = b
	}
	return b
}

// free releases the buffers that came from mpi.Alloc.
func (m buffers) free(c *mpi.Comm) (err error) {
	for key, b := range m {
		if key.alloc {
			err = errors.Join(err, mpi.Free(c, b))
		}
	}
	return err
}
