package tcp

import "github.com/gorun-mpi/mpi/btl"

// bufferSize fits the longest sent frame behind a full burst.
func bufferSize(eagerLimit int) int { return burstBytes + prefixSize + btl.MaxHeader + eagerLimit }

// A bufferPool lends a link a buffer only while it has bytes to keep, so memory
// follows the busy links and not the connected ones.
type bufferPool struct {
	size  int
	spare [][]byte
}

const maxSpareBuffers = 32

// take gives *buf room, unless it has some.
func (p *bufferPool) take(buf *[]byte) {
	switch last := len(p.spare) - 1; {
	case *buf != nil:
	case last >= 0:
		*buf, p.spare = p.spare[last], p.spare[:last]
	default:
		*buf = make([]byte, 0, p.size)
	}
}

func (p *bufferPool) give(buf *[]byte) {
	if *buf != nil && len(p.spare) < maxSpareBuffers {
		p.spare = append(p.spare, (*buf)[:0])
	}
	*buf = nil
}
