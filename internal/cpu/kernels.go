package cpu

// A Kernel combines a and b into dst with vector instructions. All three have n
// bytes, a positive multiple of KernelBlock, at any alignment. dst may be
// exactly a or b. The results are those of Go's operators and of min and max,
// but for which NaN a NaN is.
type Kernel func(dst, a, b *byte, n int)

// KernelBlock is how many bytes a Kernel handles in a step.
const KernelBlock = 128

// Arithmetic holds the kernels for one element type.
type Arithmetic struct {
	Sum, Prod, Min, Max Kernel
}

// A KernelSet has nil wherever the caller's own loop has to do.
type KernelSet struct {
	Float32, Float64, Int8, Int16, Int32, Int64 Arithmetic
	And, Or, Xor                                Kernel
}
