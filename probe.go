package mpi

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gorun-mpi/mpi/internal/datatype"
	"github.com/gorun-mpi/mpi/internal/params"
	"github.com/gorun-mpi/mpi/internal/progress"
	"github.com/gorun-mpi/mpi/pml"
)

// onlyLook is the limit of a claim that takes no message.
const onlyLook = -1

// claim checks the arguments of op, and waits for a message or looks once. It
// holds the message if that has at most limit bytes, even if the error is not nil.
func (c *Comm) claim(ctx context.Context, op operation, t *datatype.Type, src, tag, limit int) (held progress.Claim, found bool, status Status, err error) {
	once, begin := op == opIprobe || op == opImprobe, c.recording().Begin
	if once {
		begin = c.recording().BeginPoll
	}
	defer begin(op.String()).End()
	from, err := c.envelope(op, src, tag, typeError(t))
	switch {
	case err != nil:
		return held, false, Status{}, err
	case src == ProcNull:
		return held, true, nobody, nil
	case once:
		if held, found = c.engine.TryClaim(from, &t.Type, limit); !found {
			return held, false, Status{}, nil
		}
	default:
		held = c.engine.Claim(ctx, from, &t.Type, limit)
	}
	status, err = c.outcome(op, held.Result)
	return held, err == nil, status, err
}

// Probe waits for a message as [Recv] does, and describes it without receiving
// it. Another goroutine may then receive it first; [Mprobe] prevents that.
func Probe[T any](ctx context.Context, c *Comm, src, tag int) (Status, error) {
	_, _, status, err := c.claim(ctx, opProbe, datatype.Of[T](), src, tag, onlyLook)
	return status, err
}

// Iprobe is like [Probe], but if there is no such message yet it returns false at once.
func Iprobe[T any](c *Comm, src, tag int) (status Status, found bool, err error) {
	_, found, status, err = c.claim(context.Background(), opIprobe, datatype.Of[T](), src, tag, onlyLook)
	return status, found, err
}

// A Message has been claimed, and no receive will match it. It must be given to
// [Mrecv] or discarded; until then the payload of a long one stays with its sender.
type Message struct {
	Source int
	Tag    int
	Bytes  int // the length of its payload

	comm *Comm
	id   pml.ID
	head [pml.PreviewBytes]byte
}

// Mprobe waits for a message as [Recv] does, and claims it.
func Mprobe(ctx context.Context, c *Comm, src, tag int) (*Message, error) {
	return c.mprobe(ctx, opMprobe, src, tag)
}

// Improbe is like [Mprobe], but if there is no such message yet it returns nil at once.
func Improbe(c *Comm, src, tag int) (*Message, error) {
	return c.mprobe(context.Background(), opImprobe, src, tag)
}

func (c *Comm) mprobe(ctx context.Context, op operation, src, tag int) (*Message, error) {
	held, found, status, err := c.claim(ctx, op, datatype.Of[byte](), src, tag, math.MaxInt)
	if !found {
		return nil, err
	}
	m := &Message{Source: status.Source, Tag: status.Tag, Bytes: status.Count, comm: c, id: held.ID}
	copy(m.head[:], held.Head)
	return m, nil
}

// Head returns the first 64 bytes of the payload, or all of a shorter one.
func (m *Message) Head() []byte {
	if m == nil {
		return nil
	}
	return m.head[:min(m.Bytes, len(m.head))]
}

// Mrecv receives a message that was claimed. That has matched, so the call runs
// to its end even if ctx does not.
func Mrecv[T any](ctx context.Context, m *Message, buf []T) (Status, error) {
	b, err := bufferOf(buf)
	switch {
	case m == nil || m.comm == nil:
		return Status{}, callError("Mrecv", invalid("the message did not come from Mprobe"))
	case m.comm.member.Finalized():
		return Status{}, opMrecv.error(m.Source, m.Tag, ErrFinalized)
	case err != nil:
		return Status{}, opMrecv.error(m.Source, m.Tag, err)
	case m.id == 0:
		return nobody, nil
	}
	return m.comm.receiveClaimed(ctx, opMrecv, m.id, b)
}

func (c *Comm) receiveClaimed(ctx context.Context, op operation, id pml.ID, b pml.Buffer) (Status, error) {
	defer c.recording().Begin(op.String()).End()
	return Request{comm: c, op: op}.outcome(c.engine.ReceiveClaimed(ctx, id, b))
}

// Discard drops the message without moving its payload. Its send succeeds, unless
// it is tracked: see [ErrDiscarded].
func (m *Message) Discard() error {
	if m == nil || m.id == 0 {
		return nil
	}
	if err := m.comm.checkRank(); err != nil {
		return callError("Discard", err)
	}
	return callError("Discard", m.comm.engine.Discard(m.id))
}

// RecvAlloc is a [Recv] into a new slice of just the message's length. A long
// message goes straight into it, and is buffered nowhere.
//
// A message of more than 1 GiB, or the parameter mpi_recv_alloc_limit, gives
// [ErrTooLong] and its status, and stays to be received in another way.
func RecvAlloc[T any](ctx context.Context, c *Comm, src, tag int) ([]T, Status, error) {
	if err := c.checkRank(); err != nil {
		return nil, Status{}, opRecvAlloc.error(src, tag, err)
	}
	t := datatype.Of[T]()
	held, _, status, err := c.claim(ctx, opRecvAlloc, t, src, tag, c.member.RecvAllocLimit)
	if e, ok := errors.AsType[*Error](err); ok && errors.Is(e, ErrTooLong) {
		e.Err = fmt.Errorf("%w; raise %s, or use Mprobe", e.Err, params.RecvAllocLimit.Name)
	}
	if held.ID == 0 {
		return nil, status, err
	}
	var buf []T
	if err == nil { // else the receive consumes the message, and reports the same
		buf = make([]T, status.Count)
	}
	if status, err = c.receiveClaimed(ctx, opRecvAlloc, held.ID, datatype.Buffer(buf, t)); err != nil {
		return nil, status, err
	}
	return buf, status, nil
}

// RecvMany waits for one message, and receives it and as many more as have
// arrived and fit, one after another, into buf. It returns how many there were,
// and describes them in statuses, whose length is the most that it takes.
//
// If the first is too long for buf it gives [ErrTooLong], and stays to be received.
func RecvMany[T any](ctx context.Context, c *Comm, buf []T, statuses []Status, src, tag int) (n int, err error) {
	if len(statuses) == 0 {
		return 0, opRecvMany.error(src, tag, invalid("statuses has no room for a message"))
	}
	t := datatype.Of[T]()
	held, _, _, err := c.claim(ctx, opRecvMany, t, src, tag, len(buf)*t.Size)
	for held.ID != 0 {
		if statuses[n], err = c.receiveClaimed(ctx, opRecvMany, held.ID, datatype.Buffer(buf, t)); err != nil {
			break
		}
		buf = buf[statuses[n].Count:]
		if n++; n == len(statuses) {
			break
		}
		held, _, _, _ = c.claim(ctx, opImprobe, t, src, tag, len(buf)*t.Size) // the next call reports what is amiss
	}
	return n, err
}
