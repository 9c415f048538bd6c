package tcp

import "github.com/gorun-mpi/mpi/btl"

// bufferSize returns the capacity of a pooled buffer: enough for a full burst followed by the
// longest frame that Send accepts.
func bufferSize(eagerLimit int) int { return burstBytes + prefixSize + btl.MaxHeader + eagerLimit }

// A bufferPool holds the links' send and receive buffers. A link has a buffer only while it has
// bytes to keep, so memory grows with the number of busy links and not of connected ones.
type bufferPool struct {
	size  int // capacity of each buffer
	spare [][]byte
}

// maxSpareBuffers is how many unused buffers the pool keeps. The garbage collector gets the rest.
const maxSpareBuffers = 32

// acquire sets *buf to an empty buffer, unless *buf is a buffer already.
func (p *bufferPool) acquire(buf *[]byte) {
	switch last := len(p.spare) - 1; {
	case *buf != nil:
	case last >= 0:
		*buf, p.spare = p.spare[last], p.spare[:last]
	default:
		*buf = make([]byte, 0, p.size)
	}
}

// release returns *buf, if it is not nil, to the pool, and sets it to nil.
func (p *bufferPool) release(buf *[]byte) {
	if *buf != nil && len(p.spare) < maxSpareBuffers {
		p.spare = append(p.spare, (*buf)[:0])
	}
	*buf = nil
}
