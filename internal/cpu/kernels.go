package cpu

// A Kernel combines a and b into dst, element by element, with vector instructions. All three have
// n bytes, a positive multiple of KernelBlock, at any alignment. dst may be exactly a or b. The
// results are those of Go's operators and of min and max, except that a NaN may have other bits.
type Kernel func(dst, a, b *byte, n int)

// KernelBlock is the unit of a Kernel's length, in bytes.
const KernelBlock = 128

// Arithmetic holds the kernels for one element type.
type Arithmetic struct {
	Sum, Prod, Min, Max Kernel
}

// A KernelSet holds a processor's kernels. Where one is nil, the caller must use a loop of its own.
type KernelSet struct {
	Float32, Float64, Int8, Int16, Int32, Int64 Arithmetic
	And, Or, Xor                                Kernel
}
