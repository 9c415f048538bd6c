package sm

import (
	"math/bits"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A fileHeader is the start of a rank's file: the words through which its peers see what it is
// doing and get its attention. wake.go has the protocol.
type fileHeader struct {
	*flags
	doorbell []cpu.Word // a bit for each index on the host: "my ring has a frame"
}

// flags are the words of a fileHeader that its rank sets. Peers read asleep after every frame that
// they send, so waiting, which changes often, has a cache line of its own.
type flags struct {
	asleep        cpu.Word // set by Arm; a peer that clears it must send a wake-up
	wakeRequested cpu.Word // set by RequestWake; a peer that clears it must send a wake-up
	_             [cacheLine - 16]byte

	waiting cpu.Word // set and cleared by SetWaiting, around every wait
	_       [cacheLine - 8]byte
}

// headerIn returns the header of a mapped file, this rank's or a peer's.
func headerIn(file []byte, layout mpool.Layout) fileHeader {
	return fileHeader{
		flags:    (*flags)(unsafe.Pointer(&file[0])),
		doorbell: unsafe.Slice((*cpu.Word)(unsafe.Pointer(&file[unsafe.Sizeof(flags{})])), layout.Peers/64+1),
	}
}

// ringDoorbell asks the header's rank to poll its ring from the rank at index.
func (h *fileHeader) ringDoorbell(index int) { h.doorbell[index/64].Or(1 << (index % 64)) }

// doorbellPending reports whether any bit of the doorbell is set.
func (h *fileHeader) doorbellPending() bool {
	for i := range h.doorbell {
		if h.doorbell[i].Load() != 0 {
			return true
		}
	}
	return false
}

// drainDoorbell clears the doorbell, and calls visit with the index of each bit that was set.
func (h *fileHeader) drainDoorbell(visit func(index int)) {
	for i := range h.doorbell {
		for word := h.doorbell[i].Swap(0); word != 0; word &= word - 1 {
			visit(i*64 + bits.TrailingZeros64(word))
		}
	}
}
