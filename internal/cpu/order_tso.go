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

// The model takes its steps from the real routines, so that it loses what they lose.
//
//go:embed order_amd64.s
var assembly string

var publish, release = translate("Publish"), translate("Release")

// Publish does what the assembly does.
func Publish(word *Word, value uint64, _ *Word) { publish.run(word, value) }

// Release does what the assembly does.
func Release(word *Word, value uint64) { release.run(word, value) }

// ReleaseLocal is no step of the model.
func ReleaseLocal(word *atomic.Uint64, value uint64) { word.Store(value) }

type routine []func(word *Word, value uint64)

func (r routine) run(word *Word, value uint64) {
	for _, instruction := range r {
		instruction(word, value)
	}
}

func translate(name string) (r routine) {
	_, text, _ := strings.Cut(assembly, "TEXT ·"+name+"(SB)")
	text, _, _ = strings.Cut(text, "RET")
	for _, line := range strings.Split(text, "\n")[1:] {
		line, _, _ = strings.Cut(line, "//")
		switch line = strings.Join(strings.Fields(line), " "); line {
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
