package sm

import (
	"math/bits"
	"unsafe"

	"github.com/gorun-mpi/mpi/internal/cpu"
	"github.com/gorun-mpi/mpi/mpool"
)

// A fileHeader is how a rank's peers get its attention.
type fileHeader struct {
	*flags
	doorbell []cpu.Word // a bit for each rank on the host: "look at my ring"
}

type flags struct {
	asleep cpu.Word // whoever clears it owes a wake-up; read after every send
	dozing cpu.Word // likewise; see btl.PresenceReporter
	_      [cacheLine - 16]byte

	waiting cpu.Word // see btl.Presence; written around every wait
	_       [cacheLine - 8]byte
}

func headerIn(file []byte, layout mpool.Layout) fileHeader {
	return fileHeader{
		flags:    (*flags)(unsafe.Pointer(&file[0])),
		doorbell: unsafe.Slice((*cpu.Word)(unsafe.Pointer(&file[unsafe.Sizeof(flags{})])), layout.Peers/64+1),
	}
}

func (h *fileHeader) ring(index int) { h.doorbell[index/64].Or(1 << (index % 64)) }

func (h *fileHeader) rung() bool {
	for i := range h.doorbell {
		if h.doorbell[i].Load() != 0 {
			return true
		}
	}
	return false
}

// answer clears the doorbell, and visits each index that had rung it.
func (h *fileHeader) answer(visit func(index int)) {
	for i := range h.doorbell {
		for word := h.doorbell[i].Swap(0); word != 0; word &= word - 1 {
			visit(i*64 + bits.TrailingZeros64(word))
		}
	}
}
