//go:build !(amd64 || arm64) || race || purego

package cpu

// Kernels returns the kernels that this processor can run, which in this build is none.
func Kernels() KernelSet { return KernelSet{} }
