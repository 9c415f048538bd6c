package mpi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/pml"
)

// A viewCall is a collectiveCall on views, with the memory that describes them. Its Send and Recv are
// placeholders for the views' packed elements, so the checks and the algorithms for slices serve it
// too. The methods that fill it in return it, with any bad argument in err.
type viewCall struct {
	collectiveCall
	views      datatype.Joined
	send, recv []pml.Buffer
	counts     []int // those of send, and then those of recv
}

// viewCalls spares a blocking collective on views its allocations.
var viewCalls = sync.Pool{New: func() any { return new(viewCall) }}

// borrowViewCall returns an empty viewCall, which runViews gives back.
func borrowViewCall() *viewCall { return viewCalls.Get().(*viewCall) }

// runViews is runCollective for a call from borrowViewCall.
func (c *Comm) runViews(ctx context.Context, v *viewCall) error {
	err := c.runCollective(ctx, &v.collectiveCall)
	v.views.Reset()
	clear(v.send)
	clear(v.recv)
	*v = viewCall{views: v.views, send: v.send[:0], recv: v.recv[:0], counts: v.counts[:0]}
	viewCalls.Put(v)
	return err
}

// noElements is what a zero View stands for in a list.
var noElements = pml.Buffer{Type: &coll.Untyped}

// addSend appends a view to be sent.
func (v *viewCall) addSend(view View) {
	b, err := datatype.SealedView(view).Open()
	v.send = append(v.send, v.orNoElements("send", b, err))
}

// addRecv appends a view to be received into.
func (v *viewCall) addRecv(view View) {
	b, err := datatype.SealedView(view).OpenToWrite()
	v.recv = append(v.recv, v.orNoElements("recv", b, err))
}

// orNoElements returns b, unless err says what is wrong with the argument of that name.
func (v *viewCall) orNoElements(name string, b pml.Buffer, err error) pml.Buffer {
	if err != nil {
		v.fail(fmt.Errorf("%s: %w", name, err))
		return noElements
	}
	return b
}

// addList appends a view for each of n ranks to v.send, or to v.recv if written is set.
func (v *viewCall) addList(views []View, n int, written bool) {
	name, list, open := "send", &v.send, datatype.SealedView.Open
	if written {
		name, list, open = "recv", &v.recv, datatype.SealedView.OpenToWrite
	}
	if len(views) != n {
		v.fail(fmt.Errorf("%s has %d views for %d ranks", name, len(views), n))
	}
	for i, view := range views {
		b, err := open(datatype.SealedView(view))
		if err != nil {
			b = noElements
		}
		if err != nil && !datatype.SealedView(view).IsZero() {
			v.fail(fmt.Errorf("%s[%d]: %w", name, i, err))
		}
		*list = append(*list, b)
	}
}

func (v *viewCall) fail(err error) { v.err = cmp.Or(v.err, err) }

// join sets Send and Recv to the placeholders of the views that have been added. The call is in place
// if they are the same views.
func (v *viewCall) join() {
	inPlace := slices.EqualFunc(v.send, v.recv, datatype.SameView)
	for _, b := range v.recv {
		v.views.Add(b)
	}
	firstSend := 0
	if !inPlace {
		firstSend = len(v.recv)
		for _, b := range v.send {
			v.views.Add(b)
		}
	}
	if err := v.views.Reserve(); err != nil {
		v.fail(err)
		return
	}
	v.Views, v.Recv.Data, v.Send.Data = &v.views, v.views.Placeholder(0, len(v.recv)), v.views.Placeholder(firstSend, len(v.send))
}

// finishWForm completes a call that has a view for each rank, whose elements are of type t.
func (v *viewCall) finishWForm(kind coll.Kind, t *pml.Type, root int) *viewCall {
	v.Kind, v.Type, v.Root, v.Bytes = kind, t, root, coll.AnyLength
	v.join()
	for _, list := range [...][]pml.Buffer{v.send, v.recv} {
		for _, b := range list {
			v.counts = append(v.counts, len(b.Bytes)/t.Size)
		}
	}
	// A side with one view is a single block to the algorithms, which ignore its count.
	v.Send.Counts, v.Recv.Counts = v.counts[:len(v.send)], v.counts[len(v.send):]
	return v
}

// checkOwnBlock checks the two views between which a rank copies to itself, given their indexes.
func (v *viewCall) checkOwnBlock(c *Comm, from, to int) {
	if v.err != nil || c.isNil() || c.inter != nil {
		return
	}
	out, in := v.send[from], v.recv[to]
	if len(out.Bytes) != len(in.Bytes) || len(out.Bytes) > 0 && !datatype.Match(out.Type, in.Type) {
		v.fail(fmt.Errorf("this rank sends itself %s, but expects %s", describeElements(out), describeElements(in)))
	}
}

