package binding

import (
	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/libmpi/internal/abi"
	"github.com/gorun-mpi/mpi/libmpi/internal/typemap"
	"github.com/gorun-mpi/mpi/pml"
)

// operands are the arguments of a reduction, not yet checked. The two buffers share a count and a datatype.
type operands struct {
	send uintptr
	recv data
	op   handle
}

// A reducer is an operation, together with the datatype that it is applied to.
type reducer struct {
	*typeObject
	packing typemap.Packing
	element pml.Type // what the operation takes, packed
}

// open returns count values at an address as a buffer of elements.
func (r *reducer) open(address uintptr, count int) (pml.Buffer, error) {
	d := data{address, count, r.handle}
	if r.plain {
		return d.open()
	}
	if _, err := d.check(); err != nil {
		return pml.Buffer{}, err
	}
	return r.View(address, count, &r.wire, r.packing)
}

// describeReduction describes one in which the rank sends and receives those counts, or nothing if negative.
func (k *collective) describeReduction(o operands, sendCount, recvCount int) error {
	var r reducer
	op, err := r.find(o)
	if err != nil {
		return err
	}
	if k.Op = op; r.packing == typemap.Exact && !r.handle.isPredefined() {
		k.held = r.typeObject
		k.held.retain()
	}
	isInPlace := o.send == inPlace && recvCount >= 0 && !k.comm.inter
	if isInPlace {
		recvCount = sendCount
	}
	if err := k.addOperand(&k.recv, &r, o.recv.address, recvCount); err != nil {
		return err
	}
	if isInPlace {
		k.send = k.recv
	} else if err := k.addOperand(&k.send, &r, o.send, sendCount); err != nil {
		return err
	}
	err = k.join()
	k.elementType, k.Bytes = r.element, max(len(k.Send.Data), len(k.Recv.Data))
	return err
}

func (k *collective) addOperand(s *side, r *reducer, address uintptr, count int) error {
	if count < 0 {
		return nil
	}
	b, err := r.open(address, count)
	if err == nil {
		k.addBuffer(s, b)
	}
	return err
}

// countIf returns count if the rank has such a buffer, and otherwise -1.
func countIf(has bool, count int) int {
	if has {
		return count
	}
	return -1
}

func (k *collective) reduce(o operands, root int) error {
	is, err := k.rooted(coll.Reduce, root)
	if err != nil || is == (roles{}) {
		return err
	}
	return k.describeReduction(o, countIf(is.member, o.recv.count), countIf(is.root, o.recv.count))
}

func (k *collective) allreduce(o operands) error {
	k.Kind = coll.Allreduce
	return k.describeReduction(o, o.recv.count, o.recv.count)
}

func (k *collective) scan(o operands) error { return k.prefix(coll.Scan, o, true) }
func (k *collective) exscan(o operands) error {
	return k.prefix(coll.Exscan, o, k.comm.coll.Rank() > 0 || o.send == inPlace)
}

func (k *collective) prefix(kind coll.Kind, o operands, receives bool) error {
	if k.comm.inter {
		return errInter
	}
	k.Kind = kind
	return k.describeReduction(o, o.recv.count, countIf(receives, o.recv.count))
}

func (k *collective) reduceScatterBlock(o operands) error {
	k.Kind = coll.ReduceScatter
	n := k.comm.Size()
	if !typemap.Fits(o.recv.count, n) {
		return typemap.ErrTooLarge
	}
	err := k.describeReduction(o, o.recv.count*n, o.recv.count)
	k.Bytes = len(k.Send.Data) / n
	k.Recv.Data = k.Recv.Data[:min(k.Bytes, len(k.Recv.Data))] // in place it is the whole buffer so far
	return k.betweenGroups(err)
}

func (k *collective) reduceScatter(send, recv uintptr, counts array, t *typeObject, op handle) error {
	k.Kind = coll.ReduceScatterv
	if err := counts.check("recvcounts", 1); err != nil {
		return err
	}
	lengths, me := k.takeNumbers(k.comm.Size()), k.comm.Rank()
	for i := range lengths {
		if lengths[i] = counts.get(i); lengths[i] < 0 || !typemap.Fits(lengths[i], len(lengths)) {
			return errorf(abi.ERR_COUNT, "recvcounts[%d] is %d, which no buffer has", i, lengths[i])
		}
	}
	total := sum(lengths)
	if err := k.describeReduction(operands{send, data{recv, total, t.handle}, op}, total, lengths[me]); err != nil {
		return err
	}
	for i := range lengths { // from values of the datatype to elements of the operation
		lengths[i] *= len(k.Send.Data) / k.Type.Size / max(total, 1)
	}
	k.Send.Counts, k.Recv.Data = lengths, k.Recv.Data[:lengths[me]*k.Type.Size]
	return k.betweenGroups(nil)
}

func reduceLocal(o operands) error {
	var r reducer
	op, err := r.find(o)
	if err != nil {
		return err
	}
	in, err := r.open(o.send, o.recv.count)
	if err != nil {
		return err
	}
	inout, err := r.open(o.recv.address, o.recv.count)
	switch {
	case err != nil || len(in.Bytes) == 0:
	case inout.Type.Layout == nil:
		op.Combine(inout.Bytes, in.Bytes, inout.Bytes)
	default:
		result := packedCopy(inout).Bytes
		op.Combine(result, packedCopy(in).Bytes, result)
		datatype.Unpack(inout, result, 0)
	}
	return err
}
