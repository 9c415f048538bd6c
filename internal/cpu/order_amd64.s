//go:build !race && !purego && !tso

#include "textflag.h"

// order_tso.go translates the text of these routines for the model checker. A new instruction here
// needs a case in its function translate.

// func Publish(word *Word, value uint64, next *Word)
TEXT ·Publish(SB), NOSPLIT, $8-24
	MOVQ word+0(FP), AX
	MOVQ value+8(FP), BX
	MOVQ next+16(FP), CX
	MOVQ BX, (AX)
	BYTE $0x0f; BYTE $0x0d; BYTE $0x09 // PREFETCHW (CX)
	BYTE $0x0f; BYTE $0x0d; BYTE $0x49; BYTE $0x40 // PREFETCHW 64(CX)
	LOCK; ORQ $0, (SP) // a full fence, cheaper than MFENCE
	RET

// func Release(word *Word, value uint64)
TEXT ·Release(SB), NOSPLIT, $0-16
	MOVQ word+0(FP), AX
	MOVQ value+8(FP), BX
	MOVQ BX, (AX)
	RET
