package reduce

import "github.com/gorun-mpi/mpi/internal/cpu"

// vectorize returns a combiner that runs kernel on as many whole cpu.KernelBlocks as there are, and
// loop on the rest. If kernel is nil it returns loop. Which of the two gets an element depends on
// its position alone, never on alignment, so ranks that combine the same operands get the same
// bits.
func vectorize(loop combiner, kernel cpu.Kernel) combiner {
	if kernel == nil {
		return loop
	}
	return func(dst, low, high []byte) {
		whole := len(dst) &^ (cpu.KernelBlock - 1)
		if whole == 0 {
			loop(dst, low, high)
			return
		}
		lowTail, highTail := low[whole:], high[whole:] // checks the lengths, as the kernel cannot
		kernel(&dst[0], &low[0], &high[0], whole)
		loop(dst[whole:], lowTail, highTail)
	}
}
