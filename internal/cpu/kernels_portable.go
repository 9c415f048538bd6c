//go:build !(amd64 || arm64) || race || purego

package cpu

// Kernels returns those that this processor can run.
func Kernels() KernelSet { return KernelSet{} }
