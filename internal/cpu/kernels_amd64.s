//go:build !race && !purego

#include "textflag.h"

// The AVX2 kernels; see Kernel in kernels.go. Each is the loop KERNEL around a rule: a macro that
// combines 32 bytes of a, in Y0, with 32 bytes of b, in Y1, and leaves the result in Y0.

// PLAIN is the rule for an operation that one instruction does.
#define PLAIN(OP) OP Y1, Y0, Y0

// FLOATMIN is Go's min. Given a NaN or two zeros, VMIN and VMAX return their second operand. So the
// rule tries both orders, and ors the results, which keeps a NaN and prefers -0.
#define FLOATMIN(MIN) \
	MIN  Y1, Y0, Y2 \
	MIN  Y0, Y1, Y0 \
	VPOR Y2, Y0, Y0

// FLOATMAX is Go's max. It ands the results of both orders, which prefers +0 but can lose a NaN. So
// it then ors in a mask of the lanes that had a NaN: a lane of all ones is itself a NaN.
#define FLOATMAX(MAX, CMP) \
	CMP   $3, Y1, Y0, Y3 \
	MAX   Y1, Y0, Y2     \
	MAX   Y0, Y1, Y0     \
	VPAND Y2, Y0, Y0     \
	VPOR  Y3, Y0, Y0

// WHEREGREATER takes Y1 in the lanes where x > y, and Y0 elsewhere. It stands in for the min and
// max of 64-bit integers, which AVX2 lacks.
#define WHEREGREATER(x, y) \
	VPCMPGTQ  y, x, Y2 \
	VBLENDVPD Y2, Y1, Y0, Y0

// STEP applies RULE to the 32 bytes at AX+offset.
#define STEP(offset, RULE) \
	VMOVDQU offset(SI)(AX*1), Y0 \
	VMOVDQU offset(DX)(AX*1), Y1 \
	RULE                         \
	VMOVDQU Y0, offset(DI)(AX*1)

// KERNEL is the body of a func(dst, a, b *byte, n int). It does 128 bytes in each turn.
#define KERNEL(RULE) \
	MOVQ    dst+0(FP), DI \
	MOVQ    a+8(FP), SI   \
	MOVQ    b+16(FP), DX  \
	MOVQ    n+24(FP), CX  \
	XORL    AX, AX        \
	PCALIGN $32           \
loop:                     \
	STEP(0, RULE)         \
	STEP(32, RULE)        \
	STEP(64, RULE)        \
	STEP(96, RULE)        \
	ADDQ    $128, AX      \
	CMPQ    AX, CX        \
	JB      loop          \
	VZEROUPPER            \
	RET

TEXT ·sumFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VADDPS))

TEXT ·prodFloat32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VMULPS))

TEXT ·minFloat32(SB), NOSPLIT, $0-32
	KERNEL(FLOATMIN(VMINPS))

TEXT ·maxFloat32(SB), NOSPLIT, $0-32
	KERNEL(FLOATMAX(VMAXPS, VCMPPS))

TEXT ·sumFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VADDPD))

TEXT ·prodFloat64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VMULPD))

TEXT ·minFloat64(SB), NOSPLIT, $0-32
	KERNEL(FLOATMIN(VMINPD))

TEXT ·maxFloat64(SB), NOSPLIT, $0-32
	KERNEL(FLOATMAX(VMAXPD, VCMPPD))

TEXT ·sumInt8(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPADDB))

TEXT ·sumInt16(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPADDW))

TEXT ·sumInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPADDD))

TEXT ·minInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPMINSD))

TEXT ·maxInt32(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPMAXSD))

TEXT ·sumInt64(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPADDQ))

TEXT ·minInt64(SB), NOSPLIT, $0-32
	KERNEL(WHEREGREATER(Y0, Y1))

TEXT ·maxInt64(SB), NOSPLIT, $0-32
	KERNEL(WHEREGREATER(Y1, Y0))

TEXT ·andBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPAND))

TEXT ·orBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPOR))

TEXT ·xorBits(SB), NOSPLIT, $0-32
	KERNEL(PLAIN(VPXOR))
