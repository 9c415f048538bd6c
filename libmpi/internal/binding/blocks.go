package binding

import (
	"math"
	"slices"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/signature"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// A side is a collective's send or receive buffer. Data with no gaps is used where it is. Other data becomes
// views, and the side's Data is then their placeholder, which join sets.
type side struct {
	coll.Blocks
	used             bool
	signature        uint64 // Untyped if a block is empty, whose type MPI ignores
	firstView, views int
	asViews          bool // even data with no gaps is to become views
}

// A vector is the buffer argument of a v-form, or if it is typed of a w-form. It has not been checked.
type vector struct {
	address               uintptr
	counts, displacements array
	datatype              handle
	typed                 bool
	datatypes             array
}

// block returns one block, whose datatype has that extent.
func (v *vector) block(i, extent int) data {
	if v.typed {
		return data{v.address + uintptr(v.displacements.get(i)), v.counts.get(i), handle(v.datatypes.get(i))}
	}
	return data{v.address + uintptr(v.displacements.get(i)*extent), v.counts.get(i), v.datatype}
}

// addBuffer makes b the whole of a side.
func (k *collective) addBuffer(s *side, b pml.Buffer) {
	s.used = true
	if len(b.Bytes) > 0 {
		s.signature = b.Type.Signature
	}
	if b.Type.Layout == nil {
		s.Data = b.Bytes
	} else {
		k.addView(s, b)
	}
}

func (k *collective) addView(s *side, b pml.Buffer) {
	if s.views == 0 {
		s.firstView = k.viewCount
	}
	k.views.Add(b)
	k.viewCount++
	s.views++
}

// addEqual makes a side of n blocks like d, end to end.
func (k *collective) addEqual(s *side, d data, n int) error {
	if n != 1 && d.count > 0 {
		if !typemap.Fits(d.count, n) {
			return typemap.ErrTooLarge
		}
		d.count *= n
	}
	b, err := d.open()
	if err == nil {
		k.addBuffer(s, b)
	}
	return err
}

// takeNumbers returns room for n counts or displacements. If k.numbers moves, earlier ones stay where they were.
func (k *collective) takeNumbers(n int) []int {
	start := len(k.numbers)
	k.numbers = slices.Grow(k.numbers, n)[:start+n]
	return k.numbers[start:]
}

// addVarying makes a side of the first n blocks of v.
func (k *collective) addVarying(s *side, v *vector, n int) error {
	if n > 0 && (v.counts.address == 0 || v.displacements.address == 0 || v.typed && v.datatypes.address == 0) {
		return errorf(abi.ERR_ARG, "an array of counts, displacements or datatypes is NULL")
	}
	s.used, s.Counts, s.Displs = true, k.takeNumbers(n), k.takeNumbers(n)
	extent, dense := 0, false
	if t := types.get(v.datatype); t != nil {
		extent, dense, s.signature = t.Extent(), t.Dense() && !s.asViews, t.wire.Signature
	}
	low, high, packed := math.MaxInt, 0, true
	for i := range n {
		b := pml.Buffer{Type: &coll.Untyped}
		if d := v.block(i, extent); d.count != 0 {
			var err error
			if b, err = d.open(); err != nil {
				return err
			}
		}
		s.Counts[i], s.Displs[i] = len(b.Bytes), int(addressOf(b.Bytes))
		if !dense {
			k.addView(s, b)
		}
		if len(b.Bytes) == 0 {
			s.signature = signature.Untyped
			continue
		}
		packed = packed && (high == 0 || s.Displs[i] == high)
		low, high = min(low, s.Displs[i]), max(high, s.Displs[i]+s.Counts[i])
	}
	for i := range s.Displs {
		s.Displs[i] -= low
	}
	if dense && high > 0 {
		s.Data = typemap.Bytes(uintptr(low), high-low)
	}
	if !dense || packed {
		s.Displs = nil
	}
	return nil
}

// join completes the sides, and gives the call the signature that they share.
func (k *collective) join() error {
	if k.viewCount > 0 {
		if err := k.views.Reserve(); err != nil {
			return err
		}
		k.Views = &k.views
		for _, s := range [...]*side{&k.send, &k.recv} {
			if s.views > 0 {
				s.Data = k.views.Placeholder(s.firstView, s.views)
			}
		}
	}
	k.Send, k.Recv = k.send.Blocks, k.recv.Blocks
	if !k.send.used || !k.recv.used || k.send.signature == k.recv.signature {
		k.elementType.Signature = k.send.signature | k.recv.signature
	}
	return nil
}

// blockOf returns one of the n blocks of a side that has been joined.
func (s *side) blockOf(i, n int) []byte {
	switch {
	case s.Counts == nil:
		return s.Data[len(s.Data)/n*i:][:len(s.Data)/n]
	case s.Counts[i] == 0:
		return nil
	case s.Displs != nil:
		return s.Data[s.Displs[i]:][:s.Counts[i]]
	}
	return s.Data[sum(s.Counts[:i]):][:s.Counts[i]]
}

func sum(numbers []int) (total int) {
	for _, n := range numbers {
		total += n
	}
	return total
}

// checkOwnBlock checks what a rank sends to itself.
func (k *collective) checkOwnBlock(sent, expected []byte) error {
	switch {
	case len(sent) > len(expected):
		return errorf(abi.ERR_TRUNCATE, "this rank sends itself %d bytes, but expects %d", len(sent), len(expected))
	case len(sent) < len(expected):
		return errorf(abi.ERR_COUNT, "this rank sends itself %d bytes, but expects %d; the receive count is that of one rank's block", len(sent), len(expected))
	case len(sent) > 0 && !signature.Match(k.send.signature, k.recv.signature):
		return &pml.TypeError{Sent: k.send.signature, Wanted: pml.Type{Signature: k.recv.signature}}
	}
	return nil
}

// A blocks is the argument that has a block for each rank: equal ones in a plain form, or else a vector.
type blocks struct {
	equal   data
	varying *vector // nil in a plain form
}

func (b blocks) inPlace() bool {
	if b.varying != nil {
		return b.varying.address == inPlace
	}
	return b.equal.address == inPlace
}

// addBlocks makes a side of n blocks.
func (k *collective) addBlocks(s *side, b blocks, n int) error {
	if b.varying != nil {
		return k.addVarying(s, b.varying, n)
	}
	return k.addEqual(s, b.equal, n)
}
