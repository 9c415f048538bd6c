package bench

import (
	"slices"

	"github.com/gorun-mpi/mpi"
	"github.com/gorun-mpi/mpi/internal/datatype"
)

// operands holds one rank's arguments to a collective.
type operands struct {
	send, recv       []byte
	addends, results []float32    // for a reduction: the memory of send and recv, as float32s
	first            int          // the index, in each sender's buffer, of the part that this rank receives
	counts           []int        // elements for each rank, for the collectives that take counts
	root, tag        int          // only the sparse exchange uses the tag
	data             freshPayload // writes and reads the buffers under --fresh
}

// broadcast returns this rank's buffer for a broadcast.
func (b *operands) broadcast(c *mpi.Comm) []byte {
	if c.Rank() == b.root {
		return b.send
	}
	return b.recv
}

// receives reports whether the collective writes a result to this rank's b.recv.
func (k collective) receives(c *mpi.Comm, b *operands) bool {
	if c.Rank() == b.root {
		return k.name != "bcast"
	}
	return !k.toRoot
}

// prepare returns the operands for the trial's size.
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

// inputValue returns element i of a rank's data for validation. It is never 0, so a result that did
// not arrive in a cleared buffer shows.
func inputValue(rank, i int) byte { return byte(1 + (rank*31+i*7)%251) }

// validate does nothing without -c. With -c, it makes one more call on known data, and counts a
// wrong result in t.damaged.
func (k collective) validate(t *trial, b *operands, call func() error) error {
	if !t.validate {
		return nil
	}
	for i := range b.send {
		b.send[i] = inputValue(t.c.Rank(), i)
	}
	for i := range b.addends {
		b.addends[i] = float32(inputValue(t.c.Rank(), i))
	}
	clear(b.recv)
	b.root = 0
	err := call()
	if err == nil && k.receives(t.c, b) && !k.matches(t, b) {
		t.damaged++
	}
	return err
}

// matches reports whether b holds the right result for inputs that came from inputValue.
func (k collective) matches(t *trial, b *operands) bool {
	for i, result := range b.results {
		for rank := range t.c.Size() {
			result -= float32(inputValue(rank, b.first+i))
		}
		if result != 0 {
			return false
		}
	}
	for i := 0; !k.reduces && i < len(b.recv); i++ {
		want := inputValue(i/t.size, b.first+i%t.size)
		if k.sparse && !sendsSparsely(i/t.size, t.c.Rank(), t.c.Size()) {
			want = 0
		}
		if b.recv[i] != want {
			return false
		}
	}
	return true
}