func describeElements(b pml.Buffer) string {
	return fmt.Sprintf("%d elements of %s", len(b.Bytes)/b.Type.Size, datatype.Describe(b.Type.Signature))
}

// checkApart refuses two views that surely have an element in common.
func (v *viewCall) checkApart(send, recv pml.Buffer) {
	if datatype.SurelyOverlap(send, recv) {
		v.fail(errors.New("send and recv overlap, and are not the same views"))
	}
}

// hasBlock reports whether the caller has a block of its own in a rooted collective. On an
// intercommunicator, the ranks of the root's group have none.
func hasBlock(root int) bool { return root != Root && root != ProcNull }

func (v *viewCall) bcast(c *Comm, view View, root int) *viewCall {
	b, err := datatype.SealedView(view).Open()
	switch {
	case root == ProcNull:
		b, err = noElements, nil
	case err == nil && !c.isRoot(root):
		err = datatype.CheckWritable(b)
	}
	v.recv = append(v.recv, v.orNoElements("the view", b, err))
	v.Kind, v.Type, v.Root = coll.Bcast, v.recv[0].Type, root
	v.join()
	return v
}

func reduceViews[T any](v *viewCall, c *Comm, kind coll.Kind, send, recv View, op func() Op[T], root int) *viewCall {
	initReductionCall(&v.collectiveCall, kind, nil, nil, op, root)
	if hasBlock(root) {
		v.addSend(send)
	}
	if kind == coll.Allreduce || c.isRoot(root) {
		v.addRecv(recv)
	}
	for _, list := range [...][]pml.Buffer{v.send, v.recv} {
		if v.err == nil && len(list) > 0 && (list[0].Type.Signature != v.Type.Signature || len(list[0].Bytes)%v.Type.Size != 0) {
			v.fail(fmt.Errorf("a view has %s, but the operation is on %s", describeElements(list[0]), datatype.Describe(v.Type.Signature)))
		}
	}
	if len(v.send) > 0 && len(v.recv) > 0 && !datatype.SameView(v.send[0], v.recv[0]) {
		v.checkApart(v.send[0], v.recv[0])
	}
	v.join()
	return v
}

func (v *viewCall) gatherw(c *Comm, send View, recv []View, root int) *viewCall {
	if hasBlock(root) {
		v.addSend(send)
	}
	if c.isRoot(root) {
		v.addList(recv, c.size, true)
		v.checkOwnBlock(c, 0, root)
	}
	return v.finishWForm(coll.Gatherw, &coll.Untyped, root)
}

func (v *viewCall) scatterw(c *Comm, send []View, recv View, root int) *viewCall {
	if hasBlock(root) {
		v.addRecv(recv)
	}
	if c.isRoot(root) {
		v.addList(send, c.size, false)
		v.checkOwnBlock(c, root, 0)
	}
	return v.finishWForm(coll.Scatterw, &coll.Untyped, root)
}

func (v *viewCall) allgatherw(c *Comm, send View, recv []View) *viewCall {
	v.addSend(send)
	v.addList(recv, c.peers(), true)
	v.checkOwnBlock(c, 0, c.Rank())
	t := v.send[0].Type
	for i, b := range v.recv { // ranks forward each other's blocks, in messages of one type
		if len(b.Bytes) > 0 && (b.Type.Signature != t.Signature || b.Type.Size != t.Size) {
			v.fail(fmt.Errorf("send and recv[%d] have different element types", i))
		}
	}
	return v.finishWForm(coll.Allgatherw, t, 0)
}

func (v *viewCall) alltoallw(c *Comm, send, recv []View) *viewCall {
	v.addList(send, c.peers(), false)
	v.addList(recv, c.peers(), true)
	v.checkOwnBlock(c, c.Rank(), c.Rank())
	if v.err == nil && !slices.EqualFunc(v.send, v.recv, datatype.SameView) {
		for i := range v.send {
			if i != c.Rank() || c.IsInter() {
				v.checkApart(v.send[i], v.recv[i])
			}
		}
	}
	return v.finishWForm(coll.Alltoallw, &coll.Untyped, 0)
}

func (v *viewCall) neighborAlltoallw(n *coll.Neighborhood, send, recv []View) *viewCall {
	v.addList(send, len(n.Destinations), false)
	v.addList(recv, len(n.Sources), true)
	for i := range min(len(v.send), len(v.recv)) {
		v.checkApart(v.send[i], v.recv[i])
	}
	v.Neighbors = n
	return v.finishWForm(coll.NeighborAlltoallw, &coll.Untyped, 0)
}
