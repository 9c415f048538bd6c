//go:build tso

package cpu

import (
	_ "embed"
	"strings"
	"sync/atomic"

	"github.com/gorun-mpi/mpi/internal/cpu/tso"
)

// A Word is a word of memory that the threads of a model share.
type Word = tso.Word

// assembly is the source of the real Publish and Release. The model's versions are translated from
// it, so a fence that is removed there is missing from the model too, and the tests fail.
//
//go:embed order_amd64.s
var assembly string

var publish, release = translate("Publish"), translate("Release")

// Publish makes, in the model, the accesses that the amd64 routine makes.
func Publish(word *Word, value uint64, _ *Word) { publish.run(word, value) }

// Release makes, in the model, the accesses that the amd64 routine makes.
func Release(word *Word, value uint64) { release.run(word, value) }

// ReleaseLocal stores to a word that only one process uses. The model does not see it.
func ReleaseLocal(word *atomic.Uint64, value uint64) { word.Store(value) }

// A routine is an assembly function as the model runs it: an entry for each store or fence.
type routine []func(word *Word, value uint64)

func (r routine) run(word *Word, value uint64) {
	for _, instruction := range r {
		instruction(word, value)
	}
}

// translate turns the named function in assembly into a routine. It panics at an instruction that
// it does not know.
func translate(name string) (r routine) {
	_, text, _ := strings.Cut(assembly, "TEXT ·"+name+"(SB)")
	text, _, _ = strings.Cut(text, "RET")
	for _, line := range strings.Split(text, "\n")[1:] {
		line, _, _ = strings.Cut(line, "//")
		line = strings.Join(strings.Fields(line), " ")
		switch line {
		case "MOVQ BX, (AX)":
			r = append(r, (*Word).Move)
		case "XCHGQ BX, (AX)":
			r = append(r, (*Word).Store)
		case "LOCK; ORQ $0, (SP)", "MFENCE":
			r = append(r, func(*Word, uint64) { tso.Fence() })
		case "", "MOVQ word+0(FP), AX", "MOVQ value+8(FP), BX", "MOVQ next+16(FP), CX",
			"BYTE $0x0f; BYTE $0x0d; BYTE $0x09", "BYTE $0x0f; BYTE $0x0d; BYTE $0x49; BYTE $0x40",
			"ORQ $0, (SP)": // these order nothing
		default:
			panic("cpu: the model does not know this instruction of " + name + ": " + line)
		}
	}
	return r
}
