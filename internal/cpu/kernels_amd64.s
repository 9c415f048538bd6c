//go:build !race && !purego

#include "textflag.h"

// Each rule combines Y0 and Y1 into Y0, with the help of an instruction.

#define PLAIN(OP) OP Y1, Y0, Y0

// Given a NaN or two zeros, VMIN and VMAX return their second operand. So these
// try both orders: or-ing the results keeps a NaN and prefers -0.
#define FLOATMIN(MIN) \
	MIN  Y1, Y0, Y2 \
	MIN  Y0, Y1, Y0 \
	VPOR Y2, Y0, Y0

// And-ing prefers +0 but can lose a NaN. The mask of unordered lanes is itself one.
#define FLOATMAX(MAX, CMP) \
	CMP   $3, Y1, Y0, Y3 \
	MAX   Y1, Y0, Y2     \
	MAX   Y0, Y1, Y0     \
	VPAND Y2, Y0, Y0     \
	VPOR  Y3, Y0, Y0

// AVX2 has no min or max of 64-bit integers. This takes Y1 where x > y.
#define WHEREGREATER(x, y) \
	VPCMPGTQ  y, x, Y2 \
	VBLENDVPD Y2, Y1, Y0, Y0

#define STEP(offset, RULE) \
	VMOVDQU offset(SI)(AX*1), Y0 \
	VMOVDQU offset(DX)(AX*1), Y1 \
	RULE                         \
	VMOVDQU Y0, offset(DI)(AX*1)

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
