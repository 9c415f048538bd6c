package bench

import (
	"errors"
	"os"
	"unsafe"

	"github.com/gorun-mpi/mpi"
)

// buffers is the memory of trials. Those that share it get the same buffer for the
// same request, so a short turn does not pay for new pages.
type buffers map[bufferRequest][]byte

type bufferRequest struct {
	index, bytes int // index counts a trial's requests
	alloc        bool
}

// buffer returns page-aligned memory, or that of mpi.Alloc. It writes new memory, which
// would otherwise be one shared page of zeros, and unrealistically quick to read.
func (t *trial) buffer(bytes int) []byte {
	request := bufferRequest{t.taken, bytes, t.alloc}
	t.taken++
	b, kept := t.memory[request]
	if kept {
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
		t.memory[request] = b
	}
	return b
}

func (m buffers) free(c *mpi.Comm) (err error) {
	for request, b := range m {
		if request.alloc {
			err = errors.Join(err, mpi.Free(c, b))
		}
	}
	return err
}
