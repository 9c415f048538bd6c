package bench

import (
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// operands are bytes, or for a reduction float32s in the same memory.
type operands struct {
	send, recv       []byte
	addends, results []float32
	first            int // where this rank's part starts, in what each rank sends
	counts           []int
	root, tag        int
	data             fresh
}

// broadcast returns this rank's buffer for a broadcast.
func (b *operands) broadcast(c *mpi.Comm) []byte {
	if c.Rank() == b.root {
		return b.send
	}
	return b.recv
}

func (k collective) receives(c *mpi.Comm, b *operands) bool {
	if c.Rank() == b.root {
		return k.name != "bcast"
	}
	return !k.toRoot
}

func (k collective) prepare(t *trial) *operands {
	ranks, rank := t.c.Size(), t.c.Rank()
	blocks := map[bool]int{false: 1, true: ranks}
	b := &operands{
		send: t.buffer(t.size * blocks[k.sendsAll]), recv: t.buffer(t.size * blocks[k.recvsAll]),
		counts: slices.Repeat([]int{t.size}, ranks),
	}
	if k.sendsAll {
		b.first = rank * t.size
	}
	if k.reduces {
		b.addends, b.results = datatype.Elements[float32](b.send[:t.size&^3]), datatype.Elements[float32](b.recv[:t.size&^3])
	}
	if k.name == "reduce_scatter" { // the lowest ranks get one more element, if some are left over
		n := len(b.addends)
		for i := range b.counts {
			b.counts[i] = (n + ranks - 1 - i) / ranks
		}
		b.first = rank*(n/ranks) + min(rank, n%ranks)
		b.recv, b.results = b.recv[:4*b.counts[rank]], b.results[:b.counts[rank]]
	}
	return b
}

func operand(rank, i int) byte { return byte(1 + (rank*31+i*7)%251) }

// validate makes one more call, on known data, if the options ask for that.
func (k collective) validate(t *trial, b *operands, call func() error) error {
	if !t.validate {
		return nil
	}
	for i := range b.send {
		b.send[i] = operand(t.c.Rank(), i)
	}
	for i := range b.addends {
		b.addends[i] = float32(operand(t.c.Rank(), i))
	}
	clear(b.recv)
	b.root = 0
	err := call()
	if err == nil && k.receives(t.c, b) && !k.holds(t, b) {
		t.wrong++
	}
	return err
}

func (k collective) holds(t *trial, b *operands) bool {
	for i, result := range b.results {
		for rank := range t.c.Size() {
			result -= float32(operand(rank, b.first+i))
		}
		if result != 0 {
			return false
		}
	}
	for i := 0; !k.reduces && i < len(b.recv); i++ {
		want := operand(i/t.size, b.first+i%t.size)
		if k.sparse && !sendsSparsely(i/t.size, t.c.Rank(), t.c.Size()) {
			want = 0
		}
		if b.recv[i] != want {
			return false
		}
	}
	return true
}
