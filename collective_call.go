package mpi

import (
	"context"

	"github.com/gorun-mpi/mpi/internal/coll"
	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/reduce"
)

// A collective is the arguments of one, in the form that its blocking and
// nonblocking calls share.
type collective struct {
	coll.Call
	err error // what is wrong with its type or operation
}

// These three are inlined, so the collective is on their caller's stack and is never copied.

func barrier() *collective {
	return &collective{Call: coll.Call{Kind: coll.Barrier, Type: &coll.Untyped}}
}

func moving[T any](kind coll.Kind, send, recv []T, root int) *collective {
	return describe(new(collective), kind, send, recv, root)
}

func reducing[T any](kind coll.Kind, send, recv []T, op func() Op[T], root int) *collective {
	return describeReduction(new(collective), kind, send, recv, op, root)
}

func (k *collective) into(counts, displs []int) *collective {
	k.Recv.Counts, k.Recv.Displs = counts, displs
	return k
}

func (k *collective) outOf(counts, displs []int) *collective {
	k.Send.Counts, k.Send.Displs = counts, displs
	return k
}

func (k *collective) among(neighbors []int) *collective {
	k.Neighbors = neighbors
	return k
}

func describe[T any](k *collective, kind coll.Kind, send, recv []T, root int) *collective {
	t := datatype.Of[T]()
	k.Kind, k.Root, k.Type, k.err = kind, root, &t.Type, t.Err
	k.Send.Data, k.Recv.Data = datatype.Bytes(send), datatype.Bytes(recv)
	return k
}

func describeReduction[T any](k *collective, kind coll.Kind, send, recv []T, op func() Op[T], root int) *collective {
	if describe(k, kind, send, recv, root); op != nil {
		k.Op = reduce.Sealed(op()).Open()
	}
	if k.Op.Combine == nil && k.err == nil {
		k.err = errNoOp
	}
	return k
}

func (c *Comm) do(ctx context.Context, k *collective) error {
	if c.recording() != nil {
		defer c.recording().Begin(k.Kind.String()).End()
	}
	if err := c.check(k); err != nil {
		return collectiveError(k.Kind.String(), k.Kind, k.Root, c.reject(err))
	}
	if err := c.team.Do(ctx, &k.Call); err != nil {
		return collectiveError(k.Kind.String(), k.Kind, k.Root, c.member.Cause(err))
	}
	return nil
}

func (c *Comm) launch(k *collective) Request {
	op := opCollective + operation(k.Kind)
	if err := c.check(k); err != nil {
		return c.finished(op, collectiveError(op.String(), k.Kind, k.Root, c.reject(err)))
	}
	return Request{comm: c, op: op, id: c.team.Start(&k.Call)}
}

// reject returns err, the reason why this rank cannot start a collective. Every such
// return must go through it, or this rank's next collective would pair with the
// others' present one.
func (c *Comm) reject(err error) error {
	if c.checkRank() == nil {
		c.team.Reject()
	}
	return err
}

func collectiveError(op string, kind coll.Kind, root int, err error) error {
	if kind.Rooted() {
		return rootError(op, root, err)
	}
	return callError(op, err)
}
