//go:build !race && !purego

#include "textflag.h"

// The NEON kernels; see Kernel in kernels.go. Go's assembler lacks most of the instructions that
// they need, so all are encoded here.

// Opcodes that work on four 32-bit lanes, or with WIDE on two of 64 bits.
#define iFADD 0x4e20d400
#define iFMUL 0x6e20dc00
#define iFMIN 0x4ea0f400
#define iFMAX 0x4e20f400
#define iADD  0x4ea08400
#define iSMIN 0x4ea06c00
#define iSMAX 0x4ea06400
#define iCMGT 0x4ea03400
#define WIDE  0x00400000

// Opcodes that add lanes of 8 and of 16 bits.
#define iADD8  0x4e208400
#define iADD16 0x4e608400

// Opcodes that work on bits.
#define iAND 0x4e201c00
#define iORR 0x4ea01c00
#define iEOR 0x6e201c00
#define iBIT 0x6ea01c00 // copies n's bits to d where m's bits are set
#define iBIF 0x6ee01c00 // copies n's bits to d where m's bits are clear

// ENCODE emits op with the destination register d and the source registers n and m.
#define ENCODE(op, d, n, m) WORD $((op) | (m)<<16 | (n)<<5 | (d))

// A rule is a macro that combines 64 bytes of a, in V0 to V3, with 64 bytes of b, in V4 to V7, and
// leaves the result in V0 to V3.

// PLAIN is the rule for an operation that one instruction does.
#define PLAIN(op) \
	ENCODE(op, 0, 0, 4) \
	ENCODE(op, 1, 1, 5) \
	ENCODE(op, 2, 2, 6) \
	ENCODE(op, 3, 3, 7)

// SELECT is the rule for the min (with iBIT) and max (with iBIF) of 64-bit integers, which NEON
// lacks. For each register, SELECTONE puts the mask of a > b in V16, and selects lanes of b by it.
#define SELECTONE(insert, a, b) \
	ENCODE(iCMGT|WIDE, 16, a, b) \
	ENCODE(insert, a, b, 16)

#define SELECT(insert) \
	SELECTONE(insert, 0, 4) \
	SELECTONE(insert, 1, 5) \
	SELECTONE(insert, 2, 6) \
	SELECTONE(insert, 3, 7)

// KERNEL is the body of a func(dst, a, b *byte, n int). It does 64 bytes in each turn.
#define KERNEL(RULE) \
	MOVD   dst+0(FP), R0                            \
	MOVD   a+8(FP), R1                              \
	MOVD   b+16(FP), R2                             \
	MOVD   n+24(FP), R3                             \
loop:                                               \
	VLD1.P 64(R1), [V0.B16, V1.B16, V2.B16, V3.B16] \
	VLD1.P 64(R2), [V4.B16, V5.B16, V6.B16, V7.B16] \
	RULE                                            \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R0) \
	SUBS   $64, R3                                  \
	BNE    loop                                     \
	RET

TEXT ·sumFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFADD))

TEXT ·prodFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMUL))

TEXT ·minFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMIN))

TEXT ·maxFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMAX))

TEXT ·sumFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFADD|WIDE))

TEXT ·prodFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMUL|WIDE))

TEXT ·minFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMIN|WIDE))

TEXT ·maxFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iFMAX|WIDE))

TEXT ·sumInt8(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iADD8))

TEXT ·sumInt16(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iADD16))

TEXT ·sumInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iADD))

TEXT ·minInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iSMIN))

TEXT ·maxInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iSMAX))

TEXT ·sumInt64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iADD|WIDE))

TEXT ·minInt64(SB), NOSPLIT, $0-32
	KERNEL(SELECT(iBIT))

TEXT ·maxInt64(SB), NOSPLIT, $0-32
	KERNEL(SELECT(iBIF))

TEXT ·andBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iAND))

TEXT ·orBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iORR))

TEXT ·xorBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(iEOR))
