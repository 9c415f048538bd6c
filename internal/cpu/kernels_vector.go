//go:build (amd64 || arm64) && !race && !purego

package cpu

import (
	"runtime"

	"github.com/klauspost/cpuid/v2"
)

// Kernels returns the kernels that this processor can run.
func Kernels() KernelSet {
	if runtime.GOARCH == "amd64" && !cpuid.CPU.Has(cpuid.AVX2) { // Go's arm64 port always has NEON
		return KernelSet{}
	}
	return KernelSet{
		Float32: Arithmetic{Sum: sumFloat32, Prod: prodFloat32, Min: minFloat32, Max: maxFloat32},
		Float64: Arithmetic{Sum: sumFloat64, Prod: prodFloat64, Min: minFloat64, Max: maxFloat64},
		Int8:    Arithmetic{Sum: sumInt8},
		Int16:   Arithmetic{Sum: sumInt16},
		Int32:   Arithmetic{Sum: sumInt32, Min: minInt32, Max: maxInt32},
		Int64:   Arithmetic{Sum: sumInt64, Min: minInt64, Max: maxInt64},
		And:     andBits, Or: orBits, Xor: xorBits,
	}
}

// Each of these is a [Kernel], in kernels_amd64.s and kernels_arm64.s.

func sumFloat32(dst, a, b *byte, n int)
func sumFloat64(dst, a, b *byte, n int)
func prodFloat32(dst, a, b *byte, n int)
func prodFloat64(dst, a, b *byte, n int)
func minFloat32(dst, a, b *byte, n int)
func minFloat64(dst, a, b *byte, n int)
func maxFloat32(dst, a, b *byte, n int)
func maxFloat64(dst, a, b *byte, n int)
func sumInt8(dst, a, b *byte, n int)
func sumInt16(dst, a, b *byte, n int)
func sumInt32(dst, a, b *byte, n int)
func sumInt64(dst, a, b *byte, n int)
func minInt32(dst, a, b *byte, n int)
func minInt64(dst, a, b *byte, n int)
func maxInt32(dst, a, b *byte, n int)
func maxInt64(dst, a, b *byte, n int)
func andBits(dst, a, b *byte, n int)
func orBits(dst, a, b *byte, n int)
func xorBits(dst, a, b *byte, n int)
