//go:build !race && !purego

#include "textflag.h"

// COPY is the body of a func(dst, src *byte, n int). It copies 128 bytes at a time, using the
// instruction STORE, and runs AFTER at the end of each turn, while SI still points at those bytes.
#define COPY(STORE, AFTER) \
	MOVQ    dst+0(FP), DI \
	MOVQ    src+8(FP), SI \
	MOVQ    n+16(FP), CX  \
	PCALIGN $32           \
loop:                     \
	VMOVDQU (SI), Y0      \
	VMOVDQU 32(SI), Y1    \
	VMOVDQU 64(SI), Y2    \
	VMOVDQU 96(SI), Y3    \
	STORE   Y0, (DI)      \
	STORE   Y1, 32(DI)    \
	STORE   Y2, 64(DI)    \
	STORE   Y3, 96(DI)    \
	AFTER                 \
	ADDQ    $128, SI      \
	ADDQ    $128, DI      \
	SUBQ    $128, CX      \
	JNZ     loop          \
	VZEROUPPER

#define NOTHING
#define DIRTY MOVB $0, (SI); MOVB $0, 64(SI)

// func Pause()
TEXT ·Pause(SB), NOSPLIT, $0-0
	PAUSE
	RET

// func Prefetch(b []byte)
TEXT ·Prefetch(SB), NOSPLIT, $0-24
	MOVQ b_base+0(FP), SI
	MOVQ b_len+8(FP), CX

next:
	PREFETCHT0 (SI)
	ADDQ       $64, SI
	SUBQ       $64, CX
	JG         next
	RET

// func copyVectors(dst, src *byte, n int)
TEXT ·copyVectors(SB), NOSPLIT, $0-24
	COPY(VMOVDQU, NOTHING)
	RET

// func copyAndDirtyVectors(dst, src *byte, n int)
TEXT ·copyAndDirtyVectors(SB), NOSPLIT, $0-24
	COPY(VMOVDQU, DIRTY)
	RET

// func copyNonTemporal(dst, src *byte, n int)
TEXT ·copyNonTemporal(SB), NOSPLIT, $0-24
	COPY(VMOVNTDQ, NOTHING)
	SFENCE // a later store could otherwise pass the non-temporal ones
	RET

// func copyRepMovsb(dst, src *byte, n int)
TEXT ·copyRepMovsb(SB), NOSPLIT, $0-24
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ n+16(FP), CX
	REP; MOVSB
	RET
